"""Answering what the clients ask."""

import os
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from jumar.core.engine import chains
from jumar.core.engine.ipc import ARMED, ENDED
from jumar.core.errors import JumarError, Stopped, StoreError
from jumar.core.gate import inbox
from jumar.core.store.messages import (
    Control,
    Decide,
    EngineAnswer,
    EngineRequest,
    RerunChain,
    StartChain,
    StartRun,
    SyncFiles,
)
from jumar.core.store.pauses import EVERYTHING, PAUSED, STOPPED, pause_of, pauses, set_pause
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.runs import ACTIVE, RunRecord

if TYPE_CHECKING:
    from jumar.core.engine.engine import Engine

Env = Mapping[str, str]
RESULTS = {
    "approve": ProposalStatus.APPLIED,
    "reject": ProposalStatus.REJECTED,
    "undo": ProposalStatus.UNDONE,
}


def handle(engine: "Engine", request: EngineRequest) -> None:
    if request.id in engine.taken:
        return
    env, action = engine.envs.pop(request.id, os.environ), request.action
    if isinstance(action, Decide | SyncFiles):
        engine.taken.add(request.id)
        engine.at_gate(partial(_answer, engine, request, partial(_decide, engine, request, env)))
        return
    with engine.store.write():
        _answer(engine, request, partial(_steer, engine, action, env))


def _answer(engine: "Engine", request: EngineRequest, act: Callable[[], str]) -> None:
    try:
        answer = EngineAnswer(act())
    except (StoreError, Stopped):
        raise  # left unanswered, for the next engine
    except JumarError as error:
        answer = EngineAnswer(error=str(error), exit_code=error.exit_code)
    except Exception as error:
        traceback.print_exc()
        answer = EngineAnswer(error=f"jumar itself failed: {error!r}", exit_code=1)
    engine.store.requests.change(request.id, answer=answer)


def _decide(engine: "Engine", request: EngineRequest, env: Env) -> str:
    gate, action = engine.services.gate, request.action
    gate.recover(env)
    inbox.sync(gate, env)  # an edit of the file comes first: it makes the proposal another one
    if not isinstance(action, Decide):
        return ""
    proposal = engine.store.proposals[action.id]
    if proposal.status == RESULTS.get(action.verb) and (proposal.decided or 0) >= request.time:
        return proposal.id  # done since it was asked: by an engine that died before it could say so
    match action.verb:
        case "approve":
            gate.approve(proposal.id, env)
        case "reject":
            gate.reject(proposal.id, action.text)
        case "undo":
            gate.undo(proposal.id, env)
        case "edit":
            return gate.edit(proposal.id, action.text).id
    return proposal.id


def _steer(engine: "Engine", action: StartRun | Control | StartChain | RerunChain, env: Env) -> str:
    match action:
        case Control():
            _control(engine, action)
            return ""
        case StartRun():
            id = _start(engine, action).id
        case StartChain():
            id = chains.create(engine.queue, action.steps, action.pass_output).id
        case RerunChain():
            id = chains.rerun(engine.queue, action.id, action.index)
    engine.ending = False
    for run in engine.store.runs.find(status=ACTIVE):
        if id in (run.id, run.chain):
            engine.queue.envs[run.id] = env
    return id


def _start(engine: "Engine", action: StartRun) -> RunRecord:
    """A run that is under way or was cut off is joined, unless it was asked for something else."""
    store, name = engine.store, action.workflow
    if pause_of(store, name) == PAUSED:
        raise JumarError(f"{name} is paused: `jumar resume` lets it run.")
    set_pause(store, name, None)
    for run in store.runs.find(status=ACTIVE, workflow=name, stopped=""):
        same_options = "kind" not in action.options or action.options == run.options
        if same_options and action.input in ("", store.runs.input(run.id)):
            return run
    own = {"kind": action.kind} if action.kind else {}
    return engine.queue.add(name, "operator", action.input, options=action.options, **own)


def _control(engine: "Engine", action: Control) -> None:
    store, target = engine.store, action.target
    store.event(f"control.{action.verb}", target=target)
    if action.verb == "pause":
        set_pause(store, target, PAUSED)
    elif action.verb == "resume":
        if target and EVERYTHING in pauses(store):
            raise JumarError("The whole project is paused: `jumar resume`, with no name, lets it go on.")
        for name in [target] if target else pauses(store):
            set_pause(store, name, None)
    else:
        _stop(engine, target)


def _stop(engine: "Engine", target: str) -> None:
    store, doomed = engine.store, set()
    for run in store.runs.find(status=ACTIVE):  # oldest first, so a chain comes before its step
        if target in ("", run.id, run.workflow) or run.chain in doomed:
            doomed.add(run.id)
            engine.queue.stop(run)
    spec = engine.services.files.config().workflows.get(target)
    if spec and spec.triggers:
        set_pause(store, target, STOPPED)
    if not target:
        store.set_fact(ARMED, None)
        store.set_fact(ENDED, store.now())
        engine.ending = True
