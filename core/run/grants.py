"""What a config asks for that needs the operator's trust: all that reaches past containment, or starts unasked."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from jumar.core.config.parser import Config
from jumar.core.config.specs import AgentSpec, ChainSpec, Settings, Trigger, WorkflowSpec, is_command_line
from jumar.core.errors import InputError
from jumar.core.program.parser import load_program
from jumar.core.text.units import count, span
from jumar.core.workspace.containment import needs
from jumar.core.workspace.paths import within

SETTINGS = "settings"
UNASKED = ("on", "notify")  # these grants, even old ones, rest while any other grant waits for trust
NAMED = "names"  # the key of a grant for a path that a command names
# By key: what each of its values allows.
ACCESS = {
    "notify": "runs `{}` outside containment",
    "cluster": "sends code and commands to the cluster {}",
    "writable": "may write {}",
    "readable": "may read {}",
    "link": "may read {}",
    "pass_env": "gets the secret {}",
}
FILES = ("prompt_file", "fixtures", "routing", "goals", "logs", "hidden", "cache")
COMMANDS = (
    "setup",
    "build",
    "run",
    "verify",
    "guard",
    "holdout",
    "same",
    "profile",
    "check",
    "tests",
    "lint",
)


class Grant(Struct, frozen=True):
    owner: str  # a table of jumar.toml: "settings", "workflows.NAME" or "agents.NAME"
    key: str
    value: str
    text: str  # what the owner then does, in words
    pace: float = 0  # of a trigger: a grant covers the same trigger at a slower pace


def grants_of(root: Path, config: Config) -> list[Grant]:
    grants = list(_access(SETTINGS, config.settings))
    for name, agent in config.agents.items():
        grants += agent_grants(root, name, agent)
    for name, spec in config.workflows.items():
        grants += [*_starts(config, name), *workflow_grants(root, name, spec)]
    return list(dict.fromkeys(grants))


def agent_grants(root: Path, name: str, agent: AgentSpec) -> Iterator[Grant]:
    owner = f"agents.{name}"
    if agent.base_url or agent.api_key_env:
        key = f"the secret {agent.api_key_env}" if agent.api_key_env else "its provider's key, if any,"
        text = f"sends {key} and the prompts to {agent.base_url or 'its provider'}"
        yield Grant(owner, "base_url", f"{agent.base_url} {agent.api_key_env}".strip(), text)
    if args := " ".join(agent.args):
        yield Grant(owner, "args", args, f"starts {agent.use} with `{args}`")
    yield from _named(root, owner, [agent.command])


def workflow_grants(root: Path, name: str, spec: WorkflowSpec) -> Iterator[Grant]:
    """All but its triggers."""
    owner = f"workflows.{name}"
    yield from _access(owner, spec)
    yield from _named(root, owner, _commands(spec))
    for agent in _values(spec, "logs_of"):
        yield Grant(
            owner, "from", agent, f"reads your {agent} chats in this project, for other workflows' agents"
        )
    for key, path in files_of(root, spec):
        if _is_outside(root, real := os.path.realpath(path)):
            yield Grant(owner, key, real, f"reads {real}, outside the project")


def files_of(root: Path, spec: WorkflowSpec) -> Iterator[tuple[str, Path]]:
    """Each file that jumar reads for a workflow, with the key that names it."""
    for key in FILES:
        for name in _values(spec, key):
            yield key, root / os.path.expanduser(name)  # noqa: PTH111 (Path's raises on an unknown user)
    if spec.program_file:
        yield "program", (program := root / spec.program_file)
        if os.path.isfile(program):  # noqa: PTH113 (Path's raises on a long name)
            with suppress(InputError):
                yield from (("program", source) for source in load_program(program).sources)


def private_paths(root: Path, command: str) -> list[str]:
    """The paths in the home folder, outside the project, that a command names. Containment opens those."""
    home = str(Path.home())
    above = (os.path.normpath(root / word) for word in re.findall(r"""\.\./[^\s:;,'"`|&<>()=$]*""", command))
    named = [*needs.named(command, home), *above]
    inner = (path for path in named if not _is_outside(root, path))
    links = [link for folder in inner for link in needs.near_top(folder)[1]]
    paths = dict.fromkeys(map(os.path.realpath, (*named, *links)))
    return [path for path in paths if within(path, os.path.realpath(home)) and _is_outside(root, path)]


def _access(owner: str, spec: Settings) -> Iterator[Grant]:
    if spec.sandbox is False:
        commands = "".join(f", `{command}`" for command in _commands(spec))
        yield Grant(owner, "sandbox", "false", f"runs outside containment: agents{commands}")
    elif spec.sandbox not in (True, "bubblewrap"):
        yield Grant(owner, "sandbox", str(spec.sandbox), f"is contained by {spec.sandbox} alone")
    if spec.land == "pr":
        yield Grant(
            owner, "land", "pr", "pushes what you approve, with your credentials, and opens a pull request"
        )
    for key, text in ACCESS.items():
        for value in _values(spec, key):
            yield Grant(owner, key, value, text.format(value))


def _named(root: Path, owner: str, commands: list[str]) -> Iterator[Grant]:
    for command in commands:
        for path in private_paths(root, command):
            yield Grant(owner, NAMED, path, f"may read {path}, which a command names")


def _starts(config: Config, name: str) -> Iterator[Grant]:
    spec = config.workflows[name]
    starts = [_start(trigger) for trigger in spec.triggers]
    if runs := getattr(spec, "every_runs", 0):
        starts.append(("every_runs", f"after every {count(runs, 'run')}", 1 / runs))
    for value, when, pace in starts:
        verb, pace = ("asks to start", 0) if spec.approval else ("starts by itself", pace)
        yield Grant(f"workflows.{name}", "on", value, f"{verb} {when}", pace)
    for step in sorted(_steps(config, name)) if starts else ():
        yield Grant(f"workflows.{step}", "on", f"step of {name}", f"starts as a step of {name}")


def _start(trigger: Trigger) -> tuple[str, str, float]:
    """A trigger's name, its words and its pace."""
    if trigger.every:
        return "every", f"every {span(trigger.every)}", 1 / trigger.every
    if trigger.cron:
        when = f"at cron {trigger.cron} {trigger.zone}".rstrip()
    else:
        when = f"when {trigger.changed} changes" if trigger.changed else f"after {trigger.after}"
    return when, when, 1 if trigger.when == "any" else 0.5


def _steps(config: Config, name: str) -> set[str]:
    """Those of a chain, and of the chains in it."""
    steps: set[str] = set()
    chains = [name]
    for chain in chains:
        if isinstance(spec := config.workflows[chain], ChainSpec):
            chains += set(spec.steps) - steps
            steps.update(spec.steps)
    return steps


def _commands(spec: Settings) -> list[str]:
    commands = [command for key in COMMANDS for command in _values(spec, key)]
    if isinstance(spec, WorkflowSpec):
        commands += _values(getattr(spec, "score", None), "command")
        commands += [agent for agent in spec.agents() if is_command_line(agent)]
    return commands


def _values(spec: object, key: str) -> tuple[str, ...]:
    value = getattr(spec, key, None) or ()
    return (value,) if isinstance(value, str) else value


def _is_outside(root: Path, path: str) -> bool:
    """Whether a path lies outside the repository's files."""
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    return not Path(path).is_relative_to(top) or Path(path).is_relative_to(top / ".git")
