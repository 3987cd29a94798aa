"""How well a judge agrees with the operator, with itself and with other authors of scores."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, pairwise

from msgspec import Struct

from jumar.core.evidence.agreement import Agreement, Standing, agreement
from jumar.core.run.corrections import ScorePair, are_comparable, latest_pairs, rescored
from jumar.core.store.scores import OPERATOR, Evaluations, Scored
from jumar.core.store.store import Store
from jumar.core.text.units import count

ITSELF = "itself"


class JudgeCheck(Struct, frozen=True):
    """How well a judge agrees with the operator, with itself or with another author."""

    judge: str
    against: str
    criterion: str | None  # None for all of them
    agreement: Agreement


def checks(store: Store, workflow: str, *, with_alpha: bool = True) -> list[JudgeCheck]:
    """Measure each judge, as it was at its latest score, against every other author and against itself."""
    runs = rescored(store, workflow)
    authors = dict.fromkeys(each.author for opinions in runs for each in opinions)
    found: list[JudgeCheck] = []
    for judge in sorted({each.author for opinions in runs for each in opinions if each.by_judge}):
        version = _version(store, workflow, judge, runs)
        own = [[each for each in run if (each.author, each.judge) == (judge, version)] for run in runs]
        paired = {
            author: [list(latest_pairs(run, author, mine)) for run, mine in zip(runs, own, strict=True)]
            for author in sorted(authors.keys() - {judge}, key=lambda name: (name != OPERATOR, name))
        }
        for against, pairs in (paired | {ITSELF: list(map(_repeats, own))}).items():
            found += (
                JudgeCheck(judge, against, criterion, agreement(values, with_alpha=with_alpha))
                for criterion, values in _by_criterion(pairs).items()
            )
    return found


def _version(store: Store, workflow: str, judge: str, runs: Sequence[Sequence[Scored]]) -> str:
    """A judge whose agent or directive has changed starts with a clean record."""
    recent = Evaluations(store.db).find(workflow=workflow, newest=True, limit=20)
    own = (each for each in chain(recent, *runs) if each.author == judge)
    return max(own, key=lambda each: each.written).judge


def _repeats(own: Sequence[Scored]) -> list[ScorePair]:
    """Pair a judge's last two scores of a run, unless it was shown other examples in between."""
    return [
        ScorePair(name, first, second)
        for first, second in pairwise(own[-2:])
        for name in first.scores
        if name in second.scores and are_comparable(first, second, name)
        if first.shifts.get(name) == second.shifts.get(name)
    ]


def _by_criterion(runs: Sequence[Sequence[ScorePair]]) -> dict[str | None, list[list[tuple[float, float]]]]:
    runs = [both for run in runs if (both := [pair for pair in run if pair.judged])]
    each: dict[str | None, list[list[tuple[float, float]]]] = defaultdict(list)
    for pair in chain(*runs):
        each[pair.criterion].append([pair.values])
    return each | ({None: [[pair.values for pair in run] for run in runs]} if len(each) > 1 else {})


def headline(found: Sequence[JudgeCheck]) -> str:
    """Say in a line how the judge that counts stands, on all criteria or on one where it is poor."""
    gravest: dict[str, JudgeCheck] = {}
    for check in found:
        known = gravest.get(check.against)
        if check.judge == found[0].judge and not (known and known.agreement.standing == Standing.POOR):
            gravest[check.against] = check
    return "; ".join(
        f"with {'you' if other == OPERATOR else other}: {check.agreement.standing} "
        f"(off by {check.agreement.difference.value:.2f}, {count(check.agreement.runs, 'run')})"
        for other, check in gravest.items()
        if other in (OPERATOR, ITSELF)
    )


def _summary(check: JudgeCheck) -> str:
    found, where = check.agreement, f" on {check.criterion}" if check.criterion else ""
    other = "the operator" if check.against == OPERATOR else check.against
    size = found.difference
    interval = "" if size.low is None else f" (95% interval {size.low:.2f} to {size.high:.2f})"
    return f"{check.judge} differs from {other}{where} by {size.value:.2f}{interval}, over {count(found.runs, 'run')}"


def doubts(store: Store, workflow: str, criteria: Collection[str] = ()) -> list[str]:
    """Warn of each judge that is proven to disagree with the operator or itself, on these criteria or on all."""
    worst: dict[tuple[str, str], JudgeCheck] = {}
    for check in checks(store, workflow, with_alpha=False):
        relevant = not criteria or check.criterion is None or check.criterion in criteria
        if relevant and check.against in (OPERATOR, ITSELF) and check.agreement.standing == Standing.POOR:
            worst.setdefault((check.judge, check.against), check)
    return [
        f"This rests on a poor judge: {_summary(check)}. `jumar scores {workflow}` has the figures."
        for check in worst.values()
    ]
