"""Which program a workflow is scored on, which workflows a program guides, and what may change in it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from jumar.core.config.parser import Config
from jumar.core.config.specs import MonitorSpec, WorkflowSpec
from jumar.core.errors import InputError
from jumar.core.gate.policy import section_rules
from jumar.core.program.guardrails import ALL, MOST_CHARACTERS, MOST_LINES, SectionAccess, access
from jumar.core.program.parser import Program, load_program, parse_program
from jumar.core.run.run import Run
from jumar.core.text import SMALL, digest, read_text

WORDS = {SectionAccess.OPEN: "Open", SectionAccess.NUMBERS: "Numbers only", SectionAccess.CLOSED: "Closed"}


def owner(config: Config, spec: WorkflowSpec) -> WorkflowSpec:
    """Whose program counts: for a workflow that watches another, that one's, unless it names its own."""
    if isinstance(spec, MonitorSpec) and spec.program is True:
        return config.workflow(spec.of)
    return spec


def program_of(run: Run[Any]) -> tuple[str, Program]:
    """The path and the effective program, for a workflow that cannot do without one."""
    spec = owner(run.config(), run.spec)
    if not spec.program_file:
        raise InputError(
            f"{run.name} needs a program: remove `program = false`, or name a file with `program`."
        )
    if not (program := run.program_of(spec)):
        raise InputError(f"{spec.program_file} does not exist: `jumar init program` writes an example.")
    if (built_in := getattr(spec, "criteria", "")) and not program.criteria:
        program = program.scored_on(built_in)
    return spec.program_file, program


def guided_by(root: Path, config: Config, path: str) -> list[str]:
    """The workflows whose program is this file, or extends it."""
    file = Path(os.path.realpath(root / path))
    files = {spec.program_file for spec in config.workflows.values()}
    using = {path}
    for name in filter(None, files - using):
        with suppress(InputError):
            if file in load_program(root / name).sources:
                using.add(name)
    names = (
        spec.of if isinstance(spec, MonitorSpec) and spec.program == path else name
        for name, spec in config.workflows.items()
        if spec.program_file in using
    )
    return list(dict.fromkeys(names))


def criteria_versions(program: Program) -> dict[str, str]:
    """Hash each criterion with the prose around the list, but without the other criteria."""
    prose = " ".join(program.rubric.split())
    for criterion in program.criteria:
        prose = prose.replace(criterion.description, "", 1)
    return {each.name: digest(f"{each.description}\n{prose}")[:8] for each in program.criteria}


def sections(root: Path, config: Config, path: str) -> list[tuple[str, SectionAccess]]:
    """The headings of the file itself, and what an edit may change under each."""
    editable, protect = section_rules(root, config, path)
    found = access(parse_program(read_text(root / path, SMALL), path), editable, protect)
    return [*found, ("new sections", SectionAccess.OPEN)] if ALL in editable else found


def section_lines(root: Path, config: Config, path: str) -> Iterator[str]:
    found = sections(root, config, path)
    for kind, word in WORDS.items():
        if titles := [title for title, each in found if each is kind]:
            yield f"{word}: {', '.join(titles)}"
    if ALL in section_rules(root, config, path)[0]:
        yield (
            f"An edit may add or remove open sections and lines: at most {MOST_LINES} lines and {MOST_CHARACTERS:,} "
            "characters. An agent reads the whole file at each start, so every line has a cost."
        )


def described(root: Path, config: Config, path: str) -> Iterator[str]:
    """Show `jumar check` what an edit may change in a program, and its text if no one file holds that."""
    if (program := load_program(root / path)).extends:
        yield f"The effective program of {path}:"
        yield "\n".join(f"| {line}".rstrip() for line in program.text.strip().split("\n"))
    yield f"Its program is {path}. What an edit of it may change:"
    yield from section_lines(root, config, path)
