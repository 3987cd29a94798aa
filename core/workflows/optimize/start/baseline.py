"""Everything that must hold before an agent is paid: a number, a passing guard, and a verify that responds."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.evidence import night
from jumar.core.evidence.estimates import to_noise
from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.night import SharedRecord, SharedRun
from jumar.core.evidence.noise import EFFORT, Noise, responds
from jumar.core.gate import branches, unmerged
from jumar.core.gate.policy import named_paths
from jumar.core.run.commands import worktree_config
from jumar.core.search.holdout import Holdout
from jumar.core.search.load import must_run_alone
from jumar.core.search.meter import Crash, Meter, Metric
from jumar.core.search.reading.choice import listed
from jumar.core.store.attempts import AttemptStatus
from jumar.core.store.facts import DIRECTION, Key
from jumar.core.store.proposals import Patch, ProposalStatus
from jumar.core.store.steering import STEERING
from jumar.core.text import digest
from jumar.core.text.units import quantity, some, span
from jumar.core.workflows.optimize.checks.admission import require_admissible
from jumar.core.workflows.optimize.checks.figures import measured
from jumar.core.workflows.optimize.checks.limits import resolved
from jumar.core.workflows.optimize.search import Search, new_row
from jumar.core.workflows.optimize.start.forecast import forecast, idea_cost, ignores_seed
from jumar.core.workflows.optimize.start.probe import probe
from jumar.core.workflows.optimize.state import (
    KEEPS,
    STEP,
    OptimizeRun,
    StartingPoint,
    State,
    guard_failure,
    point_branch,
    policy_of,
    terms,
)
from jumar.core.workspace.git import Conflict

# Only edits in scope can stop the runs of these triggers.
UNATTENDED = ("every", "cron", "changed", "after", STEERING)
NOISY = 0.1  # the share of the metric from which `check` says how large a gain must be; a judgement
SEED_ADVICE = (
    "Nothing reads JUMAR_SEED, so seeds are not varied. If the metric depends on a seed, take it from there: "
    'random.seed(int(os.environ.get("JUMAR_SEED", 0)))'
)


class Calibration(Struct, frozen=True):
    key: str
    noise: Noise


CALIBRATION = Key("calibration", Calibration)
ORIGIN = "origin"  # the step that holds the starting point, until the baseline is measured


def begin(run: OptimizeRun) -> Search:
    """A new search, or the one that this run was making when it was cut off."""
    state = run.load(STEP, State)
    if not state:
        if not (origin := run.load(ORIGIN, StartingPoint)):  # the operator may have worked on since
            _require_committed(run, origin := _origin(run))
            run.save(ORIGIN, origin)
        for name in run.spec.agent:  # the baseline may take long, and only then is an agent called
            if lacking := run.agent(name).missing(run.env | {"PWD": str(run.project.root)}):
                run.say(lacking)
        _prepare_worktrees(run, origin.start)
        state = _survey(run, origin)
    elif not state.metric.shape:  # saved by release 0.1.0, whose levels are in the best commit's unit
        state.metric = state.metric.fixed_on(run, state.best)
    search = Search(run, state)
    if not run.store.attempts.get(f"{run.id}:0"):
        level, sigma = state.metric.sign * state.test.level + 0.0, state.test.sigma
        row = replace(new_row(run, 0), status=AttemptStatus.BASELINE, description="baseline")
        run.summarize(direction=run.spec.direction or "higher", terms=terms(run))
        run.remember(DIRECTION, run.name, run.spec.direction or "higher")
        search.record(replace(row, commit=state.origin.start, metric=level, noise=sigma))
        if run.record.trigger != STEERING:
            run.say(forecast(run, state))
    point_branch(run, state.best)
    run.trace.rest()
    return search


def preflight(run: OptimizeRun) -> None:
    head = run.git.head()
    _require_committed(run, StartingPoint(run.git.branch(), head, head))


def check(run: OptimizeRun) -> Iterator[str]:
    head = run.git.head()
    origin, policy = StartingPoint(run.git.branch(), head, head), policy_of(run, paths_named(run, head))
    yield f"Editable: {some(policy.editable(head)) or 'no file yet; the agent may add some'}"
    if locked := policy.locked(head):
        yield f"Read-only, though in scope: {some(list(locked))}"
    yield from _open_checks(run, head, policy.editable(head))
    state = _survey(run, origin)
    test, unit = state.test, state.metric.unit
    sigma = quantity(to_noise(test.sigma, test.sigma), unit)
    noise = "deterministic" if test.deterministic else f"noise {sigma}"
    noise = "measured once" if test.mode == "low" else noise
    level = quantity(to_noise(state.metric.sign * test.level, test.sigma), unit)
    yield f"Verify gives {level} ({noise}) in {span(state.verify_seconds)}."
    share = test.smallest_gain / abs(test.level) if test.sigma and test.level else 0
    if share > NOISY and not state.shared:
        yield f"That noise hides a gain under about {share:.0%}: measure for longer, or on a quieter machine."
    yield from _what_was_read(run, state.metric)
    yield (
        "The guard passes."
        if run.spec.guard
        else "There is no guard, so nothing checks that the code still works."
    )
    if ignores_seed(run, state.metric, head):
        yield SEED_ADVICE
    yield forecast(run, state)
    _require_committed(run, origin)


def _open_checks(run: OptimizeRun, commit: str, editable: list[str]) -> Iterator[str]:
    """A scope may open a file that `same` or the holdout runs. That is right only for the code under test."""
    spec, files, root = run.spec, run.project.files(commit), run.project.root
    own = set(named_paths((spec.same, spec.holdout), files, root)) - set(
        named_paths((spec.verify,), files, root)
    )
    if found := [path for path in editable if any(f"{path}/".startswith(f"{each}/") for each in own)]:
        yield f"The agent may edit {some(found)}, which `same` or the holdout runs: list it under `protect`."


def _what_was_read(run: OptimizeRun, metric: Metric) -> Iterator[str]:
    assert metric.shape
    yield f"It read {metric.key} from: {metric.shape.line}"
    last = run.store.measurements.last(
        run_id=run.id, commit=run.git.head(), command=metric.command, passed=True
    )
    others = [(name, each) for name, each in (last.metrics if last else {}).items() if name != metric.key]
    if others:
        yield "Other metrics: " + listed(f"{name} = {quantity(q.value, q.unit)}" for name, q in others)


def _require_committed(run: OptimizeRun, origin: StartingPoint) -> None:
    policy = policy_of(run, ())
    if edited := [path for path in map(run.project.local, run.git.edited()) if not policy.is_own(path)]:
        if run.record.trigger not in UNATTENDED or not all(map(policy.closed, edited)):
            raise JumarError(f"There are uncommitted edits in {some(edited)}: commit or stash them first.")
        run.flag(f"It runs on the last commit, without your edits of {some(edited)}.")
    if origin.branch == f"refs/heads/jumar/{run.name}":
        raise JumarError(
            f"jumar/{run.name} is checked out, and this run must move it: switch to your own branch."
        )
    if why := branches.operators_work(run.git, run.store, run.name):
        raise JumarError(why)


def _origin(run: OptimizeRun) -> StartingPoint:
    """Keeps that wait to be merged count as the operator's own: they are built on, and not offered again."""
    branch, head = run.git.branch(), run.git.head()
    published = unmerged.waiting(run.git, run.store, run.name, head)
    conflicts = "The unmerged keeps of {} are left out: they conflict with your commits."
    head = unmerged.stacked(run.git, head, published, lambda left: run.flag(conflicts.format(left.id)))
    pending = run.store.proposals.last(workflow=run.name, key=KEEPS, status=ProposalStatus.PENDING)
    if pending and isinstance(patch := pending.effect, Patch) and not run.withdraw_if_merged(pending, head):
        try:
            return StartingPoint(branch, head, run.git.rebase(patch.base, patch.tip, head), pending.id)
        except Conflict as conflict:
            run.flag(
                f"The keeps of {pending.id} are left out: they conflict with your commits in {conflict.paths}."
            )
    return StartingPoint(branch, head, head)


