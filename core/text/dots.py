"""A dot plot: a row of measurements for each subject, on one axis."""

import math
from collections import Counter
from collections.abc import Sequence

from jumar.core.text.inline import Inline, Span, Tone, quiet
from jumar.core.text.units import count, number

WIDTH = 27  # columns of the axis, so that a row fits the app's panel on 80


def dot_plot(rows: Sequence[tuple[str, Sequence[float], Tone]]) -> list[Inline]:
    """The axis spans the values. Several that fall in one column make a ringed dot."""
    low, high = (end(value for _, values, _ in rows for value in values) for end in (min, max))
    margin, lines = max(len(name) for name, _, _ in rows) + 1, list[Inline]()
    for name, values, tone in rows:
        shares = ((value - low) / (high - low) if high > low else 0.5 for value in values)
        taken = Counter(round(share * (WIDTH - 1)) for share in shares)
        cells = [Span("◉" if taken[x] > 1 else "●", tone) if taken[x] else quiet("·") for x in range(WIDTH)]
        lines.append([name.ljust(margin), *cells, quiet(f" {count(len(values), 'run')}")])
    places = max(1 - math.floor(math.log10((high - low) / 2)), 0) if high > low else 12  # finer than a column
    left, right = (number(round(end, places)) for end in (low, high))
    ends = left + right.rjust(WIDTH - len(left)) if high > low else left.center(WIDTH)
    return [*lines, quiet(" " * margin + ends)]
