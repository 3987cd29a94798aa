"""What approving a proposal does. Each kind of effect applies, recovers and undoes itself."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, Protocol, TypeVar, cast

from jumar.core.config.parser import Config
from jumar.core.errors import JumarError
from jumar.core.gate.mirror import Mirror
from jumar.core.store.landings import Destination
from jumar.core.store.proposals import Intent, Issue, Patch, Proposal
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.store.store import Store
from jumar.core.workspace.project import Project

E = TypeVar("E")
Env = Mapping[str, str]


class GateServices(Protocol):
    """What the gate needs from the layer above it."""

    project: Project
    store: Store

    def config(self) -> Config: ...

    def was_trusted(self) -> bool: ...

    def destination(self, proposal: Proposal) -> Destination: ...

    def has_passed(self, proposal: Proposal, commit: str) -> bool: ...

    def require_check(self, proposal: Proposal, commit: str, env: Env) -> None: ...


class Measurer(Protocol):
    """What has proposals measured afresh, outside the gate."""

    def covers(self, proposal: Proposal) -> bool: ...

    def is_stale(self, proposal: Proposal) -> bool: ...

    def needs_base(self, proposal: Proposal) -> bool: ...

    def replacing(self, proposal: Proposal) -> str: ...

    def defer(self, proposal: Proposal, env: Env, to: Destination) -> str: ...


class GateState:
    """The statuses of proposals, and the lock under which they change."""

    def __init__(self, services: GateServices) -> None:
        self.services, self.project, self.store = services, services.project, services.store
        self.mirror = Mirror(self.project, self.store)
        self.measurer: Measurer | None = None
        self.lock = threading.Condition()
        self.busy: dict[str, str] = {}  # the file of each proposal whose effect works outside the lock, by id

    @contextmanager
    def unlocked(self, proposal: Proposal) -> Iterator[None]:
        """Release the lock for a slow step. Meanwhile nothing changes this proposal, and all else goes on."""
        self.busy[proposal.id] = proposal.file
        self.lock.release()
        try:
            yield
        finally:
            self.lock.acquire()
            del self.busy[proposal.id]
            self.lock.notify_all()

    def mark(self, proposal: Proposal, status: Status, reason: str = "", **fields: Any) -> None:
        with self.store.write(durable=status in (Status.APPLIED, Status.PUBLISHED, Status.UNDONE)):
            changes = {"status": status, "reason": reason, "decided": self.store.now(), **fields}
            self.store.proposals.change(proposal.id, intent=None, mirrored=False, **changes)
            self.tell(proposal, status, reason or proposal.reason)

    def explain(self, proposal: Proposal, reason: str, **fields: Any) -> None:
        """Say, in the queue and in its file, why a proposal keeps its status."""
        self.store.proposals.change(proposal.id, reason=reason, mirrored=False, **fields)

    def tell(self, proposal: Proposal, status: Status, reason: str) -> None:
        details = {"workflow": proposal.workflow, "title": proposal.title, "reason": reason}
        self.store.event(f"proposal.{status}", proposal=proposal.id, run=proposal.run_id, **details)


class Effect(Generic[E]):
    """The effect of one proposal. This plain one only records the approval, which is all that a start needs.

    An effect that acts outside the store records its intent first, and marks the proposal last.
    """

    def __init__(self, gate: GateState, proposal: Proposal, env: Env) -> None:
        self.gate, self.store, self.proposal, self.env = gate, gate.store, proposal, env
        self.what = cast(E, proposal.effect)

    def examine(self, diff: str) -> tuple[Proposal, str]:
        """The proposal as it is to be stored, and the text that the operator is shown as its diff."""
        return self.proposal, diff

    def apply(self) -> None:
        self.gate.mark(self.proposal, Status.APPLIED)

    def recover(self, intent: Intent) -> None:
        """Finish, or drop, what was cut off after its intent was recorded."""
        self.apply()

    def undo(self) -> None:
        raise JumarError(f"{self.proposal.id} changed no file, so there is nothing to undo.")

    def edited(self, diff: str) -> Patch:
        raise JumarError(f"{self.proposal.id} has no diff to edit.")

    def reverse(self, title: str) -> Patch | None:
        """The effect that would take this one back, if there is one."""
        return None

    def is_in(self, commit: str) -> bool:
        """Whether a commit has these changes already, as after a merged pull request."""
        return False

    def intend(self, intent: Intent | None) -> None:
        with self.store.write(durable=True):
            self.store.proposals.change(self.proposal.id, intent=intent)


class IssueEffect(Effect[Issue]):
    """It recovers by applying itself again, since filing first looks for the same issue."""

    def examine(self, diff: str) -> tuple[Proposal, str]:
        return self.proposal, f"{self.what.title}\n\n{self.what.body}"

    def apply(self) -> None:
        from jumar.core.gate.issues import file_issue  # its HTTP client is slow to import

        self.intend(Intent(Status.APPLIED))
        try:
            with self.gate.unlocked(self.proposal):
                filed = file_issue(self.what, self.env)
        except JumarError as error:
            self.gate.mark(self.proposal, Status.FAILED, str(error))
            raise
        self.gate.mark(self.proposal, Status.APPLIED, filed.note, url=filed.url)
