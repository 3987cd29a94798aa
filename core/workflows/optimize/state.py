"""What a search has settled so far. It is saved with each attempt, so that a run can resume."""

from typing import ClassVar

from msgspec import Struct, field

from jumar.core.errors import StopReason
from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.night import SharedRecord
from jumar.core.gate import branches
from jumar.core.gate.policy import Policy
from jumar.core.run.checks import Check
from jumar.core.run.run import Run
from jumar.core.search.holdout import Holdout
from jumar.core.search.meter import Metric
from jumar.core.store.aims import Aim
from jumar.core.store.facts import Key
from jumar.core.store.proposals import EditRules
from jumar.core.workflows.optimize.spec import OptimizeSpec

OptimizeRun = Run[OptimizeSpec]
STEP = "search"  # the key under which a run saves its state
KEEPS = "keeps"  # the key of an optimize workflow's proposal


class StartingPoint(Struct, frozen=True):
    branch: str  # the operator's
    head: str  # its commit
    start: str  # with the keeps that were still pending
    carried: str | None = None  # the proposal that holds those
    reduced: bool = False  # the operator has dropped one of those, so this run must offer the rest


class State(Struct, kw_only=True):
    metric: Metric
    named: tuple[str, ...]  # the paths that the measuring commands name
    origin: StartingPoint
    best: str
    test: KeepTest = field(name="referee")  # its name in the store
    verify_seconds: float
    guard_seconds: float
    holdout: Holdout | None = None
    shared: SharedRecord | None = None  # None where each keep has a proof of its own
    begun: int = 0
    ended: int = 0
    retests: int = 0  # of those begun; they do not count against `iterations`
    kept: int = 0
    streak: int = 0  # attempts since the last keep
    stopped: StopReason = StopReason.NONE
    detail: str = ""
    left_behind: list[str] = []  # commits that hold a keep which the operator has dropped

    @property
    def has_offer(self) -> bool:
        return bool(self.kept) or (self.origin.reduced and self.best != self.origin.head)


class Unoffered(Struct, frozen=True):
    """A search whose keeps are in no proposal yet. Unlike the run's own steps, this outlives the run."""

    run_id: str
    state: State


UNOFFERED = Key("unoffered", Unoffered)


class MetricAim(Aim, frozen=True):
    kind: ClassVar[str] = "metric"

    metric: Metric
    changes: list[str]  # the fingerprints of the keeps


def terms(run: OptimizeRun) -> str:
    """What a discard depends on. Under other terms the same change deserves another try."""
    spec = run.spec
    return repr((spec.verify, spec.metric, spec.sign, spec.min_delta, spec.noise))


def policy_of(run: OptimizeRun, named: tuple[str, ...]) -> Policy:
    rules = EditRules(scope=run.spec.scope, protect=run.spec.protect, named=named, tests=bool(run.spec.guard))
    return Policy(run.project, run.config(), rules)


def guard_failure(run: OptimizeRun, commit: str) -> str | None:
    """The end of the guard's output, if it fails on this commit."""
    if not run.spec.guard:
        return None
    run.trace.phase("guard")
    run.trace.heading("guard")
    found = run.check(Check(run.spec.guard), commit)
    return None if found.passed else found.output or "It failed, and printed nothing."


def point_branch(run: OptimizeRun, commit: str) -> None:
    """Move `jumar/NAME`. The keeps do not depend on it, so a failure is only flagged."""
    if why := branches.move(run.git, run.store, run.name, commit):
        run.flag(why)
