"""The engine: each tick brings the work in line with the store, the config and the clock."""

import math
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from jumar.core.engine import chains
from jumar.core.engine.due import queue_due
from jumar.core.engine.ipc import ARMED, EngineChannel, is_held
from jumar.core.engine.notify import Notifier
from jumar.core.engine.queue import Queue
from jumar.core.engine.requests import RequestHandler
from jumar.core.engine.revision_queue import RevisionQueue
from jumar.core.engine.triggers import Triggers
from jumar.core.engine.upgrade import Upgrade
from jumar.core.errors import JumarError, Stopped, StopReason
from jumar.core.gate import inbox
from jumar.core.run.run import explained
from jumar.core.run.services import Services
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.runs import ACTIVE
from jumar.core.store.store import Store
from jumar.core.text.units import has_passed
from jumar.core.workflows import SPECS
from jumar.core.workspace.paths import remove
from jumar.core.workspace.processes.trees import end_orphans
from jumar.core.workspace.project import Project

DUE_EVERY = 600  # seconds between looks for due work, where nothing prompts one
WATCH_EVERY = 120  # a judgement: seconds between looks at what waits to be merged
GATE_THREADS = 16  # a judgement: more slow approvals than an operator has under way at once
REST_AFTER = 30  # a judgement: idle seconds after which the worktrees and their processes are closed


class Engine:
    def __init__(
        self,
        project: Project,
        store: Store,
        wake: Callable[[], None] = lambda: None,
        receive: Callable[[], dict[str, dict[str, str]] | None] = lambda: None,
    ) -> None:
        self.project, self.store, self.wake, self.receive = project, store, wake, receive
        self.services = Services(project, store, SPECS)
        self.upgrade = Upgrade()
        self.queue = Queue(self.services, self._work_ended, self.upgrade.has_happened)
        self.triggers = Triggers(self.services, self.queue)
        self.notifier = Notifier(self.services, self.wake)
        self.services.gate.measurer = self.revisions = RevisionQueue(self.queue)
        self.requests = RequestHandler(self.queue, self.revisions, self.at_gate)
        self.armed = self.wanted = False
        # The gate works in threads of its own, since an approval may run a slow guard.
        self._gate = ThreadPoolExecutor(GATE_THREADS)
        self._gate_work: list[Future[None]] = []
        self._looked = -math.inf  # when it last looked for work that is due
        self._watched = -math.inf  # and at what waits to be merged
        self._worked = 0.0  # when it was last busy; 0 once it has closed the worktrees
        self._unsettled = False

    @property
    def busy(self) -> bool:
        return bool(self._unsettled or self.queue.working or self._gate_work or self.notifier.busy)

    def recover(self) -> None:
        """Clear what a dead engine left behind. Its runs resume at the next tick."""
        if self.store.runs.count(status=ACTIVE):
            end_orphans(self.project.trees)
        remove(str(self.project.trials))
        self.store.activities.remove()
        self.store.calls.end_running()
        self.at_gate(lambda: self.services.gate.recover(os.environ))
        self.store.event("engine.started", pid=os.getpid())

    def tick(self) -> float:
        """Do all that is due, and return the seconds until the next trigger is."""
        self._unsettled = False
        self._reap()
        woken = self._take_requests()
        trust, config, now = self.services.files.trust(), self.services.config(), self.store.now()
        self.armed = not self.requests.ending and bool(
            self.store.fact(ARMED) or is_held(EngineChannel(self.project).triggers_lock)
        )
        triggered = any(not t.after for spec in config.workflows.values() for t in spec.triggers)
        self.wanted = self.armed and trust.given and triggered
        wait = self.triggers.fire(config) if self.armed and trust.trusted else math.inf
        may_start = trust.trusted and not self.requests.ending
        if may_start and (woken or has_passed(DUE_EVERY, self._looked, now)):
            self._looked = now
            queue_due(self.services, self.queue)
        self._watch_published(now)
        self.revisions.tick(trusted=may_start)
        while self.queue.admit(self.at_gate) | chains.advance_all(self.queue) | self.queue.launch():
            pass
        if trust.trusted:
            self.notifier.deliver(config)
        self._rest_if_idle(now)
        return wait

    def at_gate(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
                self.store.report("gate", None)
            except Stopped:
                pass
            except Exception as error:
                self.store.report("gate", explained(error, self.project))

        self._gate_work.append(self._gate.submit(guarded))
        self._gate_work[-1].add_done_callback(lambda _: self._work_ended())

    def files_changed(self, paths: list[Path]) -> None:
        self.triggers.touched(paths)
        self.wake()

    def close(self) -> None:
        """Suspend the work under way. The next engine takes it up."""
        self.services.stop.set(StopReason.SHUTDOWN)
        self._gate.shutdown(cancel_futures=True)
        self.queue.join()
        self.notifier.close()
        self.services.close()
        with suppress(JumarError):
            self.store.event("engine.stopped")

    def _reap(self) -> None:
        for work in [work for work in self._gate_work if work.done()]:
            self._gate_work.remove(work)
            work.result()
        self.queue.reap()

    def _take_requests(self) -> bool:
        """Act on what the operator has asked, through a client or in a file. True if a client woke the engine."""
        waiting = self.store.requests.find(answer=None)
        envs = self.receive()  # after the look, as a client sends its environment before its request
        if envs is not None:
            self.wake()  # the client's request may have come after the look
        self.requests.handle(waiting, envs or {})
        gate = self.services.gate
        if len(self._gate_work) <= len(gate.busy) and inbox.unread(gate):
            self.at_gate(lambda: inbox.sync(gate, os.environ))
        return envs is not None

    def _watch_published(self, now: float) -> None:
        due = has_passed(WATCH_EVERY, self._watched, now)
        if due and self.store.proposals.count(status=ProposalStatus.PUBLISHED):
            self._watched = now
            self.at_gate(lambda: self.services.gate.watch(os.environ))

    def _rest_if_idle(self, now: float) -> None:
        if self.busy:
            self._worked = now
        elif self._worked and has_passed(REST_AFTER, self._worked, now):
            self._worked = 0
            self.services.worktrees.close()

    def _work_ended(self) -> None:
        self._looked, self._unsettled = -math.inf, True
        self.wake()
