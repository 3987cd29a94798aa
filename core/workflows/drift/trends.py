"""Finding what is notable in a history of scores. This is arithmetic: no model is asked."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import chain, takewhile
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence.scores import two_sample_test
from jumar.core.evidence.verdict import Verdict
from jumar.core.store.scores import Evaluations, Scored
from jumar.core.text.units import DAY, count, span
from jumar.core.workflows.drift.spec import DriftSpec

# These are judgements. tests/bench/drift.py simulates the rate of false alarms that they give.
SAMPLE = 500  # runs of one period; with more, their mean is known to about 0.01 from so many
FEWEST = 5  # scores under the floor, or complaints, that can count as "staying" or "keeping on"
CITED = 5
FALL_SHARE, FLOOR_SHARE = 0.5, 0.2  # of `alpha`, the chance of any false alarm

_COMPLAINT = re.compile(
    r"\b(?:miss|lack|omit|omiss|absen|weak|poor|shallow|vague|incomplete|insufficient|inadequate|inaccura"
    r"|incorrect|inconsisten|unclear|uncited|unsupported|unverified|outdated|overlook|ignor|skip|neglect|fail"
    r"|wrong|error|mistake|problem|issue|concern|flag|suffer|superficial|sparse|patchy|struggl)\w*"
    r"|\b(?:thin|low|bad|gaps?|stale|limited|too|needs?|should|only|not|no|never|without|\w+n['’]t"
    r"|f[ae]ll(?:s|ing)? short|could be|left out)\b"
)
_RELIEF = re.compile(
    r"\b(?:no|not|nothing|none|never|without|zero|\w+n['’]t)\b(?: \w+){0,2}? "
    r"(?:miss|lack|omi|weak|bad|wrong|error|mistake|problem|issue|concern|gap|complain|flag|fail|fault|need"
    r"|f[ae]ll short)\w*"
)
_CLAUSE = re.compile(r"[.!?;]\s|\n|,? (?:but|while|whereas|though|although)\b")


class TrendKind(StrEnum):
    FELL = "fell"
    LOW = "low"
    FLAGGED = "flagged"


class Trend(Struct, frozen=True):
    criterion: str
    kind: TrendKind
    text: str
    runs: tuple[str, ...]  # the worst


Periods = list[list[Scored]]  # the latest first, each oldest first


def history(table: Evaluations, spec: DriftSpec, now: float) -> Periods:
    """The periods end at the latest score, so that a pause in the runs does not empty the last one."""
    start = now - spec.window
    latest = table.latest(spec.of, start, now + DAY)  # a day's grace, for times imported from another zone
    end = latest + 0.0005 if latest else start
    periods = []
    while end > start:
        periods.append(table.sample(spec.of, max(start, end - spec.period), end, SAMPLE))
        end -= spec.period
    return periods


def analyse(periods: Periods, spec: DriftSpec) -> list[Trend]:
    series = by_criterion(periods)
    found: list[Trend] = []
    for name, own in series.items():
        alpha = spec.alpha / len(series)
        found += _fell(name, own, spec, alpha * FALL_SHARE)
        found += _low(name, own, spec, alpha * FLOOR_SHARE)
        found += _flagged(name, own, spec, list(series))
    return found


def by_criterion(periods: Periods) -> dict[str, Periods]:
    """For each criterion of the latest period, the runs that were scored on it as it is scored now."""
    scales: dict[str, tuple[str, str] | None] = {}
    for row in periods[0] if periods else ():
        for name in row.scores:
            scales[name] = row.scale(name) or scales.get(name)
    return {
        name: [[row for row in rows if row.has(name, scale)] for rows in periods]
        for name, scale in scales.items()
    }


def values(name: str, rows: Sequence[Scored]) -> list[float]:
    return [row.scores[name] for row in rows]


def _is_lower(scores: list[float], than: list[float], alpha: float) -> bool:
    return two_sample_test(than, scores, alpha=alpha).verdict == Verdict.WORSE


def _fell(name: str, periods: Periods, spec: DriftSpec, alpha: float) -> Iterator[Trend]:
    now, before = values(name, periods[0]), values(name, periods[1] if len(periods) > 1 else [])
    if not before or mean(now) >= mean(before) * (1 - spec.fall) - 1e-9:
        return
    # A week of daily runs says little about the noise, so the whole window may vouch for the fall too.
    earlier = values(name, list(chain(*periods[1:])))
    if _is_lower(now, before, alpha) or _is_lower(now, earlier, alpha):
        text = (
            f"{name} fell {1 - mean(now) / mean(before):.0%}, from {mean(before):.2f} "
            f"({count(len(before), 'run')}) to {mean(now):.2f} ({count(len(now), 'run')}) "
            f"in the last {span(spec.period)}, which is more than noise."
        )
        yield Trend(name, TrendKind.FELL, text, _worst(name, periods[0]))


def _low(name: str, periods: Periods, spec: DriftSpec, alpha: float) -> Iterator[Trend]:
    under = takewhile(lambda rows: not rows or mean(values(name, rows)) < spec.floor, periods)
    rows = list(chain(*under))
    scores = values(name, rows)
    if len(rows) >= FEWEST and _is_lower(scores, [spec.floor] * len(rows), alpha):
        text = f"{name} stays under {spec.floor:g}: it averages {mean(scores):.2f} over {len(rows)} runs."
        yield Trend(name, TrendKind.LOW, text, _worst(name, rows))


def _flagged(name: str, periods: Periods, spec: DriftSpec, names: list[str]) -> Iterator[Trend]:
    rows: list[Scored] = []
    flagged: list[Scored] = []
    for period in periods:
        rows += period
        flagged += [row for row in period if complains(row.notes, name, names)]
        if not spec.flagged or len(flagged) < spec.flagged * len(rows):
            return
        if len(flagged) >= FEWEST:
            text = f"The judge's notes keep flagging {name}: in {len(flagged)} of the last {len(rows)} runs."
            yield Trend(name, TrendKind.FLAGGED, text, _worst(name, flagged))
            return


def complains(notes: str, name: str, names: Sequence[str]) -> bool:
    """Whether a clause names the criterion and has a word of complaint that is not denied."""
    notes, name = notes.casefold(), name.casefold()
    if name not in notes:
        return False
    for clause in _CLAUSE.split(notes):
        named = [each.casefold() for each in names if each.casefold() in clause]
        for part in clause.split(",") if len(named) > 1 else [clause]:
            rest, times = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "it", part)
            if times and _COMPLAINT.search(_RELIEF.sub("", rest)):
                return True
    return False


def _worst(name: str, rows: Sequence[Scored]) -> tuple[str, ...]:
    worst = sorted(rows, key=lambda row: (row.scores[name], -row.time))
    return tuple(row.run_id for row in worst[:CITED])
