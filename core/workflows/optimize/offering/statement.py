"""What a search's proposal says: the one text for a first offer and for every revision."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.run.checks import Check
from jumar.core.search.meter import Metric
from jumar.core.store.aims import Finding, Measure
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.proposals import Patch, PatchCommit, Proposal
from jumar.core.text import one_line
from jumar.core.text.diffs import diffstat
from jumar.core.text.units import count, quantity
from jumar.core.workflows.optimize.checks import answers, others
from jumar.core.workflows.optimize.checks.changes import evasions, suspicions
from jumar.core.workflows.optimize.offering.final import FinalTest
from jumar.core.workflows.optimize.start.forecast import ignores_seed
from jumar.core.workflows.optimize.state import MetricAim, OptimizeRun

LISTED = 50
IMPLAUSIBLE = 100  # times better


def stated(
    run: OptimizeRun,
    draft: Proposal,
    aim: MetricAim,
    tested: FinalTest,
    *,
    origin: str,
    hidden: Metric | None = None,
    flags: Sequence[str] = (),
) -> Proposal:
    """The draft, saying only what its commits and this test show. `origin` says where the commits come from."""
    metric, fresh, held = aim.metric, tested.claim, tested.holdout
    patch = replace(
        draft.patch,
        commits=tuple(_with_lineage(run, each) for each in draft.commits),
        total=metric.describe(fresh) if fresh else "",
        is_worse=bool(fresh and fresh.verdict == Verdict.WORSE),
    )
    diff = run.git.diff(patch.base, patch.tip)
    figures, known = "gain unconfirmed", None
    if fresh and patch.is_worse:
        figures = f"worse, {metric.course(fresh.before, fresh.after)}"
    elif fresh and not doubt(patch, tested):
        figures = "no gain, in less code"
        if fresh.verdict == Verdict.BETTER:
            figures = metric.course(fresh.before, fresh.after)
            known = Finding.of(fresh, f"It landed exactly as it was measured: {patch.total}.", "pair")
    lines = [
        *(f"- {line}" for line in _evidence(run, metric, patch, tested)),
        f"- {origin}: {diffstat(diff.text)}.\n",
        *others.table(tested.shifts),
        *_listed(run, metric, replace(draft, effect=patch)),
    ]
    found = (*suspicions(diff), *evasions(run, patch.base, patch.tip), *others.flags(tested.shifts))
    return replace(
        draft,
        title=f"{one_line(run.spec.goal, 80)}: {figures}",
        body=run.mask("\n".join(lines).rstrip()),
        sealed=held.sealed(hidden) if held and hidden else "",
        flags=(*found, *filter(None, _doubts(patch, tested)), *flags),
        effect=patch,
        measure=Measure.of(aim, known),
    )


def doubt(patch: Patch, tested: FinalTest) -> str:
    """Why the test does not show what the commits are offered for. Simplifications need show no gain."""
    if not (fresh := tested.claim):
        return tested.summary
    if fresh.verdict == Verdict.WORSE:
        return "Fresh measurements do not prove a gain: they show that it is worse than its base."
    if fresh.verdict != Verdict.BETTER and not all(each.is_simplification for each in patch.commits):
        return "Fresh measurements do not prove the gain: their interval includes none."
    return tested.holdout.flag if tested.holdout and tested.holdout.refuted else ""


def _doubts(patch: Patch, tested: FinalTest) -> Iterator[str]:
    fresh, held = tested.claim, tested.holdout
    if simpler := sum(each.is_simplification for each in patch.commits):
        yield f"It holds {count(simpler, 'simplification')}: only the guard says that the code removed is not needed."
    yield (why := doubt(patch, tested))
    if held and held.flag != why:
        yield held.flag
    if fresh and not held and _is_implausible(fresh):
        yield "A gain this large often means that work is skipped, and no holdout has confirmed it."


def _is_implausible(found: Comparison) -> bool:
    """An exact metric, such as a count of failures, may well go to nothing."""
    small, large = sorted((abs(found.before), abs(found.after)))
    return 0 < found.low < found.high and large > IMPLAUSIBLE * small


def _evidence(run: OptimizeRun, metric: Metric, patch: Patch, tested: FinalTest) -> Iterator[str]:
    spec = run.current_spec()
    if tested.claim:
        yield tested.summary
    else:
        yield f"To measure it afresh, run `jumar compare {run.name} {patch.base[:10]} {patch.tip[:10]}`."
    yield f"Metric: `{metric.command}`, {'higher' if metric.sign > 0 else 'lower'} is better."
    if not spec.guard:
        yield "There is no guard."
    elif run.has_passed(Check(spec.guard), patch.tip):
        yield f"Guard: `{spec.guard}` passed on the last commit."
    else:
        yield f"Guard: `{spec.guard}` has yet to pass on the last commit, and must before it lands."
    if spec.same and answers.has_passed(run, patch.base, patch.tip):
        yield f"Same answers: `{spec.same}` prints on the last commit what it prints on the baseline."
    if spec.limits and tested.claim:
        bounds = ", ".join(f"`{name} {limit.strip()}`" for name, limit in spec.limits.items())
        yield f"Limits: the last commit breaks none of {bounds}, allowing for noise."
    yield tested.holdout.public if tested.holdout else "No holdout has confirmed it."
    if ignores_seed(run, metric, patch.tip):
        yield "Seeds were not varied: nothing reads JUMAR_SEED."


def _listed(run: OptimizeRun, metric: Metric, proposal: Proposal) -> Iterator[str]:
    """Every commit, under the name that `pick` takes for it."""
    made = [(each, run.store.attempts.get(each.attempt or "")) for each in proposal.commits]
    numbers = Counter(row.iteration for _, row in made if row)
    if any(row and row.noise and each.compared == (row.parent, row.commit) for each, row in made):
        yield "The search's own estimates, below, tend to flatter. The fresh measurement is what counts.\n"
    for each, row in made[:LISTED]:
        name = f"Commit {each.commit[:7]}"
        if row:
            is_plain = row.run_id == proposal.run_id and numbers[row.iteration] == 1
            name = f"Attempt {row.iteration if is_plain else row.id}"
        gain = "not measured by itself"
        if each.gain is not None:
            gain = quantity(metric.sign * each.gain, metric.unit, sign=True)
        title = each.title + (_with_earlier(run, row) if row else "")
        said = each.evidence.get("Evidence", "")
        yield f"- {name}: {title} ({gain}, {each.label or 'no gain shown'}). {said}".rstrip()
    if len(made) > LISTED:
        yield f"\n`jumar history {proposal.workflow or run.name}` lists the other {len(made) - LISTED}."


def _with_lineage(run: OptimizeRun, commit: PatchCommit) -> PatchCommit:
    row = run.store.attempts.get(commit.attempt or "")
    if not (row and row.based_on):
        return commit
    return replace(commit, evidence=commit.evidence | {"Builds-on": row.based_on})


def _with_earlier(run: OptimizeRun, row: Attempt) -> str:
    """The discarded attempts that a keep was built on, and whose work it holds."""
    chain: list[str] = []
    while row.based_on and (row := run.store.attempts[row.based_on]).status == AttemptStatus.DISCARD:
        chain.insert(0, str(row.iteration))
    if len(chain) < 2:
        return f", with attempt {chain[0]}" if chain else ""
    return f", with attempts {', '.join(chain[:-1])} and {chain[-1]}"
