"""Waiting out a provider's limit or outage, in plain sight of the operator."""

from datetime import datetime
from typing import Any

from jumar.core.agents.protocol import AgentDead, RateLimited, Temporary, Unreachable
from jumar.core.errors import Stopped, StopReason
from jumar.core.run.control import RunControl
from jumar.core.store.facts import Key
from jumar.core.store.runs import Wait
from jumar.core.store.store import Store
from jumar.core.text import digest
from jumar.core.text.units import CLOCK_SLACK, DAY, span

# All are seconds.
BLIND_WAIT, LONGEST_WAIT = 900, 7 * DAY  # for a limit; after either, it asks again
OUTAGE_PAUSE = 120  # the longest between two tries
LONGEST_OUTAGE = 6 * 3600  # for a run with no `max_time`
LONGEST_BLIND = DAY + 3600  # for a limit that names no reset: even a daily one has lifted by then
NEVER_REACHED = 120  # for a server that has never answered, whose address is probably wrong
NOTABLE = 60  # an outage that lasts longer is flagged on the run
POLL = 0.25


class Waits:
    """The waits of one question to an agent."""

    def __init__(self, run: RunControl[Any], store: Store, agent: str) -> None:
        self.run, self.store, self.agent = run, store, agent
        self._answered = Key("answered", bool).of(digest(repr(run.config().agent(agent))))
        self._limits = self._outages = 0
        self._down_since = self._blind_since = 0.0

    def answered(self) -> None:
        """Note that the agent, as it is set up now, can reach its server."""
        if not self.store.fact(self._answered):
            self.store.set_fact(self._answered, True)

    def sit_out(self, error: Temporary) -> None:
        """Return when it is time to ask again, or raise if waiting has become pointless."""
        if isinstance(error, RateLimited):
            self._limit(error)
        else:
            self._outage(error)

    def _limit(self, error: RateLimited) -> None:
        now = self.store.now()
        until = now + pause_for(error.retry_after, self._limits)
        if error.retry_after is not None or not self._limits:
            self._blind_since = until
        if now - self._blind_since > LONGEST_BLIND:
            raise AgentDead(f"The limit of {self.agent} has not lifted in a day; check your plan. {error}")
        self._limits, self._outages = self._limits + 1, 0
        with self.run.waiting(Wait.LIMIT, f"until {self._clock(until)}: {error}"):
            self._sleep(until, error)

    def _outage(self, error: Temporary) -> None:
        run, now = self.run, self.store.now()
        if not self._outages or now < self._down_since:
            self._down_since = now
        end, advice = self._deadline() or self._down_since + LONGEST_OUTAGE, "run it again later"
        if isinstance(error, Unreachable) and not self.store.fact(self._answered):
            end, advice = self._down_since + NEVER_REACHED, "it never has, so check its address (`base_url`)"
        lasted = now - self._down_since
        if now >= end and end != self._deadline():
            raise AgentDead(f"The agent {self.agent} has not answered for {span(lasted)}; {advice}. {error}")
        if lasted > NOTABLE:
            since = datetime.fromtimestamp(self._down_since)
            run.flag(f"The provider of {self.agent} was overloaded or down from {since:%H:%M}.")
        pause = max(
            min(2.0 ** min(self._outages + 1, 16), OUTAGE_PAUSE), min(error.retry_after or 0, BLIND_WAIT)
        )
        text = f"until its provider answers, or {self._clock(end)}: {error}"
        with run.waiting(Wait.OUTAGE, text, announce=not self._outages):
            self._sleep(min(now + pause, end), error)
        self._outages += 1

    def _sleep(self, until: float, error: Temporary) -> None:
        """It goes by the wall clock, which also runs while the machine is suspended."""
        deadline, now = self._deadline(), self.store.now
        earliest = now() - CLOCK_SLACK  # a clock that is set back further ends the wait
        while (left := min(until, deadline or until) - now()) > 0 and now() > earliest:
            self.run.stop.wait(min(left, POLL))
        if deadline and now() >= deadline:
            raise Stopped(StopReason.TIME, f"`max_time` ran out while the run was waiting. {error}")

    def _deadline(self) -> float | None:
        max_time: float | None = getattr(self.run.spec, "max_time", None)
        return (self.run.record.started or self.run.record.created) + max_time if max_time else None

    def _clock(self, time: float) -> str:
        far = time - self.store.now() > 12 * 3600
        return datetime.fromtimestamp(time).strftime("%Y-%m-%d %H:%M:%S" if far else "%H:%M:%S")


def pause_for(retry_after: float | None, earlier: int) -> float:
    """How long to sit out a limit, after so many `earlier` ones in this call."""
    doubling = 2.0 ** min(earlier, 16)
    if retry_after is None:
        return min(5 * doubling, BLIND_WAIT)
    # A second more than it says, since clocks differ; and ever longer if its word keeps proving wrong.
    return min(max(retry_after + 1, min(doubling / 8, BLIND_WAIT)), LONGEST_WAIT)
