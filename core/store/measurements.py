"""Evidence: what one command said of one commit. Whatever jumar reports as measured is looked up here."""

from msgspec import Struct

from jumar.core.store.table import RecordTable


class Quantity(Struct, frozen=True):
    value: float
    unit: str = ""


class Measurement(Struct, frozen=True, kw_only=True):
    id: str
    workflow: str
    run_id: str
    commit: str
    command: str
    terms: str  # a digest of the command, its input, and how its worktree was made
    seed: int | None = None
    host: str
    time: float
    seconds: float
    passed: bool
    metrics: dict[str, Quantity] = {}  # by name
    cases: dict[str, float] = {}  # the score of each
    output: str = ""  # its end; empty for the holdout, which no agent may see

    def is_of(self, holdout: str) -> bool:
        """A holdout may be verify's own command with more to read, so only the lack of output tells it."""
        return self.command == holdout and not self.output


class Measurements(RecordTable[Measurement]):
    name, record = "measurements", Measurement

    def passed(self, commit: str, terms: str) -> bool:
        """Whether the command passed when it last ran on this commit under these terms."""
        last = self.last(commit=commit, terms=terms)
        return bool(last and last.passed)

    def mean_seconds(self, run_id: str, command: str) -> float:
        """Of the last few times that a command gave a number in a run."""
        latest = self.find(run_id=run_id, command=command, passed=True, newest=True, limit=10)
        return sum(each.seconds for each in latest) / len(latest)
