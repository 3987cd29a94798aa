"""Following up an edit by the scores of the runs that came after it.

The measure's data names a `program`, `workflows` or both, and may name the `criteria` that should rise.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import accumulate, takewhile
from typing import Any

import msgspec
from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.evidence.estimates import mean
from jumar.core.evidence.scores import two_sample_test
from jumar.core.evidence.verdict import Verdict
from jumar.core.program.parser import parse_program
from jumar.core.run.run import Run
from jumar.core.run.services import Services
from jumar.core.store.proposals import Finding, Outcome, Proposal, ProposalStatus
from jumar.core.store.scores import Evaluations, Scored
from jumar.core.text.units import DAY, count, has_passed
from jumar.core.workflows.evaluate.spec import WINDOW
from jumar.core.workflows.shared.programs import criteria_versions, guided_by

LOOKS = (7, 14, 28)  # runs after the edit. The end of the wait is one more look.
ALPHA = 0.04 / (len(LOOKS) + 1)
FEWEST = 5  # runs that make a baseline
SAME = 0.1  # a change that is proven smaller is no change
SAMPLE = 500
GRAVEST_FIRST = (Outcome.HURT, Outcome.HELPED, Outcome.INCONCLUSIVE, Outcome.NO_CHANGE)


class Aim(Struct, frozen=True):
    program: str = ""
    workflows: tuple[str, ...] = ()
    criteria: tuple[str, ...] = ()
    period: float = 7 * DAY
    window: float = float(WINDOW)


class History(Struct, frozen=True):
    """The scored runs of one workflow, each list oldest first."""

    earlier: Sequence[Scored]  # before the edit was proposed
    waiting: Sequence[Scored]  # while it waited for approval
    after: Sequence[Scored]


class Reference(Struct, frozen=True):
    baseline: list[float]  # what help must beat
    level: list[float]  # where the scores stood when the edit was made
    name: str


def due(services: Services, proposal: Proposal) -> bool:
    return _finding(services, proposal, False) is not None


def judge(run: Run[Any], proposal: Proposal) -> Finding:
    finding = _finding(run.services, proposal, False) or _finding(run.services, proposal, True)
    assert finding
    return finding


def _finding(services: Services, proposal: Proposal, now: bool) -> Finding | None:
    """None while more runs may yet decide."""
    assert proposal.measure
    store, table = services.store, Evaluations(services.store.db)
    aim, applied = msgspec.convert(proposal.measure.data, Aim), proposal.decided or 0
    guided = guided_by(services.project.root, services.live.config(), aim.program) if aim.program else []
    names = list(filter(table.exist, dict.fromkeys((*aim.workflows, *guided))))
    end = min([applied + aim.window, *_later_edits(services, proposal, aim)])
    over = now or has_passed(end - applied, applied, store.now())
    findings = {}
    for name in names:
        after, closed = _after(table, name, applied, end)
        final = over or closed
        look = len(after) if final else max((n for n in LOOKS if n <= len(after)), default=0)
        if look:
            earlier = table.sample(name, proposal.created - aim.window, proposal.created, SAMPLE)
            history = History(earlier, table.sample(name, proposal.created, applied, SAMPLE), after[:look])
            found = assess(history, aim, _redefined(services, proposal, aim), ALPHA / len(names))
            if final or found.outcome in (Outcome.HURT, Outcome.HELPED):
                findings[name] = found
    if not findings:
        nothing = "No run was scored after it, before the wait ended or another edit came."
        return Finding(Outcome.INCONCLUSIVE, nothing) if over else None
    outcome = min((each.outcome for each in findings.values()), key=GRAVEST_FIRST.index)
    return Finding(outcome, " ".join(f"{name}: {each.text}" for name, each in findings.items()))


def _later_edits(services: Services, proposal: Proposal, aim: Aim) -> list[float]:
    """When the same program was edited again, after which the runs no longer tell of this edit alone."""
    return [
        each.decided
        for each in services.store.proposals.find(status=ProposalStatus.APPLIED, newest=True, limit=50)
        if aim.program and each.measure and each.measure.data.get("program") == aim.program
        if each.decided and each.decided > (proposal.decided or 0)
    ]


def _after(table: Evaluations, workflow: str, start: float, end: float) -> tuple[list[Scored], bool]:
    """The runs under one program and one set of directives, and whether no more of them can count."""
    rows = table.between(workflow, start, end, LOOKS[-1])
    alike = takewhile(
        lambda row: (row.program, row.directives) == (rows[0].program, rows[0].directives), rows
    )
    kept = list(alike)
    return kept, len(kept) < len(rows) or len(kept) == LOOKS[-1]


def _redefined(services: Services, proposal: Proposal, aim: Aim) -> set[str]:
    """The criteria that the edit itself changed. Imported scores carry no version that would show it."""
    if not (aim.program and proposal.landing):
        return set()
    project, commits = services.project, (proposal.landing.before, proposal.landing.after)
    texts = (project.git.read(commit, project.prefix + aim.program) or "" for commit in commits)
    with suppress(InputError):
        before, after = (criteria_versions(parse_program(text)) for text in texts)
        return {name for name, _ in before.items() ^ after.items()}
    return set()


def assess(history: History, aim: Aim, redefined: Collection[str] = (), alpha: float = ALPHA) -> Finding:
    """Help is a rise in the criteria that the edit aimed at. Harm is a fall in any."""
    first = history.after[0]
    aimed = [name for name in first.scores if name in aim.criteria] or list(first.scores)
    sides = {name: _sides(history, [name], aim) for name in first.scores if name not in redefined}
    usable = {name: pair for name, pair in sides.items() if len(pair[0].level) > 1}
    for name, (reference, after) in usable.items():
        found = two_sample_test(reference.baseline or reference.level, after, alpha=alpha / len(usable))
        if found.verdict == two_sample_test(reference.level, after, alpha=alpha).verdict == Verdict.WORSE:
            return Finding(Outcome.HURT, _numbers([name], reference, after))
    if not (names := [name for name in aimed if name in usable]):
        why = "too few runs were scored before it"
        if any(name in redefined for name in aimed) or len([*history.earlier, *history.waiting]) > 1:
            why = "the criteria, the judge or the directives changed, so the scores cannot be compared"
        return Finding(Outcome.INCONCLUSIVE, f"There is no baseline for {', '.join(aimed)}: {why}.")
    reference, after = _sides(history, names, aim)
    text, gain = _numbers(names, reference, after), two_sample_test(reference.baseline, after, alpha=alpha)
    if gain.verdict == Verdict.BETTER and mean(after) > mean(reference.level):
        return Finding(Outcome.HELPED, text)
    moved = two_sample_test(reference.level, after)
    if moved.low > -SAME and moved.high < SAME:
        return Finding(Outcome.NO_CHANGE, text)
    if moved.verdict == Verdict.BETTER and reference.level is not reference.baseline:
        return Finding(Outcome.INCONCLUSIVE, f"{text} It came out of the dip, as it might have by chance.")
    needed = f" About {count(gain.needed, 'more run')} would decide." if gain.needed else ""
    return Finding(Outcome.INCONCLUSIVE, f"{text} That is within the noise.{needed}")


def _sides(history: History, names: list[str], aim: Aim) -> tuple[Reference, list[float]]:
    """What to compare, as each run's mean over these criteria, from runs that were scored alike."""
    first = history.after[0]

    def alike(rows: Sequence[Scored]) -> list[Scored]:
        steered = (
            r for r in rows if r.directives == first.directives or not (r.evaluator and first.evaluator)
        )
        return [row for row in steered if all(row.has(name, first.scale(name)) for name in names)]

    def means(rows: Sequence[Scored]) -> list[float]:
        return [mean([row.scores[name] for name in names]) for row in rows]

    earlier, waiting, after = (
        alike(history.earlier),
        means(alike(history.waiting)),
        means(alike(history.after)),
    )
    if len(waiting) >= FEWEST:  # these played no part in prompting the edit
        return Reference(waiting, waiting, "while the edit waited"), after
    scores = means(earlier)
    recent = sum(row.time > earlier[-1].time - aim.period for row in earlier)
    onset = _onset(scores, len(scores) - min(recent, len(scores) // 2))
    baseline = scores[:onset] if onset >= FEWEST else []
    return Reference(baseline, scores[onset:] + waiting, "before the runs that prompted the edit"), after


def _onset(scores: list[float], latest: int) -> int:
    """Where the dip began: at `latest`, unless the scores clearly stepped down before that."""
    if latest <= FEWEST:
        return latest
    middle = mean(scores)
    excess = [0, *accumulate(score - middle for score in scores)]
    step = max(range(FEWEST, latest + 1), key=excess.__getitem__)
    return step if two_sample_test(scores[:step], scores[step:]).verdict == Verdict.WORSE else latest


def _numbers(names: list[str], reference: Reference, after: list[float]) -> str:
    def level(scores: list[float]) -> str:
        return f"{mean(scores):.2f} ({count(len(scores), 'run')})" if scores else "no runs"

    text = f"{' and '.join(names)}: {level(after)} after the edit, against {level(reference.baseline)}"
    apart = reference.level is not reference.baseline
    return f"{text} {reference.name}" + f", and {level(reference.level)} in those" * apart + "."
