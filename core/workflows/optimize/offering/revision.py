"""Guarding and measuring any commits afresh, apart from a search, and saying only what that showed."""

from collections.abc import Iterator

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.evidence.claim import claim, rounded
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.run.checks import Check
from jumar.core.run.kind import Remeasured, Reviser
from jumar.core.search import holdout
from jumar.core.search.meter import Crash, Metric
from jumar.core.store.attempts import Proof
from jumar.core.store.proposals import Patch, PatchCommit, Proposal, Values
from jumar.core.text import one_line
from jumar.core.text.units import count
from jumar.core.workflows.optimize.checks import admission, changes, others
from jumar.core.workflows.optimize.checks.simplicity import simplifies
from jumar.core.workflows.optimize.offering import commits
from jumar.core.workflows.optimize.offering.compare import afresh, metric_on
from jumar.core.workflows.optimize.offering.final import FinalTest
from jumar.core.workflows.optimize.offering.statement import doubt, stated
from jumar.core.workflows.optimize.state import MetricAim, OptimizeRun, guard_failure

EACH_SECONDS = 300  # a judgement: the most that measuring each commit by itself may be expected to add


def revise(run: OptimizeRun, draft: Proposal) -> Remeasured:
    """What is wrong with the commits is an objection. What is wrong on their base too is an error."""
    patch, began = draft.patch, run.store.now()
    metric, terms = metric_on(run, patch.base), commits.terms_of(run.spec)
    if commits.changed(run.spec, draft):
        patch = replace(patch, commits=tuple(map(_unmeasured, patch.commits)))
    patch = replace(patch, terms=terms, check=run.spec.guard)
    aim, hidden = MetricAim(metric, _fingerprints(run, patch)), admission.holdout_metric(run, metric)
    origin = f"{count(len(patch.commits), 'commit')} on {patch.base[:7]}"
    if isinstance(tested := _tested(run, metric, hidden, patch), str):
        untested = FinalTest(f"It does not pass. {one_line(tested, 300)}")
        return Remeasured(stated(run, replace(draft, effect=patch), aim, untested, origin=origin), tested)
    assert tested.claim
    patch = replace(
        patch, commits=tuple(_labelled(run, metric, patch, tested.claim, run.store.now() - began))
    )
    made = stated(run, replace(draft, effect=patch), aim, tested, origin=origin, hidden=hidden)
    why = doubt(patch, tested)
    return Remeasured(made, doubt=why and f"{why} {tested.summary}")


def _tested(run: OptimizeRun, metric: Metric, hidden: Metric | None, patch: Patch) -> FinalTest | str:
    """What fresh measurements show, or the objection to the commits."""
    if failure := _guard_failure(run, patch):
        return failure
    try:
        fresh = afresh(run, metric, patch.base, patch.tip)
    except Crash as crash:
        metric.on(run).require_working(patch.base)
        return f"Verify gives no number on it. {crash}"
    shifts = others.compare(run, metric, patch.base, patch.tip, fresh.n)
    if objection := admission.objection(run, metric, patch.base, patch.tip):
        return objection
    try:
        held = holdout.confirm(run, hidden, patch.base, patch.tip, fresh) if hidden else None
    except Crash:  # its output is not for a file that agents may read
        return "The holdout gives no number on it."
    return FinalTest(f"Measured afresh: {metric.describe(fresh)}.", fresh, held, shifts)


def _guard_failure(run: OptimizeRun, patch: Patch) -> str:
    if run.has_passed(Check(run.spec.guard), patch.tip) or not (output := guard_failure(run, patch.tip)):
        return ""
    if on_base := guard_failure(run, patch.base):
        raise JumarError(f"The guard fails on the result, and without it too. Its output ends:\n{on_base}")
    return f"`{run.mask(run.spec.guard)}` fails on the result:\n{output}"


def _labelled(
    run: OptimizeRun, metric: Metric, patch: Patch, whole: Comparison, seconds: float
) -> Iterator[PatchCommit]:
    """Each commit with figures of its own: those that still hold, new ones, or none where they would take long."""
    parents = [patch.base, *(each.commit for each in patch.commits)]
    affordable = seconds * sum(not each.evidence for each in patch.commits) <= EACH_SECONDS
    for parent, each in zip(parents, patch.commits, strict=False):
        if each.evidence:
            yield each
            continue
        found, why = whole if len(patch.commits) == 1 else None, commits.TOGETHER
        if not found and affordable:
            run.say(f"Measuring by itself: {each.title}")
            try:
                found = rounded(claim(metric.on(run).between(parent, each.commit), None))
            except Crash:
                why = "Verify gives no number on this commit or its parent, only on the whole."
        evidence = {"Metric": metric.describe(found)} if found else {}
        evidence["Verify"] = commits.measured_by(run, metric)
        evidence["Evidence"] = (
            f"Measured afresh, in {count(found.n, 'pair')}: {found.verdict}." if found else why
        )
        own = replace(each, evidence=evidence, measured_on=patch.base)
        if found:
            values = _pairs(run, metric, parent, each.commit, found.n)
            own = replace(own, gain=found.gain, compared=(parent, each.commit), values=values)
        if _still_simplifies(run, each, parent, found):
            yield replace(own, is_simplification=True, proof=Proof.PROVEN if found else Proof.LIKELY)
        else:
            yield replace(own, proof=_proof(found, whole))


def _pairs(run: OptimizeRun, metric: Metric, parent: str, commit: str, first: int) -> Values:
    """The values of this run's first pairs of two commits. The two sides of a pair have one seed."""
    before, after = (
        {
            each.seed: each.metrics[metric.key].value
            for each in run.store.measurements.find(
                run_id=run.id, commit=side, command=metric.command, passed=True
            )
            if metric.key in each.metrics
        }
        for side in (parent, commit)
    )
    seeds = [seed for seed in after if seed in before][:first]
    return tuple(before[seed] for seed in seeds), tuple(after[seed] for seed in seeds)


def _proof(own: Comparison | None, whole: Comparison) -> Proof | None:
    if own and own.verdict == Verdict.BETTER:
        return Proof.PROVEN
    return Proof.LIKELY if (own.gain > 0 if own else whole.verdict == Verdict.BETTER) else None


def _still_simplifies(run: OptimizeRun, commit: PatchCommit, parent: str, own: Comparison | None) -> bool:
    """Whether it was kept as a simplification, is still less code, and has shown neither a gain nor a loss."""
    row = run.store.attempts.get(commit.attempt or "")
    if not (row and row.is_simplification) or (own and own.verdict in (Verdict.BETTER, Verdict.WORSE)):
        return False
    return simplifies(run, parent, commit.commit)


def _unmeasured(commit: PatchCommit) -> PatchCommit:
    return PatchCommit(commit=commit.commit, title=commit.title, attempt=commit.attempt)


def _fingerprints(run: OptimizeRun, patch: Patch) -> list[str]:
    """Of the changes as they are offered, which are all that a rejection turns down."""
    return [changes.fingerprint(run.git.diff(f"{each.commit}^", each.commit)) for each in patch.commits]


REVISER = Reviser(
    revise,
    commits.changed,
    needs_base=lambda spec: bool(spec.same or spec.limits),
    commands=lambda spec: (spec.verify, spec.guard, spec.same, spec.holdout),
)
