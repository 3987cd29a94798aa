"""Everything that must hold before an agent is paid: a number, a passing guard, and a verify that responds."""

import os
import time
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.evidence.noise import Noise, calibrate, responds
from jumar.core.evidence.referee import Referee
from jumar.core.formats.text import digest
from jumar.core.formats.units import ROUGH, number, some, span
from jumar.core.proposals.policy import named_paths
from jumar.core.run.services import recipe_of
from jumar.core.store.attempts import AttemptStatus
from jumar.core.store.proposals import Patch, ProposalStatus
from jumar.core.workflows.optimize.forecast import forecast, reads_seed
from jumar.core.workflows.optimize.holdout import Holdout
from jumar.core.workflows.optimize.memory import KEEPS
from jumar.core.workflows.optimize.meter import Crash, Meter, Metric, OptimizeRun
from jumar.core.workflows.optimize.probe import probe
from jumar.core.workflows.optimize.search import KEY, Search, State, new_row, point_branch, policy_of, terms
from jumar.core.workspace.git import Conflict

UNATTENDED = ("every", "cron", "changed", "after")  # triggers, whose runs only edits in scope can stop
SEED_ADVICE = (
    "Nothing reads JUMAR_SEED, so seeds are not varied. If the metric depends on a seed, take it from there: "
    'random.seed(int(os.environ.get("JUMAR_SEED", 0)))'
)


class Calibration(Struct, frozen=True):
    key: str
    noise: Noise


def begin(run: OptimizeRun) -> Search:
    """A new search, or the one that this run was making when it was cut off."""
    state = run.store.runs.load(run.id, KEY, State)
    if not state:
        _require_committed(run)
        state = _survey(run, *_starting_point(run))
    search = Search(run, state)
    if not run.store.attempts.get(f"{run.id}:0"):
        level, sigma = state.metric.sign * state.referee.level + 0.0, state.referee.sigma
        row = replace(new_row(run, 0), status=AttemptStatus.BASELINE, description="baseline")
        run.store.runs.change(
            run.id, summary={"direction": run.spec.direction or "higher", "terms": terms(run)}
        )
        run.store.set_fact(f"direction:{run.name}", run.spec.direction or "higher")
        search.record(replace(row, commit=state.start, metric=level, noise=sigma))
        run.say(forecast(run, state))
    point_branch(run, state.best)
    return search


def check(run: OptimizeRun) -> Iterator[str]:
    head, commands = run.git.head(), (run.spec.verify, run.spec.guard, run.spec.holdout)
    files = [run.project.local(path) for path in run.git.files(head)]
    policy = policy_of(run, named_paths(commands, files, run.project.root))
    yield f"Editable: {some(policy.editable(head)) or 'no file yet; the agent may add some'}"
    if locked := policy.locked(head):
        yield f"Read-only, though in scope: {some(list(locked))}"
    state = _survey(run, head, None)
    referee = state.referee
    noise = "deterministic" if referee.deterministic else f"noise {number(referee.sigma, digits=ROUGH)}"
    noise = "measured once" if referee.mode == "low" else noise
    yield f"Verify gives {number(state.metric.sign * referee.level)} ({noise}) in {span(state.verify_seconds)}."
    yield (
        "The guard passes."
        if run.spec.guard
        else "There is no guard, so nothing checks that the code still works."
    )
    if not reads_seed(run, head):
        yield SEED_ADVICE
    yield forecast(run, state)
    _require_committed(run)


def _require_committed(run: OptimizeRun) -> None:
    policy = policy_of(run, ())
    if edited := [path for path in map(run.project.local, run.git.edited()) if not policy.is_own(path)]:
        if run.record.trigger not in UNATTENDED or not all(map(policy.closed, edited)):
            raise JumarError(f"There are uncommitted edits in {some(edited)}: commit or stash them first.")
        run.flag(f"It runs on the last commit, without your edits of {some(edited)}.")
    if run.git.branch() == f"refs/heads/jumar/{run.name}":
        raise JumarError(
            f"jumar/{run.name} is checked out, and this run must move it: switch to your own branch."
        )


def _starting_point(run: OptimizeRun) -> tuple[str, str | None]:
    """The operator's HEAD with the keeps that are still pending, and the proposal that holds those."""
    head = run.git.head()
    pending = run.store.proposals.last(workflow=run.name, key=KEEPS, status=ProposalStatus.PENDING)
    if (
        pending
        and isinstance(patch := pending.effect, Patch)
        and not run.services.gate.drop_if_merged(pending, head)
    ):
        try:
            return run.git.rebase(patch.base, patch.tip, head), pending.id
        except Conflict as conflict:
            run.flag(
                f"The keeps of {pending.id} are left out: they conflict with your commits in {conflict.paths}."
            )
    return head, None


def _survey(run: OptimizeRun, start: str, carried: str | None) -> State:
    spec = run.spec
    files = [run.project.local(path) for path in run.git.files(start)]
    named = named_paths((spec.verify, spec.guard, spec.holdout), files, run.project.root)
    metric = Metric(spec.verify, spec.metric, spec.sign)
    meter = metric.on(run)
    try:
        (first,) = meter.outcomes([start], alone=True)
        noise, fresh = _calibrate(run, meter, start, meter.read(first))
        seconds = meter.seconds / meter.runs
        holdout = Holdout.start(run, start) if spec.holdout else None
    except Crash as crash:
        raise JumarError(f"The baseline gives no number. {crash}") from None
    began = time.monotonic()
    failure, guard_seconds = meter.guard(start), time.monotonic() - began
    if failure:
        raise JumarError(f"The guard fails before any change. Its output ends:\n{failure}")
    done = spec.target is not None and noise.level >= spec.sign * spec.target
    if fresh and not done:
        if spec.probe:
            probe(meter, start, policy_of(run, named), noise, first)
        run.store.set_fact(f"calibration:{run.name}", Calibration(_conditions(run, start), noise))
    return State(
        metric=metric,
        named=named,
        branch=run.git.branch(),
        head=run.git.head(),
        start=start,
        carried=carried,
        best=start,
        referee=Referee.start(noise, spec.noise),
        verify_seconds=seconds,
        guard_seconds=guard_seconds,
        holdout=holdout,
    )


def _calibrate(run: OptimizeRun, meter: Meter, commit: str, first: float) -> tuple[Noise, bool]:
    """The noise, and whether it is newly learned. What was learned before holds if `first` agrees with it."""
    saved = run.store.fact(f"calibration:{run.name}", Calibration)
    if saved and saved.key == _conditions(run, commit) and not responds(saved.noise, first):
        return saved.noise, False
    known = [first]
    return calibrate(lambda: known.pop() if known else meter.value(commit), run.spec.noise), True


def _conditions(run: OptimizeRun, commit: str) -> str:
    spec = run.spec
    tree = run.git("rev-parse", f"{commit}^{{tree}}")
    return digest(
        repr((tree, terms(run), spec.scope, spec.probe, recipe_of(spec), spec.cluster, os.uname().nodename))
    )
