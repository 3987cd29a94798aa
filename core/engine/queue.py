"""Runs, from being asked for to being finished."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from typing import Any

from jumar.core.config.specs import ChainSpec, WorkflowSpec
from jumar.core.engine import permits, steering
from jumar.core.engine.builtin import BUILTIN
from jumar.core.engine.file_input import newest_input, trigger_of
from jumar.core.engine.remeasuring import run_workflow
from jumar.core.errors import InputError, JumarError, Stopped, StopReason, TimedOut
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result, Run, explained
from jumar.core.run.services import Services, out_of_space
from jumar.core.store.pauses import PAUSED, pause_of
from jumar.core.store.proposals import ProposalStatus, StartPermit
from jumar.core.store.runs import ACTIVE, CUT_OFF, Chain, FlagKind, RunRecord, RunStatus
from jumar.core.store.steering import STEERING
from jumar.core.store.table import new_id
from jumar.core.text import one_line
from jumar.core.text.units import has_passed
from jumar.core.workflows import kind_of
from jumar.core.workspace.processes import Stop

ASKED = ("operator", "chain", STEERING)  # the triggers whose runs are never coalesced
NO_WORKFLOW = "for its workflow to be back in jumar.toml, or for `jumar stop`"
FAILURES_BEFORE_BACKOFF, FIRST_BACKOFF, LONGEST_BACKOFF = 3, 60, 6 * 3600  # judgements


class Queue:
    def __init__(self, services: Services, on_end: Callable[[], None], upgraded: Callable[[], bool]) -> None:
        self.services, self.store, self.on_end = services, services.store, on_end
        self.envs: dict[str, Mapping[str, str]] = {}  # of those who asked, by run
        self.working: dict[str, tuple[threading.Thread, Stop]] = {}
        self.upgraded = upgraded
        self.suspended: set[str] = set()  # runs that this engine leaves to the next
        self._ended: list[str] = []
        self._offering: dict[str, str] = {}  # by run: the permit that is being replaced, if any
        self._fatal: Exception | None = None

    def add(self, name: str, trigger: str, input: str = "", **fields: Any) -> RunRecord:
        """Queue a run. With a `kind` it is one of jumar's own, and needs no workflow."""
        spec = None if "kind" in fields else self.services.config().workflow(name, fields.get("options"))
        if spec:
            gated = {"status": RunStatus.WAITING, "note": permits.WAITS} if spec.approval else {}
            fields |= {"kind": spec.kind, **gated}
        if spec and trigger == "operator":
            if not input and (found := newest_input(self.services.project.root, name, spec)):
                input, fields = found.text, fields | {"event": found.event, "flags": found.flags}
            self.store.report(trigger_of(name), None)
        record = RunRecord(id=new_id("r"), workflow=name, trigger=trigger, created=self.store.now(), **fields)
        with self.store.write():
            self.store.runs.add(record)
            self.store.runs.save(record.id, "input", input)
            if isinstance(spec, ChainSpec):
                self.store.chains.add(Chain(id=record.id, steps=spec.steps, pass_output=spec.pass_output))
            self.tell(record, "queued", trigger=trigger)
        return record

    def add_for_requests(self, name: str, env: Mapping[str, str]) -> None:
        """Queue a run that makes no attempts of its own, if a drop or a retest would otherwise be left waiting."""
        if steering.needs_run(self.store, name):
            options = steering.options_of(self.services, name)
            self.envs[self.add(name, STEERING, kind=steering.SEARCH, options=options).id] = env

    def preflight(self, record: RunRecord, env: Mapping[str, str]) -> None:
        """Fail a new run at once if it could not begin, so that even a caller who does not wait is told."""
        # After an upgrade, this engine would import the code of another version.
        if record.kind == steering.SEARCH and not self.upgraded():
            kind, spec = self._workflow(record)
            with closing((run := Run(self.services, record, spec, env, self.services.stop)).trace):
                try:
                    kind.preflight(run)
                except JumarError as error:
                    self.finish(record, Result(stopped=StopReason.ERROR, error=str(error)))

    def unstarted(self, name: str) -> RunRecord | None:
        """A triggered run that has yet to start, and so can stand for the next trigger too."""
        runs = self.store.runs.find(status=ACTIVE, workflow=name, started=None)
        return next((run for run in runs if run.trigger not in ASKED and run.kind not in BUILTIN), None)

    def resting_until(self, name: str) -> float:
        """Until when a workflow's triggers are silent: for ever if it is held, a while if it keeps failing."""
        if pause_of(self.store, name):
            return float("inf")
        ended = [run for run in self.store.runs.find(workflow=name, newest=True, limit=16) if not run.active]
        failures = next((n for n, run in enumerate(ended) if run.status != RunStatus.FAILED), len(ended))
        if failures < FAILURES_BEFORE_BACKOFF:
            return 0
        pause = min(FIRST_BACKOFF * 2 ** (failures - FAILURES_BEFORE_BACKOFF), LONGEST_BACKOFF)
        since = ended[0].finished or 0
        return 0 if has_passed(pause, since, self.store.now()) else float(since + pause)

    def admit(self, at_gate: Callable[[Callable[[], None]], None]) -> bool:
        """Offer each start that needs approval, and act on what the operator decided. True if a run moved."""
        moved = False
        for start in self.store.proposals.start_permits():
            if isinstance(start.effect, StartPermit) and not self.store.runs[start.effect.run_id].active:
                self.services.gate.mark(start, ProposalStatus.REJECTED, "Its run was stopped.")
                at_gate(self.services.gate.mirror.flush)
        for record in self.store.runs.find(status=RunStatus.WAITING, started=None):
            proposal = self.store.proposals.last(run_id=record.id)
            if self.store.runs[record.id] != record:
                continue  # an import has just brought another clone's decision
            rejected = proposal and proposal.status == ProposalStatus.REJECTED
            if not proposal or (not rejected and permits.is_outdated(self.services, record, proposal)):
                if self._offering.get(record.id) != (last := proposal.id if proposal else ""):
                    self._offering[record.id] = last
                    at_gate(partial(self._offer_start, record))
            elif proposal.status == ProposalStatus.APPLIED:
                self.store.runs.change(record.id, status=RunStatus.QUEUED, note="", proposal=None)
                moved = True
            elif proposal.status != ProposalStatus.PENDING:
                self.finish(record, Result(stopped=StopReason.REJECTED))
                moved = True
        return moved

    def launch(self) -> bool:
        """Start what may start, and resume what a dead engine was running. True if that left more to do."""
        trusted = self.services.files.trust().trusted
        records = [
            run
            for run in self.store.runs.find(status=ACTIVE)
            if run.id not in self.suspended
            if run.started or (run.status == RunStatus.QUEUED and (trusted or run.trigger in ASKED))
        ]
        running = Counter(run.workflow for run in records if run.started)
        began = False
        for record in records:
            paused = pause_of(self.store, record.workflow) == PAUSED and not record.stopped
            if record.id in self.working or paused or (record.kind == "chain" and record.started):
                continue
            if record.started and not record.stopped and self._lacks_workflow(record):
                if record.note != NO_WORKFLOW:
                    self.store.runs.change(record.id, status=RunStatus.WAITING, note=NO_WORKFLOW)
                continue
            if not record.started:
                if running[record.workflow] >= self._limit(record):
                    continue
                if permits.is_outdated(self.services, record, self.store.proposals.last(run_id=record.id)):
                    self.store.runs.change(record.id, status=RunStatus.WAITING, note=permits.WAITS)
                    began = True
                    continue
                running[record.workflow] += 1
            self._start(record)
            began |= record.kind == "chain"
        return began

    def stop(self, record: RunRecord) -> None:
        idle = record.id not in self.working and self._lacks_workflow(record)
        if not record.started or record.kind == "chain" or idle:
            self.finish(record, Result(stopped=StopReason.OPERATOR))
            return
        self.store.runs.change(record.id, stopped=StopReason.OPERATOR)
        if record.id in self.working:
            self.working[record.id][1].set(StopReason.OPERATOR)

    def finish(self, record: RunRecord, result: Result) -> None:
        """End a run and queue what comes after it, in one transaction."""
        halted = result.stopped in (StopReason.OPERATOR, StopReason.REJECTED)
        status = RunStatus.FAILED if result.error else RunStatus.STOPPED if halted else RunStatus.FINISHED
        fields = {"summary": result.summary} if result.summary else {}
        with self.store.write():
            self.store.runs.change(
                record.id,
                status=status,
                finished=self.store.now(),
                note="",
                error=result.error,
                stopped=result.stopped,
                **fields,
            )
            self.store.runs.save(record.id, "output", result.output)
            self.store.runs.forget_steps(record.id)
            self.tell(record, status, stopped=result.stopped, text=one_line(result.error, 500))
            if not halted and record.kind not in BUILTIN:  # a workflow may have the same name
                self._fire_after(record, status, result.output)
            if record.kind == steering.SEARCH:
                steering.settle_attempts(self.store, record)
                steering.refuse_leftovers(self.store, self.store.runs[record.id])
                self.add_for_requests(record.workflow, self.envs.get(record.id, os.environ))
        self.envs.pop(record.id, None)
        self._offering.pop(record.id, None)

    def tell(self, record: RunRecord, what: str, **data: Any) -> None:
        self.store.event(f"run.{what}", run=record.id, workflow=record.workflow, **data)

    def reap(self) -> None:
        while self._ended:
            self.working.pop(self._ended.pop())[0].join()
        if self._fatal:
            raise JumarError(f"The engine cannot go on, and its runs will resume when it can: {self._fatal}")

    def join(self) -> None:
        for thread, _ in self.working.values():
            thread.join()

    def _fire_after(self, record: RunRecord, status: RunStatus, output: str) -> None:
        when = ("any", "success" if status == RunStatus.FINISHED else "failure")
        event = {"workflow": record.workflow, "run_id": record.id, "status": str(status)}
        withheld = {grant.owner for grant in self.services.files.trust().withheld if grant.key == "on"}
        for name, spec in self.services.config().workflows.items():
            fires = any(
                trigger.after == record.workflow and trigger.when in when for trigger in spec.triggers
            )
            if not fires or f"workflows.{name}" in withheld or self.resting_until(name) > self.store.now():
                continue
            if not (waiting := self.unstarted(name)) or waiting.trigger != "after":
                self.add(name, "after", output, event=event)
            elif not spec.approval:
                self.store.runs.change(waiting.id, event=event)
                self.store.runs.save(waiting.id, "input", output)

    def _offer_start(self, record: RunRecord) -> None:
        self.services.gate.submit(permits.permit_for(self.store, self.services.config(), record))

    def _lacks_workflow(self, record: RunRecord) -> bool:
        """The checkout may be on another branch for a while, and a run that fails cannot be resumed."""
        own = record.kind in BUILTIN or "kind" in record.options
        return not own and record.workflow not in self.services.config().workflows

    def _limit(self, record: RunRecord) -> int:
        spec = self.services.config().workflows.get(record.workflow)
        return spec.max_concurrent if spec and spec.kind in ("task", "chain") else 1

    def _start(self, record: RunRecord) -> None:
        with self.store.write():
            started = record.started or self.store.now()
            self.store.runs.change(record.id, status=RunStatus.RUNNING, started=started, note="")
            if record.started:
                self.store.flag(record.id, CUT_OFF, FlagKind.CUT_OFF)
            self.tell(record, "resumed" if record.started else "started")
        if record.kind != "chain":
            stop = self.services.stop.child()
            if record.stopped:
                stop.set(record.stopped)
            thread = threading.Thread(
                target=self._work, args=(self.store.runs[record.id], stop), name=record.id
            )
            self.working[record.id] = thread, stop
            thread.start()

    def _work(self, record: RunRecord, stop: Stop) -> None:
        try:
            if result := self._execute(record, stop):
                self.finish(record, result)
        except Exception as error:
            self._fatal = error
        finally:
            self._ended.append(record.id)
            self.on_end()

    def _execute(self, record: RunRecord, stop: Stop) -> Result | None:
        """None if the run is only suspended."""
        try:
            kind, spec = self._workflow(record)
            run = Run(self.services, record, spec, self.envs.get(record.id, os.environ), stop, kind.tables)
            with closing(run.trace):
                return run_workflow(self.services, kind, run)
        except Stopped as halt:
            if halt.why == StopReason.SHUTDOWN and self.services.stop.is_set:
                return None
            return Result(stopped=halt.why, error="" if halt.why == StopReason.OPERATOR else str(halt))
        except Exception as error:
            if out_of_space(self.services.project, error):
                raise
            if isinstance(error, TimedOut):
                self.store.flag(record.id, "It ran out of time.", FlagKind.TIMED_OUT)
            said = explained(error, self.services.project)
            if not isinstance(error, JumarError | OSError) and self.upgraded():
                self.suspended.add(record.id)  # it met the code of two versions
                return None
            return Result(stopped=StopReason.ERROR, error=said)

    def _workflow(self, record: RunRecord) -> tuple[Kind, WorkflowSpec]:
        if record.kind in BUILTIN:
            return BUILTIN[record.kind](self.services, record)
        spec = self.services.config().workflow(record.workflow, record.options)
        if spec.kind != record.kind and "kind" not in record.options:
            raise InputError(f"{record.workflow} is no longer of kind {record.kind}: run it again.")
        return kind_of(record.kind), spec