def _prepare_worktrees(run: OptimizeRun, commit: str) -> None:
    """The agent's and the measurements', side by side, and before anything is timed."""
    with ThreadPoolExecutor(1) as pool:
        ready = pool.submit(run.measure, run.command("true"), [commit])
        with run.worktree(commit):
            ready.result()


def paths_named(run: OptimizeRun, commit: str) -> tuple[str, ...]:
    files = run.project.files(commit)
    return named_paths(
        (run.spec.verify, run.spec.guard, run.spec.holdout, run.spec.same), files, run.project.root
    )


def _survey(run: OptimizeRun, origin: StartingPoint) -> State:
    spec, start, named = run.spec, origin.start, paths_named(run, origin.start)
    meter = Metric(spec.verify, spec.metric, spec.sign).on(run)
    try:
        (first,) = meter.readings([start])
        _require_direction(run, meter.metric)
        for printed in measured(run, meter.metric, start)[-1:]:
            list(resolved(run, printed))  # a misnamed limit is refused before the slow steps
        idea_seconds, timed = idea_cost(run)[0], bool(spec.max_time)
        sharing = night.shares_runs(spec.noise, first.outcome.seconds, idea_seconds, timed=timed)
        runs = night.CALIBRATION if sharing else EFFORT[spec.noise].calibration
        noise, fresh = _calibrate(run, meter, start, first.value, runs)
        seconds = meter.seconds / meter.runs
        holdout = (
            Holdout.start(run, Metric(spec.holdout, spec.metric, spec.sign, hidden=True), start)
            if spec.holdout
            else None
        )
    except Crash as crash:
        raise JumarError(f"The baseline gives no number. {crash}") from None
    began = time.monotonic()
    failure, guard_seconds = guard_failure(run, start), time.monotonic() - began
    if failure:
        raise JumarError(f"The guard fails before any change. Its output ends:\n{failure}")
    require_admissible(run, meter.metric, origin)
    done = spec.is_reached(noise.level, noise.level, meter.metric.unit)
    if fresh and not done and run.record.trigger != STEERING:
        if spec.probe:
            probe(meter, start, policy_of(run, named), noise, first.outcome)
        run.remember(CALIBRATION, run.name, Calibration(_conditions(run, start, meter.metric), noise))
    return State(
        metric=replace(meter.metric, alone=must_run_alone(meter, start, first, noise, spec.workers)),
        named=named,
        origin=origin,
        best=start,
        test=KeepTest.start(noise, spec.noise),
        verify_seconds=seconds,
        guard_seconds=guard_seconds,
        holdout=holdout,
        shared=_first_runs(noise, first.value) if sharing and not noise.deterministic else None,
    )


