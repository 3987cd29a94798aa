"""Which program a workflow is scored on, and which workflows a program guides."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from jumar.core.errors import InputError
from jumar.core.formats.config import Config
from jumar.core.formats.guardrails import Access, access
from jumar.core.formats.outline import CRITERIA, title_key
from jumar.core.formats.program import Program, load_program, parse_program
from jumar.core.formats.specs import WorkflowSpec
from jumar.core.formats.specs.program import DriftSpec, EvaluateSpec
from jumar.core.formats.text import SMALL, digest, read_text
from jumar.core.proposals.policy import section_rules

WORDS = {Access.OPEN: "Open", Access.NUMBERS: "Numbers only", Access.CLOSED: "Closed"}


def owner(config: Config, spec: EvaluateSpec | DriftSpec) -> WorkflowSpec:
    """The workflow whose program counts: the one that is watched, unless the watcher names its own."""
    return config.workflow(spec.of) if spec.program is True else spec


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
        spec.of if isinstance(spec, DriftSpec) and spec.program == path else name
        for name, spec in config.workflows.items()
        if spec.program_file in using
    )
    return list(dict.fromkeys(names))


def rubric(program: Program) -> str:
    """All that stands under Evaluation Criteria."""
    return "\n\n".join(each.text for each in program.sections if title_key(each.title) == CRITERIA)


def criteria_versions(program: Program) -> dict[str, str]:
    """Each changes with the words of its criterion and of the prose around the list, but not of the others."""
    prose = " ".join(rubric(program).split())
    for criterion in program.criteria:
        prose = prose.replace(criterion.description, "", 1)
    return {each.name: digest(f"{each.description}\n{prose}")[:8] for each in program.criteria}


def section_lines(root: Path, config: Config, path: str) -> Iterator[str]:
    """What an edit of this file may change, section by section."""
    own = parse_program(read_text(root / path, SMALL), path)
    found = access(own, *section_rules(config, path))
    for kind, word in WORDS.items():
        yield f"{word}: {', '.join(title for title, each in found if each is kind) or '(none)'}"
