"""Following up an edit by the scores of the runs that came after it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import takewhile
from statistics import fmean as mean
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from jumar.core.errors import InputError
from jumar.core.evidence.monitoring import Looks, recent_fall, step_down
from jumar.core.evidence.scores import two_sample_test
from jumar.core.evidence.verdict import Verdict
from jumar.core.program.parser import parse_program
from jumar.core.run.agreement import doubts
from jumar.core.run.context import Context
from jumar.core.run.corrections import on_one_scale, with_corrections
from jumar.core.run.kind import FollowUp
from jumar.core.run.programs import criteria_versions, guided_by
from jumar.core.run.run import Run
from jumar.core.store.aims import Finding, Impact, ScoresAim
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.store.scores import Evaluations, Scored
from jumar.core.text.units import count, has_passed

# These are judgements. tests/bench/drift.py simulates the error rates that they give.
LOOKS = Looks((7, 14, 28), error=0.04)  # runs after the edit
FEWEST = 5  # runs that make a baseline
SAME = 0.1  # a change that is proven smaller is no change
SAMPLE = 500
STEEP = 0.01  # the chance under which the last few runs are taken to stand on a level of their own
GRAVEST_FIRST = (Impact.HURT, Impact.HELPED, Impact.INCONCLUSIVE, Impact.NO_CHANGE)


class ScoredRuns(Struct, frozen=True):
    """The scored runs of one workflow, each list oldest first."""

    earlier: Sequence[Scored]  # before the edit was proposed
    waiting: Sequence[Scored]  # while it waited for approval
    after: Sequence[Scored]


class Reference(Struct, frozen=True):
    baseline: list[float]  # what help must beat
    level: list[float]  # where the scores stood when the edit was made
    name: str


def due(context: Context, proposal: Proposal) -> bool:
    return _finding(context, proposal) is not None


def judge(run: Run[Any], proposal: Proposal) -> Finding:
    finding = _finding(run, proposal) or _finding(run, proposal, now=True)
    assert finding
    return finding


def _finding(context: Context, proposal: Proposal, *, now: bool = False) -> Finding | None:
    """Return None while more runs may yet decide, unless a verdict is wanted `now`."""
    store, table = context.store, Evaluations(context.store.db)
    aim, applied = proposal.aim(ScoresAim) or ScoresAim(), proposal.decided or 0
    guided = guided_by(context.project.root, context.config(), aim.program) if aim.program else []
    names = list(filter(table.exist, dict.fromkeys((*aim.workflows, *guided))))
    end = min([applied + aim.window, *_later_edits(context, proposal, aim)])
    over = now or has_passed(end - applied, applied, store.now())
    findings = {}
    for name in names:
        after, closed = _after(table, name, applied, end)
        final = over or closed
        if look := LOOKS.reached(len(after), final):
            earlier = table.sample(name, proposal.created - aim.window, proposal.created, SAMPLE)
            waiting = table.sample(name, proposal.created, applied, SAMPLE)
            history = ScoredRuns(
                *(with_corrections(table, rows) for rows in (earlier, waiting, after[:look]))
            )
            found = assess(history, aim, _redefined(context, proposal, aim), LOOKS.alpha / len(names))
            if final or found.outcome in (Impact.HURT, Impact.HELPED):
                findings[name] = found
    if not findings:
        nothing = "No run was scored after it, before the wait ended or another edit came."
        return Finding(Impact.INCONCLUSIVE, nothing) if over else None
    outcome = min((each.outcome for each in findings.values()), key=GRAVEST_FIRST.index)
    texts = (
        " ".join([f"{name}: {each.text}", *doubts(store, name, aim.criteria)])
        for name, each in findings.items()
    )
    return Finding(outcome, " ".join(texts))


def _later_edits(context: Context, proposal: Proposal, aim: ScoresAim) -> list[float]:
    """List when the program was edited again. After that, runs no longer tell of this edit alone."""
    return [
        each.decided
        for each in context.store.proposals.find(status=ProposalStatus.APPLIED, newest=True, limit=50)
        if aim.program and (other := each.aim(ScoresAim)) and other.program == aim.program
        if each.decided and each.decided > (proposal.decided or 0)
    ]


def _after(table: Evaluations, workflow: str, start: float, end: float) -> tuple[list[Scored], bool]:
    """The runs under one program and one set of directives, and whether no more of them can count."""
    rows = table.between(workflow, start, end, LOOKS.sizes[-1])
    alike = takewhile(
        lambda row: (row.program, row.directives) == (rows[0].program, rows[0].directives), rows
    )
    kept = list(alike)
    return kept, len(kept) < len(rows) or len(kept) == LOOKS.sizes[-1]


def _redefined(context: Context, proposal: Proposal, aim: ScoresAim) -> set[str]:
    """The criteria that the edit itself changed. Imported scores carry no version that would show it."""
    if not (aim.program and proposal.landing):
        return set()
    project, commits = context.project, (proposal.landing.before, proposal.landing.after)
    texts = (project.git.read(commit, project.prefix + aim.program) or "" for commit in commits)
    with suppress(InputError):
        before, after = (criteria_versions(parse_program(text)) for text in texts)
        return {name for name, _ in before.items() ^ after.items()}
    return set()


def prompting(rows: Sequence[Scored], period: float) -> int:
    """How many of the latest runs may prompt an edit. The earlier ones stay apart, to be its baseline."""
    recent = sum(row.time > rows[-1].time - period for row in rows)
    apart = len(rows) - min(recent, len(rows) // 2)
    return len(rows) - apart if apart >= FEWEST else len(rows)


def assess(
    history: ScoredRuns, aim: ScoresAim, redefined: Collection[str] = (), alpha: float = LOOKS.alpha
) -> Finding:
    """Give a verdict. Help or harm must be more than the operator's corrections could account for."""
    found = _assess(history, aim, redefined, alpha)
    versions = (ScoredRuns(*groups) for groups in on_one_scale(astuple(history)))
    outcomes = (_assess(each, aim, redefined, alpha).outcome for each in versions if each.after)
    if found.outcome in (Impact.HELPED, Impact.HURT) and found.outcome not in outcomes:
        why = "Your corrections, or what the judge learned from them, could account for that."
        return Finding(Impact.INCONCLUSIVE, f"{found.text} {why}")
    return found


