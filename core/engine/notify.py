"""Running the operator's `notify` command when a proposal arrives, or a run fails or stalls."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

import msgspec

from jumar.core.config.parser import Config
from jumar.core.errors import Stopped, StopReason
from jumar.core.run.services import Services
from jumar.core.store.facts import Key
from jumar.core.store.messages import Event
from jumar.core.store.runs import Wait
from jumar.core.workspace.processes import Command, run_process

TYPES = ("proposal.pending", "run.failed", "run.finished", "run.waiting")
CURSOR = Key("notified", int)  # the last event that was dealt with
TIMEOUT = 30


class Notifier:
    def __init__(self, services: Services, wake: Callable[[], None]) -> None:
        self.services, self.store, self.wake = services, services.store, wake
        self._pool = ThreadPoolExecutor(1)
        self._last: Future[None] | None = None
        saved = self.store.fact(CURSOR)
        self._cursor = self.store.events.newest_id() if saved is None else saved

    @property
    def busy(self) -> bool:
        return bool(self._last and not self._last.done())

    def deliver(self, config: Config) -> None:
        after, self._cursor = self._cursor, self.store.events.newest_id()
        for event in filter(_matters, self.store.events.of_types(TYPES, after, self._cursor)):
            command = config.workflows.get(event.data["workflow"], config.settings).notify
            self._last = self._pool.submit(self._send, command, event)
            self._last.add_done_callback(lambda _: self.wake())

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _send(self, command: str, event: Event) -> None:
        """It is the operator's own command, so it runs in their checkout, with their environment."""
        with suppress(Stopped):
            if command:
                fields = {"type": event.type, "time": event.time, **event.data}
                env = {f"JUMAR_EVENT_{key.upper()}": str(value) for key, value in fields.items() if value}
                line = msgspec.json.encode(fields).decode() + "\n"
                shell = Command.shell(command, env={**os.environ, **env}, stdin=line, timeout=TIMEOUT)
                root = str(self.services.project.root)
                outcome = run_process(shell.argv, shell, root, lambda *_: None, self.services.stop)
                self.store.report("notify", None if outcome.ok else f"`notify` failed: {outcome.tail(300)}")
            self.store.set_fact(CURSOR, event.id)


def _matters(event: Event) -> bool:
    if event.type == "run.finished":
        return event.data["stopped"] in (StopReason.STUCK, StopReason.BUDGET)
    return event.type != "run.waiting" or event.data.get("reason") in (Wait.LIMIT, Wait.OUTAGE)
