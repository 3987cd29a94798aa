"""The part of `Supervisor` that starts, awaits and stops runs. Asking for work trusts the project."""

import time
from collections.abc import Callable, Sequence
from typing import Any, Literal

from jumar.core.engine.ipc import ARMED
from jumar.core.errors import JumarError
from jumar.core.store.messages import (
    Action,
    Control,
    Event,
    RerunChain,
    StartChain,
    StartRun,
)
from jumar.core.store.runs import ACTIVE, RunRecord, RunStatus
from jumar.core.supervisor.reader import Reader

OnEvent = Callable[[Event], None]


class Running(Reader):
    def serve(self, on_start: Callable[[], None] = lambda: None) -> None:
        """Be the project's engine, with its triggers on, until it is stopped."""
        self.trust()
        self.engine.serve(on_start)

    def start(self, name: str, input: str = "", **options: Any) -> RunRecord:
        """Queue a run, or join the one under way. `options` are keys of the workflow, for this run alone.

        A search that is under way takes new limits, and `input` as an idea.
        """
        live = self.store.runs.last(workflow=name, status=ACTIVE)  # it may have been given by flags
        self.config().workflow(name, (live.options if live else {}) | options)
        return self._start(StartRun(name, options, input))

    def wait(self, run_id: str, on_event: OnEvent | None = None, after: int | None = None) -> RunRecord:
        """Wait until a run has ended, or is held at a gate. `on_event` gets its events, and its steps'."""
        cursor = self.newest_event() if after is None else after
        for _ in self.engine.changes(every=0.5):
            run = self.store.runs.by_prefix(run_id)
            while on_event and (events := self.store.events.after(cursor)):
                cursor, chain = events[-1].id, self.store.chains.get(run.id)
                for event in events:
                    if event.data.get("run") in (run.id, *(chain.runs if chain else ())):
                        on_event(event)
            if not run.active or self.gate_holding(run):
                break
            self.engine.revive()
        return run

    def run(self, name: str, input: str = "", **options: Any) -> RunRecord:
        return self.wait(self.start(name, input, **options).id)

    def control(self, verb: Literal["pause", "resume", "stop"], target: str = "") -> None:
        """Pause, resume or stop a workflow, or everything. A stop may name a run, and waits for the end."""
        run = self.store.runs.get(target)
        if run and verb != "stop":
            target = run.workflow
        elif target and not run:
            self.known(target)
        active = self.store.runs.find(status=ACTIVE)
        ending = [each.id for each in active if target in ("", each.id, each.workflow, each.chain)]
        if verb == "stop" and not target and not ending and not self.engine.pid:
            self.engine.require_writable()
            return self.store.set_fact(ARMED, None)
        self.engine.ask(Control(verb, target))
        if verb == "stop":
            for id in ending:
                self.wait(id)
            pid = self.engine.pid
            while not target and pid and self.engine.pid == pid and not self.store.runs.count(status=ACTIVE):
                time.sleep(0.02)
        return None

    def start_chain(self, steps: Sequence[str], pass_output: bool = False) -> RunRecord:
        for step in steps:
            self.config().workflow(step)
        return self._start(StartChain(tuple(steps), pass_output))

    def rerun_chain(self, id: str, index: int | None = None) -> RunRecord:
        """Run a chain again from a step, or with no index go on from where it ended."""
        return self._start(RerunChain(id, index))

    def _start(self, action: Action) -> RunRecord:
        self.trust()
        return self.store.runs[self.engine.ask(action)]

    def _finished(self, run: RunRecord, on_event: OnEvent | None = None, after: int = 0) -> RunRecord:
        if (run := self.wait(run.id, on_event, after)).status != RunStatus.FINISHED:
            raise JumarError(run.error or f"Run {run.id} was stopped before its verdict, so nothing changed.")
        return run
