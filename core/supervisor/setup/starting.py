"""Adding workflows to a project. Whatever its files already hold is left as it is."""

import json
import os
import shutil
import textwrap
import tomllib
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from msgspec import Struct

from jumar.core.agents import connect, installed
from jumar.core.config.appending import appended, saved, workflow_text
from jumar.core.config.parser import FILE, nearest
from jumar.core.errors import InputError
from jumar.core.store.locks import locked
from jumar.core.store.messages import StartRun
from jumar.core.store.runs import RunRecord
from jumar.core.supervisor.connection import Connection
from jumar.core.supervisor.setup.instructions import instruction_file, prepare
from jumar.core.supervisor.setup.metrics import Ready, ready_metrics
from jumar.core.supervisor.setup.survey import Survey
from jumar.core.text import one_line, write_text
from jumar.core.workflows import SPECS

TEMPLATES = Path(__file__).parents[1] / "templates"
ALIASES = {"evaluate": "program", "drift": "program"}
NO_AGENT = (
    "No agent was found: install Claude Code, Codex, Gemini CLI or opencode, "
    f"or describe a model server or a command under [agents] in {FILE}."
)


class Suggestions(Struct, frozen=True):
    agents: list[str]  # the likeliest first
    metrics: list[Ready]


class Added(Struct, frozen=True):
    workflows: list[str] = []
    files: list[str] = []  # that were made or added to
    notes: list[str] = []


def suggest(jumar: Connection) -> Suggestions:
    """The agents at hand, and the ready metrics that can run here and are not in the config yet."""
    taken = jumar.config().workflows
    metrics = ready_metrics(Survey(jumar.project))
    return Suggestions(
        agents_at_hand(jumar), [each for each in metrics if not each.needs and each.name not in taken]
    )


def create_workflow(jumar: Connection, name: str, table: Mapping[str, Any]) -> None:
    """Add a workflow to jumar.toml, without its empty values. After an InputError nothing has changed."""
    _append(jumar, workflow_text(name, {k: v for k, v in table.items() if v not in (None, "", [], ())}))


def create_config(jumar: Connection, agent: str = "") -> Added:
    """A first jumar.toml, with every ready metric that fits. Those that cannot run yet are commented out."""
    if (jumar.root / FILE).exists():
        notes = [f"`jumar init --metric {each.name}` adds: {each.title}." for each in suggest(jumar).metrics]
        return Added(notes=[f"{jumar.root / FILE} is there already, and is left as it is.", *notes])
    agent, metrics = _chosen(jumar, agent), ready_metrics(Survey(jumar.project))
    parts = [(TEMPLATES / "head.toml").read_text("utf-8")]
    notes = [] if agent else [NO_AGENT]
    for each in metrics:
        text = workflow_text(each.name, each.table | {"agent": agent or "claude"})
        if lacks := each.needs or ("" if agent else "an agent"):
            text = f"# Install {lacks}, then remove the marks below.\n" + textwrap.indent(text, "# ")
            notes.append(f"`{each.name}` is commented out until you install {lacks}.")
        parts.append(f"# {one_line(each.title)}.\n{text}")
    if not agent or all(each.needs for each in metrics):
        parts.append(_filled(TEMPLATES / "plain.toml", agent=agent or "claude"))
    return Added(_append(jumar, "\n".join(parts)), [FILE], notes)


def add_metric(jumar: Connection, name: str, agent: str = "", command: str = "") -> Added:
    """Add one ready metric. `command` is what the metric `time` times."""
    metrics = {each.name: each for each in ready_metrics(Survey(jumar.project), command)}
    if name not in metrics:
        others = f"choose from {', '.join(metrics)}" if metrics else "only files that are in git count"
        hint = "name a command to time with --command" if name == "time" and not command else others
        raise InputError(f"No ready metric {name!r} fits this project: {hint}.")
    ready, agent = metrics[name], _chosen(jumar, agent)
    text = f"# {one_line(ready.title)}.\n{workflow_text(name, ready.table | {'agent': agent or 'claude'})}"
    notes = [f"Install {ready.needs} before you run it."] if ready.needs else []
    if not agent:
        notes.append(NO_AGENT)
    return Added(_append(jumar, text), [FILE], notes)


