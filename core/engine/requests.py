"""Answering what the clients ask."""

import os
from collections.abc import Callable
from functools import partial

from jumar.core.engine import chains, steering
from jumar.core.engine.builtin import BUILTIN, comparison
from jumar.core.engine.ipc import ARMED, ENDED
from jumar.core.engine.queue import Queue
from jumar.core.engine.revision_queue import RevisionQueue
from jumar.core.errors import InputError, JumarError, Stopped, StoreError
from jumar.core.gate import inbox
from jumar.core.gate.effects import Env
from jumar.core.run.run import explained
from jumar.core.store.judgings import RESCORE
from jumar.core.store.messages import (
    Control,
    Decide,
    EngineAnswer,
    EngineRequest,
    RerunChain,
    RunAction,
    SetLimits,
    StartChain,
    StartComparison,
    StartRun,
    Steer,
    SyncFiles,
    WithdrawRequest,
)
from jumar.core.store.pauses import EVERYTHING, PAUSED, STOPPED, pause_of, pauses, set_pause
from jumar.core.store.proposals import APPROVED, ProposalStatus
from jumar.core.store.runs import ACTIVE, RunRecord
from jumar.core.store.steering import STEERING, Verb

READ_INPUT = ("task", "draft", "optimize", "chain")  # the kinds that do
RESULTS = {
    "approve": APPROVED,
    "reject": (ProposalStatus.REJECTED,),
    "undo": (ProposalStatus.UNDONE,),
}


class RequestHandler:
    def __init__(
        self, queue: Queue, revisions: RevisionQueue, at_gate: Callable[[Callable[[], None]], None]
    ) -> None:
        self.queue, self.revisions, self.at_gate = queue, revisions, at_gate
        self.services, self.store = queue.services, queue.store
        self.ending = False  # the operator has stopped the whole project
        self._envs: dict[str, dict[str, str]] = {}  # by request
        self._taken: set[str] = set()  # requests that are with the gate

    def handle(self, waiting: list[EngineRequest], envs: dict[str, dict[str, str]]) -> None:
        self._envs |= envs
        self._taken &= {request.id for request in waiting}
        for request in (each for each in waiting if each.id not in self._taken):
            env, action = self._envs.pop(request.id, os.environ), request.action
            if isinstance(action, Decide | SyncFiles):
                self._taken.add(request.id)
                self.at_gate(partial(self._answer, request, partial(self._decide, request, env)))
            else:
                with self.store.write():
                    self._answer(request, partial(self._steer, action, env))

    def _answer(self, request: EngineRequest, act: Callable[[], str]) -> None:
        try:
            answer = EngineAnswer(act())
        except (StoreError, Stopped):
            raise  # left unanswered, for the next engine
        except Exception as error:
            code = error.exit_code if isinstance(error, JumarError) else 1
            answer = EngineAnswer(error=explained(error, self.services.project), exit_code=code)
        self.store.requests.change(request.id, answer=answer)

    def _decide(self, request: EngineRequest, env: Env) -> str:
        gate, action = self.services.gate, request.action
        gate.recover(env)
        if not isinstance(action, Decide):
            inbox.sync(gate, env)
            gate.watch(env)
            return ""
        inbox.sync_before_decision(gate, env, action.id)  # an edit of the file makes it another proposal
        proposal = gate.settled(action.id)
        if proposal.status in RESULTS.get(action.verb, ()) and (proposal.decided or 0) >= request.time:
            return proposal.id  # done since it was asked: by a tick, or by an engine that then died
        match action.verb:
            case "approve":
                gate.approve(proposal.id, env, action.to)
            case "reject" if not action.commits:
                gate.reject(proposal.id, action.text, env)
            case "undo":
                gate.undo(proposal.id, env)
            case "edit":
                return gate.edit(proposal.id, action.text).id
            case _:
                return self.revisions.ask(action, request.id, env)
        return proposal.id

    def _steer(self, action: RunAction, env: Env) -> str:
        with self.store.write():  # a savepoint, so a request that is refused changes nothing
            match action:
                case Control():
                    self._control(action)
                    return ""
                case WithdrawRequest():
                    return steering.withdraw(self.store, action.id)
                case SetLimits(run_id, options):
                    steering.change_options(self.services, self.store.runs[run_id], options)
                    return run_id
                case Steer():
                    id = steering.enqueue(self.services, action).id
                    self.queue.add_for_requests(action.workflow, env)
                case StartRun():
                    id = self._start(action, env).id
                case StartComparison(name, a, b):
                    comparison.comparer(self.services.config(), name, steering.spec_of(self.services, name))
                    event = {"workflow": name, "a": a, "b": b}
                    id = self.queue.add(comparison.KIND, "operator", kind=comparison.KIND, event=event).id
                case StartChain():
                    id = chains.create(self.queue, action.steps, action.pass_output).id
                case RerunChain():
                    id = chains.rerun(self.queue, action.id, action.index)
        self.ending = False
        for run in self.store.runs.find(status=ACTIVE):
            if id in (run.id, run.chain):
                self.queue.envs[run.id] = env
        return id

    def _start(self, action: StartRun, env: Env) -> RunRecord:
        """A run that is under way or was cut off is joined, and takes the options. A search takes input as an idea."""
        store, name = self.store, action.workflow
        if pause_of(store, name) == PAUSED:
            raise JumarError(f"{name} is paused: `jumar resume` lets it run.")
        set_pause(store, name, None)
        for run in store.runs.find(status=ACTIVE, workflow=name, stopped=""):
            same_table = "kind" not in action.options or steering.same_table(action.options, run.options)
            same_input = action.input in ("", store.runs.input(run.id))
            same_rescore = action.event.get(RESCORE) == run.event.get(RESCORE)
            joinable = run.trigger != STEERING and run.kind not in BUILTIN
            if joinable and same_table and same_rescore and (same_input or run.kind == steering.SEARCH):
                steering.change_options(self.services, run, action.options)
                if not same_input:
                    steering.enqueue(self.services, Steer(Verb.IDEA, name, action.input))
                return run
        own = {key: value for key, value in (("kind", action.kind), ("event", action.event)) if value}
        run = self.queue.add(name, "operator", action.input, options=action.options, **own)
        if action.input and run.kind not in READ_INPUT:
            raise InputError(f"A workflow of kind {run.kind} reads no input: a directive reaches its agents.")
        if action.input and run.kind == steering.SEARCH:
            steering.require_heard(
                self.services, self.services.config().workflow(name, run.options), action.input
            )
        self.queue.preflight(run, env)
        return run

    def _control(self, action: Control) -> None:
        store, target = self.store, action.target
        store.event(f"control.{action.verb}", target=target)
        if action.verb == "pause":
            set_pause(store, target, PAUSED)
        elif action.verb == "resume":
            if target and EVERYTHING in pauses(store):
                raise JumarError("The whole project is paused: `jumar resume`, with no name, lets it go on.")
            for name in [target] if target else pauses(store):
                set_pause(store, name, None)
        else:
            self._stop(target)

    def _stop(self, target: str) -> None:
        store, stopped = self.store, set()
        for run in store.runs.find(status=ACTIVE):  # oldest first, so a chain comes before its step
            if target in ("", run.id, run.workflow) or run.chain in stopped:
                stopped.add(run.id)
                self.queue.stop(run)
        spec = self.services.config().workflows.get(target)
        if spec and spec.triggers:
            set_pause(store, target, STOPPED)
        if not target:
            store.set_fact(ARMED, None)
            store.set_fact(ENDED, store.now())
            self.ending = True
