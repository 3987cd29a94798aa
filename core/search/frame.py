"""The one frame of a search: explore, prove the best candidate afresh, and offer it or say why not."""

from typing import Any, Protocol

from msgspec import Struct

from jumar.core.errors import StopReason
from jumar.core.run.run import Run
from jumar.core.store.proposals import Proposal


class Candidate(Struct, frozen=True):
    """A commit, whether it changes code or a prompt, and the commit that it must beat."""

    commit: str
    parent: str


class Limits(Struct, frozen=True):
    iterations: int | None = None
    patience: int | None = None  # candidates in a row that may fail

    def reached(self, made: int, failures: int) -> StopReason:
        if self.patience and failures >= self.patience:
            return StopReason.STUCK
        return StopReason.ITERATIONS if self.iterations and made >= self.iterations else StopReason.NONE


class Withheld(Exception):
    """The best candidate is not offered, for this reason."""


class Offer(Struct, frozen=True):
    proposal: Proposal
    summary: str  # of the final test


class Strategy(Protocol):
    def explore(self) -> StopReason:
        """Make and measure candidates, until there is a reason to stop."""

    def best(self) -> Candidate | None:
        """None if nothing has beaten what the search began with. It may raise Withheld."""

    def prove(self, best: Candidate) -> Offer:
        """Test it on measurements that chose nothing. It may raise Withheld."""

    def settle(self, proposal: Proposal | None, why: str) -> None:
        """Note that the best candidate has been offered, or why it was withheld."""


def search(run: Run[Any], strategy: Strategy) -> tuple[StopReason, str]:
    """Why the search stopped, and what came of its best candidate, if it had one."""
    stopped = strategy.explore()
    try:
        if not (best := strategy.best()):
            return stopped, ""
        run.hold(best.commit)
        offer = strategy.prove(best)
    except Withheld as why:
        strategy.settle(None, str(why))
        return stopped, str(why)
    strategy.settle(run.propose(offer.proposal), "")
    return stopped, offer.summary
