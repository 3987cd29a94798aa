"""Finding the file of instructions that a project's coding agents read."""

import os
import re
from pathlib import Path

from jumar.core.errors import InputError
from jumar.core.text import SMALL, read_text, write_text
from jumar.core.workspace.project import Project

SHARED = "AGENTS.md"  # Codex reads this one alone, and Claude Code reads it where it finds none of its own
CLAUDES = ("CLAUDE.md", ".claude/CLAUDE.md")


def instruction_file(root: Path) -> str:
    """The file that holds the instructions, past links and imports. It need not exist."""
    present = [root / name for name in (SHARED, *CLAUDES) if os.path.lexists(root / name)] or [root / SHARED]
    files = [Path(os.path.realpath(each)) for each in present]
    if not (inside := [each for each in files if each.is_relative_to(root)]):
        raise InputError(
            f"{present[0].name} is a link to {files[0]}, outside the project, which no proposal can edit: "
            "put a file of the project's own in its place."
        )
    imported = (other for each in inside for other in _imports(each) if other in inside)
    return str(next(imported, inside[0]).relative_to(root))


def prepare(project: Project, name: str) -> tuple[list[str], list[str]]:
    """Make the file if there is none. Return the files to commit, and what the operator should know."""
    root, file = project.root, project.root / name
    notes = [f"Proposals will edit {name}. `jumar check` says which model will see your chats."]
    if not file.exists():
        write_text(file, "# Instructions for coding agents\n")
    claudes = [each for each in CLAUDES if (root / each).exists()] or [SHARED]
    if file not in _reached(root, claudes):
        notes.append(
            f"Claude Code will not see those edits until you add the line `@{name}` to {claudes[0]}."
        )
    if (root / SHARED).resolve() != file:
        notes.append(
            f"Codex reads only {SHARED}, so it will not see those edits unless that is a link to {name}."
        )
    if project.git("ls-files", "--", project.prefix + name):
        return [], notes
    if project.git("ls-files", "--others", "--ignored", "--exclude-standard", "--", project.prefix + name):
        notes.append(
            f"git ignores {name}, but an approved edit is a commit: add it with `git add -f {name}`."
        )
    return [name], notes


def _reached(root: Path, names: list[str]) -> set[Path]:
    files = {(root / name).resolve() for name in names}
    return files | {other for each in files if each.is_relative_to(root) for other in _imports(each)}


def _imports(file: Path) -> list[Path]:
    """The Markdown files that one brings in with `@path`."""
    text = read_text(file, SMALL) if file.is_file() else ""
    return [
        Path(os.path.realpath(file.parent / name)) for name in re.findall(r"(?<!\S)@([\w./-]+\.md)\b", text)
    ]
