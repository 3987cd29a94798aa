"""What each offered commit says of itself, and the terms that it was measured under."""

from collections.abc import Iterator

from msgspec.structs import replace

from jumar.core.evidence.estimates import to_noise
from jumar.core.gate.commits import listed
from jumar.core.search.meter import Metric
from jumar.core.store.attempts import Attempt, AttemptStatus, Proof
from jumar.core.store.proposals import PatchCommit, Proposal, Values
from jumar.core.text import digest
from jumar.core.text.units import count, course
from jumar.core.workflows.optimize.checks.figures import measured, values
from jumar.core.workflows.optimize.spec import OptimizeSpec
from jumar.core.workflows.optimize.state import MetricAim, OptimizeRun, State

TERMS = "terms"  # the key under which a run saves those that it began with
RULES = ("same", "limits", "holdout")
TOGETHER = "Measured only together with the others."
SURROUNDINGS = ("setup", "build")


def terms_of(spec: OptimizeSpec, metric: Metric | None = None) -> dict[str, str]:
    """The settings that evidence depends on, as digests. A `metric` that was used stands for its settings."""
    metric = metric or Metric(spec.verify, spec.metric, spec.sign)
    values: dict[str, object] = {"verify": metric.command, "metric": metric.name, "direction": metric.sign}
    values |= {key: getattr(spec, key) for key in (*RULES, *SURROUNDINGS)}
    values["limits"] = sorted(spec.limits.items())
    return {key: digest(repr(value)) if value else "" for key, value in values.items()}


def changed(spec: OptimizeSpec, proposal: Proposal) -> list[str]:
    """A rule that has been lifted leaves the evidence as good as it was."""
    now, then = terms_of(spec), proposal.patch.terms
    if not then and (aim := proposal.aim(MetricAim)):  # an older jumar recorded only the metric
        then = _without_rules(terms_of(spec, aim.metric), held_out=bool(proposal.sealed))
    return [key for key in now if now[key] != then.get(key, "") and (now[key] or key not in RULES)]


def described(run: OptimizeRun, state: State, proposal: Proposal, *, held_out: bool) -> Proposal:
    """A search's proposal, with the evidence for each commit. `held_out` says that a holdout has judged it."""
    began = run.load(TERMS, dict[str, str]) if proposal.run_id == run.id else None
    terms = _without_rules(terms_of(run.current_spec(), state.metric), held_out=held_out)
    terms |= {key: began[key] for key in ("same", "limits", *SURROUNDINGS) if began}
    known = [*_carried(run, state), *(_of_keep(run, state, row) for row in _keeps(run, proposal))]
    commits = list(_matched(run, state.origin.head, listed(run.git, proposal.patch), known))[::-1]
    return replace(proposal, effect=replace(proposal.patch, commits=tuple(commits), terms=terms))


def measured_by(run: OptimizeRun, metric: Metric) -> str:
    return f"{run.mask(metric.command)} ({'higher' if metric.sign > 0 else 'lower'} is better)"


def _without_rules(terms: dict[str, str], *, held_out: bool) -> dict[str, str]:
    return terms | {"same": "", "limits": "", "holdout": terms["holdout"] if held_out else ""}


def _keeps(run: OptimizeRun, proposal: Proposal) -> list[Attempt]:
    return run.store.attempts.find(run_id=proposal.run_id, status=AttemptStatus.KEEP)


def _carried(run: OptimizeRun, state: State) -> tuple[PatchCommit, ...]:
    return run.store.proposals.latest(state.origin.carried).commits if state.origin.carried else ()


def _of_keep(run: OptimizeRun, state: State, row: Attempt) -> PatchCommit:
    assert row.commit and row.metric is not None and row.delta is not None
    moved = course(state.metric.label, row.metric - row.delta, row.metric, state.metric.unit)
    without, with_it = plotted = (
        _shared_values(run, state, row) if state.shared else _own_values(run, state, row)
    )
    runs = f"{count(len(with_it), 'run')} with it and {len(without)} without"
    adjusted = ", each adjusted for the other changes in it" if state.shared else ""
    evidence = {
        "Metric": f"{moved} (the search's estimate)" if row.noise else moved,
        "Verify": measured_by(run, state.metric),
        "Evidence": f"{row.reason} Verify had {runs}{adjusted}." if with_it else row.reason,
    }
    return PatchCommit(
        commit=row.commit,
        title=row.description,
        attempt=row.id,
        proof=row.proof,
        is_simplification=row.is_simplification,
        evidence=evidence,
        measured_on=state.origin.head,
        gain=state.metric.sign * row.delta,
        compared=(row.parent, row.commit) if row.parent else None,
        values=plotted,
    )


def _own_values(run: OptimizeRun, state: State, row: Attempt) -> Values:
    """What verify gave in the keep's run, on its parent and on it."""

    def of(commit: str | None) -> tuple[float, ...]:
        found = measured(run, state.metric, commit or "")
        return tuple(values([each for each in found if each.run_id == row.run_id], state.metric.key))

    return of(row.parent), of(row.commit)


def _shared_values(run: OptimizeRun, state: State, row: Attempt) -> Values:
    """The shared runs, less the estimated effects of their other changes: the partial residuals of this one."""
    assert state.shared and row.metric is not None and row.delta is not None
    effects = {each.iteration: each.delta or 0 for each in run.store.attempts.find(run_id=row.run_id)}
    earlier_gains = row.metric - row.delta - state.metric.sign * state.test.baseline
    sides: tuple[list[float], list[float]] = [], []
    for each in state.shared.readings:
        others = sum(effects.get(change, 0) for change in each.changes - {row.iteration})
        sides[row.iteration in each.changes].append(
            to_noise(state.metric.sign * each.value - others + earlier_gains, row.noise or 0)
        )
    return tuple(sides[0]), tuple(sides[1])


def _matched(
    run: OptimizeRun, head: str, offered: tuple[PatchCommit, ...], known: list[PatchCommit]
) -> Iterator[PatchCommit]:
    """Newest first. A commit that was replayed has another id, but its place, its title and its files."""

    def paths(commit: PatchCommit) -> list[str]:
        return run.git.diff(f"{commit.commit}^", commit.commit).paths

    for each in reversed(offered):
        places = (
            n
            for n, other in reversed(list(enumerate(known)))
            if other.commit == each.commit or (other.title == each.title and paths(other) == paths(each))
        )
        if (place := next(places, None)) is None:
            yield each
            continue
        found, known = known[place], known[:place]
        if found.commit != each.commit and found.measured_on == head:  # a commit under it was taken out
            found = replace(
                found,
                evidence={"Evidence": TOGETHER},
                proof=Proof.LIKELY,
                gain=None,
                compared=None,
                values=((), ()),
            )
        yield replace(found, commit=each.commit, title=each.title)
