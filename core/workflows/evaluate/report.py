"""A run's scores with their authors, and how well a judge agrees."""

from collections.abc import Iterator, Sequence

from jumar.core.evidence.agreement import FEWEST, TOLERANCE, Bounded, Standing
from jumar.core.run.agreement import ITSELF, JudgeCheck
from jumar.core.store.scores import OPERATOR, Scored
from jumar.core.text import one_line
from jumar.core.text.document import Block, Heading, Lines, Prose, Table
from jumar.core.text.inline import Inline, Span, Tone, meter, quiet

TONES = {Standing.GOOD: Tone.GOOD, Standing.POOR: Tone.BAD}
UNCHECKED = {
    OPERATOR: "The judge has not been checked against you: `jumar rescore RUN --set NAME=0.9`, or `--agree`.",
    ITSELF: "The judge has not been checked against itself: `jumar rescore RUN`, twice if you corrected others since.",
}
LEGEND = (
    f"Difference is the mean absolute one, and agreement is good under {TOLERANCE}. Bias is how much higher the "
    f"judge scores. Alpha is Krippendorff's. From {FEWEST} runs on, each has a 95% interval."
)


def run_scores(counting: Scored, opinions: Sequence[Scored]) -> Iterator[Block]:
    """The scores that count for a run, each beside those that it replaces and the words on which it rests."""
    rows, lines = [], list[Inline]()
    for name, value in counting.scores.items():
        author, weak = counting.author_of(name), Span(" weak" if name in counting.weak else "", Tone.WARNING)
        rows.append(([name, weak], f"{value:.2f}", author, meter(value, 16)))
        given = [(each.author, each.scores[name]) for each in reversed(opinions) if name in each.scores]
        if (author, value) in given:
            given.remove((author, value))
        if name in counting.quotes:
            lines.append([f"{name} rests on ", quiet(f"“{one_line(counting.quotes[name], 300)}”")])
        if given:
            others = ", ".join(f"{score:.2f} by {who}" for who, score in given)
            lines.append(quiet(f"{name}, not counted: {others}"))
    yield Table(("criterion", "score", "author", ""), rows, "*><<")
    yield from [Lines(lines)] if lines else []
    yield Prose(counting.notes)


def agreement(checks: Sequence[JudgeCheck]) -> Iterator[Block]:
    for judge, against in dict.fromkeys((check.judge, check.against) for check in checks):
        rows = [
            (
                check.criterion or "all",
                Span(found.standing, TONES[found.standing]) if found.standing in TONES else found.standing,
                str(found.runs),
                _estimate(found.difference),
                _estimate(found.alpha),
                _estimate(found.bias, "+"),
            )
            for check in checks
            if (check.judge, check.against) == (judge, against) and (found := check.agreement)
        ]
        yield Heading(f"{judge} against {against}")
        yield Table(("criterion", "agreement", "runs", "difference", "alpha", "bias"), rows, "*<><<<")
    missing = [text for against, text in UNCHECKED.items() if all(each.against != against for each in checks)]
    yield Lines([quiet(text) for text in [*([LEGEND] if checks else []), *missing]])


def _estimate(found: Bounded | None, sign: str = "") -> str:
    if not found:
        return ""
    value, low, high = (f"{each or 0:{sign}z.2f}" for each in (found.value, found.low, found.high))
    return value if found.low is None else f"{value} ({low} to {high})"
