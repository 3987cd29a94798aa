"""What cost loops have found out about cheaper agents."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from jumar.core.store.arena import PairedTest
from jumar.core.store.table import RecordTable


class ProbeVerdict(StrEnum):
    MEETS = "meets the bar"
    WORSE = "below the bar"
    UNPROVEN = "unproven"
    DEARER = "not cheaper"
    NO_BAR = "no bar"  # the task's own agent scores so little that anything would pass


class Probe(Struct, frozen=True, kw_only=True):
    """What is known of one candidate for one task."""

    id: str
    workflow: str
    task: str
    own: str  # the agent that the task had then
    candidate: str
    setup: str  # a digest of what the answers depended on
    created: float
    updated: float
    duel: PairedTest
    verdict: ProbeVerdict
    proposal: str | None = None


class Probes(RecordTable[Probe]):
    name, record = "probes", Probe

    @staticmethod
    def cheapest(probes: Iterable[Probe]) -> Probe | None:
        """Of those that meet the bar. Where prices are unknown, the first."""
        passed = [probe for probe in probes if probe.verdict == ProbeVerdict.MEETS]
        return max(passed, key=lambda probe: probe.duel.saving_usd or 0, default=None)

    def task_calls(self, task: str, agent: str, since: float = 0) -> tuple[int, float | None]:
        """How many calls an agent has made for a task, and the mean cost of one if that is known."""
        sql = """SELECT count(*), avg(cost), total(cost IS NULL) FROM calls
            WHERE workflow = ? AND role = 'task' AND agent = ? AND time >= ? AND NOT running"""
        ((calls, cost, unpriced),) = self.db.query(sql, (task, agent, since))
        return calls, None if unpriced else cost