def _require_direction(run: OptimizeRun, metric: Metric) -> None:
    """Only an operator who names both a time and "higher" is taken to want slower code."""
    if metric.shape and metric.shape.is_time and metric.sign > 0 and not (metric.name and run.spec.direction):
        raise JumarError(f'The metric, {metric.key}, is a time in {metric.unit}: set direction = "lower".')


def _calibrate(run: OptimizeRun, meter: Meter, commit: str, first: float, runs: int) -> tuple[Noise, bool]:
    """The noise, and whether it is newly learned. What was learned before holds if `first` agrees with it."""
    saved = run.recall(CALIBRATION, run.name)
    if (
        saved
        and len(saved.noise.values) >= runs
        and saved.key == _conditions(run, commit, meter.metric)
        and not responds(saved.noise, first)
    ):
        return saved.noise, False
    return Noise((first, *(meter.value(commit) for _ in range(runs - 1)))), True


def late_sharing(run: OptimizeRun, state: State) -> SharedRecord | None:
    """What shared runs start from, if the agent has turned out quick enough for them."""
    saved, timed = run.recall(CALIBRATION, run.name), bool(run.spec.max_time)
    if not night.shares_runs(state.test.mode, state.verify_seconds, idea_cost(run)[0], timed=timed):
        return None
    if not saved or saved.noise.deterministic or saved.key != _conditions(run, state.best, state.metric):
        return None
    return _first_runs(saved.noise, saved.noise.values[-1])


def _first_runs(noise: Noise, first: float) -> SharedRecord:
    """This run's own first measurement comes last, since any others may be from another night."""
    values = [*(value for value in noise.values if value != first), first]
    return SharedRecord([SharedRun(frozenset(), value) for value in values])


def _conditions(run: OptimizeRun, commit: str, metric: Metric) -> str:
    spec = run.spec
    tree = run.git.tree(commit)
    return digest(
        repr(
            (
                tree,
                terms(run),
                metric.key,
                metric.unit,
                spec.scope,
                spec.probe,
                worktree_config(spec),
                spec.cluster,
                os.uname().nodename,
            )
        )
    )
