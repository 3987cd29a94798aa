"""The attempts of searches."""

from enum import StrEnum

from msgspec import Struct

from jumar.core.evidence.verdict import Verdict
from jumar.core.interchange.ledger import LedgerRow
from jumar.core.store.table import RecordTable


class AttemptStatus(StrEnum):
    RUNNING = "running"
    BASELINE = "baseline"
    KEEP = "keep"
    DISCARD = "discard"
    GUARD_FAILED = "guard-failed"
    CRASH = "crash"
    NO_OP = "no-op"
    REFUSED = "refused"


NO_VERDICT = "The run ended before its verdict."
ENDED = tuple(status for status in AttemptStatus if status != AttemptStatus.RUNNING)


class Proof(StrEnum):
    """How sure a keep is, by itself."""

    PROVEN = "proven"
    LIKELY = "likely"


class Attempt(Struct, frozen=True, kw_only=True):
    id: str  # RUN:ITERATION
    run_id: str  # empty for imported ones
    workflow: str
    iteration: int
    status: AttemptStatus = AttemptStatus.RUNNING
    created: float
    parent: str | None = None
    commit: str | None = None
    metric: float | None = None
    delta: float | None = None  # against the best so far
    metric_name: str = ""  # as verify printed it
    unit: str = ""  # of the metric and the delta
    agent: str = ""  # which of the workflow's agents made it
    based_on: str | None = None  # the id of the attempt on whose commit it was made, unless that was the best
    metrics: dict[str, float] = {}  # all that verify printed, by name
    description: str = ""
    reason: str = ""
    detail: str = ""  # the end of the error output
    verdict: str = ""
    proof: Proof | None = None  # of a keep
    noise: float | None = None  # of one measurement, as known then
    runs: int = 0  # of verify
    fingerprint: str = ""  # equal for equal changes

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def is_simplification(self) -> bool:
        """A keep that gains nothing, and is no worse in less code."""
        return self.status == AttemptStatus.KEEP and self.verdict == Verdict.NO_GAIN

    @property
    def row(self) -> LedgerRow:
        """As a ledger shows it."""
        commit = self.commit and self.commit[:7]
        return LedgerRow(self.iteration, commit, self.metric, self.delta, self.status, self.description)


class Attempts(RecordTable[Attempt]):
    name, record = "attempts", Attempt

    def recent(self, workflow: str, limit: int) -> list[Attempt]:
        """The last attempts of a workflow, oldest first."""
        return self.find(workflow=workflow, newest=True, limit=limit)[::-1]

    def kept(self) -> dict[str, int]:
        """How many attempts each workflow has kept, without the imported ones."""
        sql = "SELECT workflow, count(*) FROM attempts WHERE status = 'keep' AND run_id != '' GROUP BY 1"
        return dict(self.db.query(sql))
