"""jumar.toml: reading it, and saying exactly what is wrong with it."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import msgspec
from msgspec import Struct

from jumar.core.config.address import check_address
from jumar.core.config.specs import (
    BUILT_IN_AGENTS,
    AgentSpec,
    ChainSpec,
    Price,
    Settings,
    Trigger,
    WorkflowSpec,
    is_command_line,
)
from jumar.core.errors import InputError
from jumar.core.text import digest, read_optional
from jumar.core.text.units import Duration

FILE = "jumar.toml"
MOST_FAULTS = 20  # workflows that are set aside, after which the whole file is refused
NAME = re.compile(r"\w[\w-]{0,63}")
NESTED: dict[str, type[Struct]] = {"on": Trigger, "price": Price}
Table = dict[str, Any]
Specs = Mapping[str, type[WorkflowSpec]]  # by kind
S = TypeVar("S", bound=Struct)


class BadSetting(InputError):
    """An error in jumar.toml, with the path of keys that leads to it."""

    def __init__(self, problem: str, *path: str) -> None:
        super().__init__(f"{'.'.join(path)}: {problem}.")
        self.path = path


class Config(Struct, frozen=True):
    settings: Settings = Settings()
    agents: dict[str, AgentSpec] = {}
    workflows: dict[str, WorkflowSpec] = {}
    tables: Table = {}
    version: str = ""
    specs: Specs = {}
    faults: dict[str, InputError] = {}  # by workflow: why its table was set aside; "" is the whole file

    def agent(self, name: str) -> AgentSpec:
        """An agent by its name, or the command that `name` is."""
        if name in self.agents:
            return self.agents[name]
        if name in BUILT_IN_AGENTS:
            return msgspec.convert({"use": name}, AgentSpec)
        if is_command_line(name):
            return AgentSpec(command=name)
        raise InputError(f"there is no agent {name!r}{nearest(name, [*self.agents, *BUILT_IN_AGENTS])}")

    def workflow(self, name: str, options: Mapping[str, Any] | None = None) -> WorkflowSpec:
        """A workflow with one run's options laid over it. Options that name a `kind` are a whole workflow."""
        options = options or {}
        if "kind" not in options and name not in self.workflows:
            if fault := self.faults.get(name):
                raise InputError(str(fault), line=fault.line)
            hint = nearest(name, self.workflows) if self.workflows else ": `jumar init` writes a first one"
            raise InputError(f"There is no workflow {name!r} in {FILE}{hint}.")
        if not options:
            return self.workflows[name]
        table = {} if "kind" in options else self.tables["workflows"][name]
        if "max_time" in options:
            table = {key: value for key, value in table.items() if key != "iterations"}
        spec = _workflow(name, {**table, **options}, self.tables.get("settings", {}), self.specs)
        self.check_names(name, spec)
        return spec

    def check_names(self, name: str, spec: WorkflowSpec) -> None:
        for agent in spec.agents():
            try:
                self.agent(agent)
            except InputError as error:
                raise BadSetting(str(error), "workflows", name) from None
        for other in [*spec.workflows(), *(trigger.after for trigger in spec.on if trigger.after)]:
            if other in self.faults and other not in self.workflows:
                raise BadSetting(f"it needs {other!r}, which has a fault", "workflows", name)
            if other not in self.workflows:
                raise BadSetting(
                    f"there is no workflow {other!r}{nearest(other, self.workflows)}", "workflows", name
                )


def config_text(root: Path) -> str:
    return read_optional(root / FILE)


def parse_config(text: str, specs: Specs, earlier: Callable[[], Config] | None = None) -> Config:
    """With `earlier`, a workflow at fault stays as it is there, or else is left out, and the others stand."""
    tables, faults = _toml(text), dict[str, InputError]()
    while True:
        try:
            return _config(tables, digest(text), specs, faults)
        except BadSetting as error:
            line = _line(text, error.path)
            fault = InputError(f"{FILE}, line {line}: {error}", line=line)
            section, name, *_ = *error.path, ""
            if not earlier or section != "workflows" or len(error.path) < 2 or len(faults) >= MOST_FAULTS:
                raise fault from None
        before = None if name in faults else earlier().tables.get("workflows", {}).get(name)
        faults.setdefault(name, fault)
        if before:
            tables["workflows"][name] = before
        else:
            del tables["workflows"][name]


def stored_config(text: str, specs: Specs) -> Config:
    """A config that the store has kept. It is empty if this release no longer accepts it."""
    try:
        return parse_config(text, specs)
    except InputError:
        return Config(specs=specs)