def _assess(history: ScoredRuns, aim: ScoresAim, redefined: Collection[str], alpha: float) -> Finding:
    """Help is a rise in the criteria that the edit aimed at. Harm is a fall in any."""
    first = history.after[0]
    aimed = [name for name in first.scores if name in aim.criteria] or list(first.scores)
    sides = {name: _sides(history, [name], aim) for name in first.scores if name not in redefined}
    usable = {name: pair for name, pair in sides.items() if len(pair[0].level) > 1}
    for name, (reference, after) in usable.items():
        found = two_sample_test(reference.baseline or reference.level, after, alpha=alpha / len(usable))
        if found.verdict == two_sample_test(reference.level, after, alpha=alpha).verdict == Verdict.WORSE:
            return Finding.of(found, _numbers([name], reference, after), "run")
    if not (names := [name for name in aimed if name in usable]):
        why = "too few runs were scored before it"
        if any(name in redefined for name in aimed) or len([*history.earlier, *history.waiting]) > 1:
            why = "the criteria, the judge or the directives changed, so the scores cannot be compared"
        return Finding(Impact.INCONCLUSIVE, f"There is no baseline for {', '.join(aimed)}: {why}.")
    reference, after = _sides(history, names, aim)
    text, gain = _numbers(names, reference, after), two_sample_test(reference.baseline, after, alpha=alpha)
    if gain.verdict == Verdict.BETTER and mean(after) > mean(reference.level):
        return Finding.of(gain, text, "run")
    moved = two_sample_test(reference.level, after)
    if moved.low > -SAME and moved.high < SAME:
        return Finding.of(replace(moved, verdict=Verdict.NO_GAIN), text, "run")
    if moved.verdict == Verdict.BETTER and reference.level is not reference.baseline:
        return Finding(Impact.INCONCLUSIVE, f"{text} It came out of the dip, as it might have by chance.")
    return Finding.of(replace(gain, verdict=Verdict.UNDECIDED), f"{text} That is within the noise.", "run")


def _sides(history: ScoredRuns, names: list[str], aim: ScoresAim) -> tuple[Reference, list[float]]:
    """What to compare, as each run's mean over these criteria, from runs that were scored alike."""
    first = history.after[0]

    def alike(rows: Sequence[Scored]) -> list[Scored]:
        steered = (
            r for r in rows if r.directives == first.directives or not (r.evaluator and first.evaluator)
        )
        return [row for row in steered if all(row.has(name, first.scale(name)) for name in names)]

    def means(rows: Sequence[Scored]) -> list[float]:
        return [mean([row.scores[name] for name in names]) for row in rows]

    earlier = alike(history.earlier)
    waiting, after = means(alike(history.waiting)), means(alike(history.after))
    if len(waiting) >= FEWEST:  # these played no part in prompting the edit
        return Reference(waiting, waiting, "while the edit waited"), after
    scores = means(earlier)
    recent = prompting(earlier, aim.period)
    onset = step_down(scores, FEWEST, len(scores) - recent)
    # A fall that was found at once began within those runs, and the edit is not to blame for where it ended.
    steep = recent_fall(scores, recent - 1, 0, STEEP)
    level = scores[-steep:] if steep else scores[onset:]
    return Reference(scores[:onset], level + waiting, "before the runs that prompted the edit"), after


def _numbers(names: list[str], reference: Reference, after: list[float]) -> str:
    def level(scores: list[float]) -> str:
        return f"{mean(scores):.2f} ({count(len(scores), 'run')})" if scores else "no runs"

    text = f"{' and '.join(names)}: {level(after)} after the edit, against {level(reference.baseline)}"
    dip = "" if reference.level is reference.baseline else f", and {level(reference.level)} in those"
    return f"{text} {reference.name}{dip}."


FOLLOW_UP = FollowUp(due, judge)
