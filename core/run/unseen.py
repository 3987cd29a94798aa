"""Commands run on commits, so what is only in the operator's checkout is not there. This says so."""

import posixpath
import re
from typing import TYPE_CHECKING, Any

from jumar.core.workspace.links import DEPENDENCIES
from jumar.core.workspace.paths import within_any

if TYPE_CHECKING:
    from jumar.core.run.run import Run

COMMANDS = ("run", "check", "verify", "guard", "holdout", "setup", "build")


def edited_hint(run: "Run[Any]") -> str:
    paths = ", ".join(path for path, tracked in _uncommitted(run).items() if tracked)
    return paths and f"Your uncommitted edits of {paths} are not used: commands run on the last commit."


def untracked_hint(run: "Run[Any]") -> str:
    """To follow an error."""
    paths = ", ".join(path for path, tracked in _uncommitted(run).items() if not tracked)
    return paths and f"\nCommands run on commits, and {paths} is not in git: commit it, or `link` it."


def _uncommitted(run: "Run[Any]") -> dict[str, bool]:
    """The files that the workflow's commands name and the commit does not have so, and whether git tracks each."""
    spec, project, config = run.spec, run.project, run.services.live.config()
    commands = [getattr(spec, key, "") for key in COMMANDS] + [
        config.agent(name).command for name in spec.agents()
    ]
    words = set(map(posixpath.normpath, re.findall(r"[\w./-]*\w", " ".join(commands))))
    borrowed = ["..", *DEPENDENCIES, *(spec.link or ()), *spec.hidden]
    named = [word for word in words if word[0] != "/" and len(word) < 200 and not within_any(word, borrowed)]
    files = [project.prefix + word for word in named if posixpath.isfile(project.root / word)]
    status = ("status", "--porcelain", "-z", "--no-renames", "--ignored", "--untracked-files=all", "--")
    entries = run.git.names(*status, *files) if files else []
    return {project.local(entry[3:]): entry[0] not in "?!A" for entry in entries}