def _toml(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else 0
        raise InputError(f"{FILE} is not valid TOML: {error}{_pasted(text, line)}.", line=line) from None
    except RecursionError:
        raise InputError(f"{FILE} is nested too deeply.") from None


def require_name(name: str) -> None:
    if not NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot name a workflow: use up to 64 letters, digits, - and _.")


def nearest(word: str, known: Iterable[str]) -> str:
    found = get_close_matches(word.lower(), list(known), n=1, cutoff=0)
    return f" (the nearest is {found[0]!r})" if found else ""


def _config(tables: Table, version: str, specs: Specs, faults: dict[str, InputError]) -> Config:
    _known(tables, ("settings", "agents", "workflows"))
    shared, agents, workflows = (
        _table(tables.get(key, {}), key) for key in ("settings", "agents", "workflows")
    )
    config = Config(
        _build(Settings, shared, "settings"),
        {name: _agent(name, table) for name, table in agents.items()},
        {name: _workflow(name, table, shared, specs) for name, table in workflows.items()},
        tables,
        version,
        specs,
        faults,
    )
    for name, spec in config.workflows.items():
        config.check_names(name, spec)
    _refuse_cycles(config.workflows)
    return config


def _agent(name: str, table: object) -> AgentSpec:
    table = _table(table, "agents", name)
    implied = {"use": name} if name in BUILT_IN_AGENTS and "command" not in table else {}
    return _build(AgentSpec, implied | table, "agents", name)


def _workflow(name: str, table: object, shared: Table, specs: Specs) -> WorkflowSpec:
    table = _table(table, "workflows", name)
    if not NAME.fullmatch(name):
        raise BadSetting("a name is up to 64 letters, digits, - and _", "workflows", name)
    kind = str(table.get("kind", ""))
    if kind not in specs:
        raise BadSetting(f"must be one of {', '.join(specs)}", "workflows", name, "kind")
    merged = shared | table
    for key in ("protect", "hidden"):  # a workflow adds to what the project protects or hides
        if key in shared and key in table:
            merged[key] = [*_listed(shared[key]), *_listed(table[key])]
    spec = _build(specs[kind], merged, "workflows", name)
    if spec.cluster:
        try:
            check_address(spec.cluster)
        except InputError as error:
            raise BadSetting(str(error).removesuffix("."), "workflows", name, "cluster") from None
    return spec


def _build(kind: type[S], table: Table, *path: str) -> S:
    fields = _fields(kind)
    _known(table, fields, *path)
    if missing := [name for name, field in fields.items() if field.required and name not in table]:
        raise BadSetting(f"{', '.join(missing)} must be set", *path)
    table = {
        key: _listed(value) if "tuple[" in str(fields[key].type) else value for key, value in table.items()
    }
    for key in (key for key, value in table.items() if "\0" in "".join(map(str, _listed(value)))):
        raise BadSetting("holds a NUL character", *path, key)
    for key, nested in NESTED.items():
        for entry in _listed(table.get(key, [])):
            _known(_table(entry, *path, key), nested.__struct_fields__, *path, key)
    try:
        return msgspec.convert(table, kind, dec_hook=lambda _, value: Duration.parse(value))
    except msgspec.ValidationError as error:
        _explain(str(error), fields, path)


@cache
def _fields(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def _explain(
    message: str, fields: Mapping[str, msgspec.structs.FieldInfo], path: tuple[str, ...]
) -> NoReturn:
    problem, _, where = message.partition(" - at `$.")
    key = re.split(r"\W", where)[0]
    if problem.startswith("Invalid enum") and (choices := re.findall(r"'(\w+)'", str(fields[key].type))):
        problem = f"{problem.removeprefix('Invalid enum value ')} is not one of {', '.join(choices)}"
    raise BadSetting(problem[0].lower() + problem[1:], *path, *filter(None, [key])) from None


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _table(value: object, *path: str) -> Table:
    if not isinstance(value, dict):
        raise BadSetting("must be a table", *path)
    return value


def _known(table: Table, keys: Iterable[str], *path: str) -> None:
    for key in sorted(table.keys() - keys):
        raise BadSetting(f"unknown key{nearest(key, keys)}", *path, key)


def _refuse_cycles(workflows: Mapping[str, WorkflowSpec]) -> None:
    starts: dict[str, list[str]] = {name: [] for name in workflows}
    for name, spec in workflows.items():
        starts[name] += spec.steps if isinstance(spec, ChainSpec) else ()
        for trigger in spec.triggers:
            if trigger.after in starts:
                starts[trigger.after].append(name)
    try:
        TopologicalSorter(starts).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise BadSetting(
            f"these start each other in a cycle: {' -> '.join(cycle)}", "workflows", cycle[0]
        ) from None


def _pasted(text: str, number: int) -> str:
    """Names what a word processor or a chat has put in the line at fault."""
    line = text.split("\n")[number - 1] if number else ""
    causes = {"\xa0": "a no-break space", "“”‘’": "curly quotes", "`": "backticks"}
    return next(
        (f"; that line holds {cause}" for marks, cause in causes.items() if set(marks) & set(line)), ""
    )


def _line(text: str, path: tuple[str, ...]) -> int:
    """The line of the deepest key of `path` that the text spells out."""
    position = 0
    for key in path:
        pattern = rf"""^[^#\n]*?(?<![\w-])["']?{re.escape(key)}["']?\s*[=.\]]"""
        if found := re.compile(pattern, re.MULTILINE).search(text, position):
            position = found.start()
    return text.count("\n", 0, position) + 1
