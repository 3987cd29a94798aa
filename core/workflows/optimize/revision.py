"""Guarding and measuring any commits afresh, apart from a search, and saying only what that showed."""

from collections.abc import Iterator

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.evidence.claim import claim, rounded
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.run.checks import Check
from jumar.core.run.kind import Reviser, Revision
from jumar.core.search import holdout
from jumar.core.search.meter import Crash, Metric
from jumar.core.store.attempts import Proof
from jumar.core.store.proposals import Finding, Measure, Patch, PatchCommit, Proposal
from jumar.core.text import one_line
from jumar.core.text.diffs import diffstat
from jumar.core.text.units import count, number
from jumar.core.workflows.optimize import admission, changes, commits, others
from jumar.core.workflows.optimize.compare import afresh, metric_on
from jumar.core.workflows.optimize.state import MetricAim, OptimizeRun, guard_failure

EACH_SECONDS = 300  # a judgement: the most that measuring each commit by itself may be expected to add


def revise(run: OptimizeRun, draft: Proposal) -> Revision:
    """What is wrong with the commits is an objection. What is wrong on their base too is an error."""
    patch, began = draft.patch, run.store.now()
    metric, terms = metric_on(run, patch.base), commits.terms_of(run.spec)
    if commits.changed(run.spec, draft):
        patch = replace(patch, commits=tuple(map(_unmeasured, patch.commits)))
    patch = replace(patch, terms=terms, check=run.spec.guard, total="")
    diff = run.git.diff(patch.base, patch.tip)
    aim = MetricAim(metric, _fingerprints(run, patch))
    made = replace(
        draft,
        title=f"{one_line(run.spec.goal, 80)}: not measured",
        body=f"- {count(len(patch.commits), 'commit')} on {patch.base[:7]}: {diffstat(diff.text)}.",
        sealed="",
        flags=(*changes.suspicions(diff), *changes.evasions(run, patch.base, patch.tip)),
        effect=patch,
        measure=Measure.of(aim),
    )
    if failure := _guard_failure(run, patch):
        return Revision(made, failure)
    try:
        fresh = afresh(run, metric, patch.base, patch.tip)
    except Crash as crash:
        metric.on(run).require_working(patch.base)
        return Revision(made, f"Verify gives no number on it. {crash}")
    seconds, total = run.store.now() - began, metric.describe(fresh)
    shifts = others.compare(run, metric, patch.base, patch.tip, fresh.n)
    objection = admission.objection(run, metric, patch.base, patch.tip) or ""
    doubt = "" if fresh.verdict == Verdict.BETTER else f"Fresh measurements do not prove a gain: {total}."
    held, flags, sealed = "No holdout has confirmed it.", [doubt, *others.flags(shifts)], ""
    if (hidden := admission.holdout_metric(run, metric)) and not objection:
        try:
            found = holdout.confirm(run, hidden, patch.base, patch.tip, fresh)
        except Crash:  # its output is not for a file that agents may read
            objection = "The holdout gives no number on it."
        else:
            held = "The holdout does not confirm the gain." if found.refuted else found.public
            doubt, sealed = doubt or (held if found.refuted else ""), found.sealed(hidden)
            flags.append(held if found.refuted else found.flag)
    patch = replace(patch, total=total, commits=tuple(_labelled(run, metric, patch, fresh, seconds)))
    guard = run.spec.guard
    lines = [
        f"- Measured afresh: {total}.",
        f"- Metric: `{metric.command}`, {'higher' if metric.sign > 0 else 'lower'} is better.",
        f"- Guard: `{guard}` passed on the last commit." if guard else "- There is no guard.",
        f"- {held}",
        f"{made.body}\n",
        *(f"- {each.title} ({_share(each)})." for each in patch.commits),
        "",
        *others.table(shifts),
    ]
    figures = f"{number(metric.sign * fresh.before)} → {number(metric.sign * fresh.after)}"
    known = Finding.of(fresh, f"It landed exactly as it was measured: {total}.", "pair")
    made = replace(
        made,
        title=f"{one_line(run.spec.goal, 80)}: {'gain unconfirmed' if doubt else figures}",
        body=run.mask("\n".join(lines).rstrip()),
        sealed=sealed,
        flags=(*made.flags, *filter(None, flags)),
        effect=patch,
        measure=Measure.of(aim, None if doubt else known),
    )
    return Revision(made, objection, doubt)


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
        own = replace(each, gain=found.gain, compared=(parent, each.commit)) if found else each
        yield replace(own, evidence=evidence, proof=_proof(found, whole), measured_on=patch.base)


def _proof(own: Comparison | None, whole: Comparison) -> Proof | None:
    if own and own.verdict == Verdict.BETTER:
        return Proof.PROVEN
    return Proof.LIKELY if (own.gain > 0 if own else whole.verdict == Verdict.BETTER) else None


def _share(commit: PatchCommit) -> str:
    return f"{commit.evidence.get('Metric', 'not measured by itself')}, {commit.proof or 'no gain shown'}"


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
