"""What is wrong with the project now. The operator's files are read afresh, so a mended one stops counting."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct

from jumar.core.config.directives import AUDIENCES, DIRECTIVES, ROLES, load_directives
from jumar.core.config.parser import FILE, Config, nearest
from jumar.core.config.profiles import PROFILES, load_profiles
from jumar.core.errors import InputError
from jumar.core.gate import file_versions
from jumar.core.program.headings import misspelt
from jumar.core.program.parser import layers_of, load_program
from jumar.core.run.trust import Trust
from jumar.core.store.facts import PROBLEM
from jumar.core.supervisor.connection import Connection
from jumar.core.text import SMALL, read_text


class Problem(Struct, frozen=True):
    source: str  # a file of the project, or a part of the engine
    text: str
    line: int = 0


def problems_of(jumar: Connection, config: Config, trust: Trust) -> list[Problem]:
    root, reported = jumar.root, jumar.store.facts(PROBLEM)
    readers: dict[str, Callable[[], list[Problem]]] = {
        FILE: lambda: [Problem(FILE, str(fault), fault.line) for fault in config.faults.values()],
        DIRECTIVES: lambda: list(_unused_directives(jumar, config)),
        PROFILES: lambda: list(_unused_profiles(jumar, config)),
    }
    withheld = {grant.owner for grant in trust.withheld if grant.key == "program"}
    for name, file in programs_in_use(root, config).items():
        if f"workflows.{name}" not in withheld:
            readers[file] = partial(_program, root, file, file in reported)
    found: list[Problem] = []
    for source, read in readers.items():
        try:
            found += read()
        except InputError as error:
            found.append(Problem(source, str(error), error.line))
    others = reported.keys() - readers.keys()
    others -= {source for source in others if source.endswith(".md") and not (root / source).exists()}
    if others:
        others -= file_versions.changed(root, jumar.store)  # the engine has yet to read them again
    return [*dict.fromkeys(found), *(Problem(source, reported[source]) for source in sorted(others))]


def programs_in_use(root: Path, config: Config) -> dict[str, str]:
    """Each workflow's program. One that is only the default counts if it exists."""
    return {
        name: file
        for name, spec in config.workflows.items()
        if (file := spec.program_file) and (spec.program is not True or (root / file).exists())
    }


def _unused_directives(jumar: Connection, config: Config) -> Iterator[Problem]:
    """Yield a problem for each directive that reaches no agent."""
    if not (directives := load_directives(jumar.root)):
        return
    names = (*AUDIENCES, *ROLES, *config.workflows, *config.faults, *jumar.store.workflows())
    known = [name.casefold() for name in names]
    for key in (key for key in directives if key.strip().casefold() not in known):
        text = f"The directive {key!r} names no role and no workflow{nearest(key, known)}."
        yield Problem(DIRECTIVES, text, _line_of(key, jumar.root / DIRECTIVES))


def _unused_profiles(jumar: Connection, config: Config) -> Iterator[Problem]:
    for key in load_profiles(jumar.root):
        if key not in (known := (*config.workflows, *config.faults, *jumar.store.workflows())):
            text = f"{PROFILES}: {key!r} names no workflow{nearest(key, known)}."
            yield Problem(PROFILES, text, _line_of(key, jumar.root / PROFILES))


def _line_of(key: str, path: Path) -> int:
    before, found, _ = read_text(path, SMALL).partition(f'"{key}"')
    return before.count("\n") + 1 if found else 0


def _program(root: Path, file: str, was_broken: bool) -> list[Problem]:
    if (root / file).exists() and not (root / file).is_file():
        raise InputError(f"{file} is not a plain file: correct `program`.")
    # Merging a program with those that it extends is slow, and is otherwise left to the engine.
    if was_broken:
        load_program(root / file)
    found = []
    for path in layers_of(root / file):
        name = str(path.relative_to(root)) if path.is_relative_to(root) else str(path)
        for line, title, meant in misspelt(read_text(path, SMALL)):
            text = f'{name}, line {line}: the heading "{title}" has no effect; did you mean "{meant}"?'
            found.append(Problem(name, text, line))
    return found
