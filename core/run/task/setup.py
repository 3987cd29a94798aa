"""What a task's run is given: its agent, prompt, program, state and panel."""

import os
import posixpath
from collections.abc import Collection
from pathlib import Path
from typing import Any

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.interchange.routing import parse_routing
from jumar.core.program.parser import load_program
from jumar.core.run.context import Context
from jumar.core.run.run import Run
from jumar.core.run.task.panel import members
from jumar.core.run.task.spec import TaskSpec
from jumar.core.store.facts import STATE
from jumar.core.text import SMALL, normalized, read_text

ROUTED = """{}

End your reply with a line `Read: FILE, FILE` that lists the instruction files you read, a line
`Friction: FILE: what was wrong` for each one that was wrong, stale or costly, and a line
`Deviation: what and why` for each time that you departed from them."""


class Task(Struct, frozen=True):
    """All that shapes a task's work, apart from its settings, the directives and its input."""

    name: str
    commit: str  # of the files on disk
    agent: str = ""
    template: str = ""
    program: str = ""
    state: str = ""  # the run whose state it starts from
    panel: tuple[str, ...] = ()  # the prompts of its members
    tracks: tuple[tuple[float, str], ...] = ()  # the weight and the champion's instructions of each


def task_of(
    run: Run[Any], name: str, commit: str = "", edited: Collection[str] = (), *, own: bool = False
) -> Task:
    """Return the task as it would run now, if `commit` were the operator's last.

    A run reads its instructions from the checkout. Those in `edited` are read from the commit instead.
    If it is the run's `own` task, it has that run's options, and its track comes with its ticket.
    """
    spec, root, commit = run.spec if own else spec_of(run, name), run.project.root, commit or run.head
    found = {path: run.git.read(commit, posixpath.normpath(run.project.prefix + path)) for path in edited}
    texts = {_real(root / path): normalized(text) for path, text in found.items() if text is not None}

    def read(path: str) -> str:
        file = _real(root / path)
        return texts[file] if file in texts else read_text(root / path, SMALL)

    program = (run.program() if own else run.program_of(spec)) if spec.agent else None
    if program and texts.keys() & set(program.sources):
        program = load_program(program.sources[-1], texts)
    tracks = parse_routing(read(spec.routing), spec.routing).tracks if spec.routing and not own else {}
    return Task(
        name,
        commit,
        agent_of(run, name, spec),
        read(spec.prompt_file) if spec.prompt_file else spec.prompt,
        program.text if program else "",
        (run.recall(STATE, name) or "") if spec.state else "",
        members(run, spec.panel) if spec.panel and spec.agent else (),
        tuple((each.weight, ROUTED.format(read(each.champion).rstrip())) for each in tracks.values()),
    )


def template_of(context: Context, spec: TaskSpec) -> str:
    """Return a task's prompt as it is in the checkout, before it is filled in."""
    return read_text(context.project.root / spec.prompt_file, SMALL) if spec.prompt_file else spec.prompt


def spec_of(context: Context, name: str) -> TaskSpec:
    if not isinstance(spec := context.config().workflow(name), TaskSpec):
        raise InputError(f"{name} is not a task, so it cannot be tried on an input: name a task.")
    return spec


def agent_of(context: Context, name: str, spec: TaskSpec) -> str:
    return context.profiles().get(name, spec.agent) if spec.agent else ""


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