def add_template(jumar: Connection, kind: str, agent: str = "") -> Added:
    """Add a working example of a kind of workflow, and those of its files that the project lacks."""
    jumar.engine.require_writable()
    kinds = sorted([*ALIASES, *(path.parent.name for path in TEMPLATES.glob(f"*/{FILE}"))])
    if kind not in kinds:
        raise InputError(
            f"There is no example of {kind!r}{nearest(kind, kinds)}: choose from {', '.join(kinds)}."
        )
    folder, root, agent = TEMPLATES / ALIASES.get(kind, kind), jumar.root, _chosen(jumar, agent)
    stand_in = "tune" if kind == "optimize" else "claude"
    instructions = instruction_file(root) if kind == "chats" else ""
    python = Survey(jumar.project).python
    text = _filled(folder / FILE, agent=agent or stand_in, python=python, instructions=instructions)
    workflows = tomllib.loads(text)["workflows"]
    if set(workflows) <= set(jumar.config().workflows):
        return Added(notes=[f"{FILE} already has workflows with this example's names, and is left as it is."])
    appended(saved(root), text, SPECS)  # a clash is found before any file is copied
    copied, present = _copy_absent(folder, root)
    notes = [f"The example uses {name}, which is there already, and is left as it is." for name in present]
    if instructions:
        copied, notes = prepare(jumar.project, instructions)
    if not agent and any("claude" in table.values() for table in workflows.values()):
        notes.append(NO_AGENT)
    return Added(_append(jumar, text), [FILE, *copied], notes)


def start_draft(jumar: Connection, description: str, agent: str = "") -> RunRecord:
    """Have an agent draft a workflow. It arrives as a proposal, once its commands have been tried."""
    if not description.strip():
        raise InputError("The description is empty: say what the workflow should do.")
    if not (agent := _chosen(jumar, agent)):
        raise InputError(NO_AGENT)
    examples = [each for each in ready_metrics(Survey(jumar.project)) if not each.needs]
    prompt = "\n".join(workflow_text(each.name, each.table | {"agent": agent}) for each in examples)
    options = {"kind": "task", "agent": agent, "prompt": prompt or "# none", "web": False}
    return jumar.store.runs[jumar.engine.ask(StartRun("jumar-init", options, description, "draft"))]


def agents_at_hand(jumar: Connection) -> list[str]:
    config = jumar.config()
    found = sorted(
        installed(os.environ), key=lambda name: bool(connect(config.agent(name)).missing(os.environ))
    )
    # An example's own agent is a prop, and can do nothing else.
    examples = (tomllib.loads(path.read_text("utf-8")) for path in TEMPLATES.glob(f"*/{FILE}"))
    props = [table for example in examples for table in example.get("agents", {}).values()]
    own = [name for name, table in config.tables.get("agents", {}).items() if table not in props]
    return list(dict.fromkeys([*own, *found]))


def _chosen(jumar: Connection, agent: str) -> str:
    """The agent that was asked for, else the likeliest, else nothing."""
    if not agent:
        return next(iter(agents_at_hand(jumar)), "")
    try:
        jumar.config().agent(agent)
    except InputError as error:
        raise InputError(f"--agent: {error}.") from None
    return agent


def _copy_absent(example: Path, root: Path) -> tuple[list[str], list[str]]:
    """The example's files that were copied, and those that the project has already."""
    copied, present = [], []
    for path in sorted(example.rglob("*")):
        name = str(path.relative_to(example))
        if not path.is_file() or name == FILE or "__pycache__" in name:
            continue
        if os.path.lexists(root / name):
            present.append(name)
        else:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, root / name)
            copied.append(name)
    return copied, present


def _filled(template: Path, **words: str) -> str:
    """Each word stands inside a TOML string."""
    escaped = {name: json.dumps(word, ensure_ascii=False)[1:-1] for name, word in words.items()}
    return Template(template.read_text("utf-8")).safe_substitute(escaped)


def _append(jumar: Connection, addition: str) -> list[str]:
    """Add text to jumar.toml, and return the names of the new workflows."""
    jumar.engine.require_writable()
    with locked(jumar.project.data / "config.lock"):
        before = jumar.config().workflows
        text, config = appended(saved(jumar.root), addition, SPECS)
        write_text((jumar.root / FILE).resolve(), text)  # through a link, not over it
    return [name for name in config.workflows if name not in before]
