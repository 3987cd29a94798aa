"""The files that the operator writes by hand, each with its first fault."""

from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from jumar.core.config.directives import DIRECTIVES
from jumar.core.config.parser import FILE
from jumar.core.config.profiles import PROFILES
from jumar.core.search.notes import notes_file
from jumar.core.supervisor.connection import Connection
from jumar.core.supervisor.problems import problems_of, programs_in_use


class Subject(StrEnum):
    CONFIG = "config"
    PROGRAM = "program"
    DIRECTIVES = "directives"
    NOTES = "notes"


class EditableFile(Struct):
    subject: Subject
    name: str
    path: Path
    workflows: list[str] = []  # those that it is for; none if it is for all
    fault: str = ""
    line: int = 0


def editable(jumar: Connection) -> list[EditableFile]:
    """Return the files, those with a fault first."""
    root, config = jumar.root, jumar.config_in_force()
    files = {FILE: EditableFile(Subject.CONFIG, FILE, root / FILE)}
    for name, file in programs_in_use(root, config).items():
        files.setdefault(file, EditableFile(Subject.PROGRAM, file, root / file)).workflows.append(name)
    files[DIRECTIVES] = EditableFile(Subject.DIRECTIVES, DIRECTIVES, root / DIRECTIVES)
    for problem in reversed(problems_of(jumar, config, jumar.trust_status())):
        if (source := problem.source) not in files and problem.line:  # such as a program that is extended
            subject = Subject.CONFIG if source == PROFILES else Subject.PROGRAM
            files[source] = EditableFile(subject, source, root / source)
        if source in files:
            files[source].fault, files[source].line = problem.text, problem.line
    found = sorted(files.values(), key=lambda each: not each.fault)
    for name in jumar.workflow_names():
        path = notes_file(jumar.project, name)
        if path.exists() or (name in config.workflows and config.workflows[name].kind == "optimize"):
            found.append(EditableFile(Subject.NOTES, f"The notes of {name}", path, [name]))
    return found
