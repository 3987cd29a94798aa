"""Which program a workflow is scored on, and which workflows a program guides."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from jumar.core.errors import InputError
from jumar.core.formats.config import Config
from jumar.core.formats.outline import CRITERIA, title_key
from jumar.core.formats.program import Program, load_program
from jumar.core.formats.specs.program import DriftSpec, EvaluateSpec
from jumar.core.formats.text import digest

if TYPE_CHECKING:
    from jumar.core.run.run import Run


def program_of(run: "Run[EvaluateSpec] | Run[DriftSpec]") -> tuple[str, Program]:
    """The path and the effective program of the workflow that is watched, unless the watcher names its own."""
    live = run.services.live
    owner = live.config().workflow(run.spec.of) if run.spec.program is True else run.spec
    if not owner.program_file:
        raise InputError(
            f"{run.name} needs a program: remove `program = false`, or name a file with `program`."
        )
    if not (program := live.program(owner)):
        raise InputError(f"{owner.program_file} does not exist: `jumar init program` writes an example.")
    return owner.program_file, program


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
        spec.of if isinstance(spec, EvaluateSpec | DriftSpec) and spec.program == path else name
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
