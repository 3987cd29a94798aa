"""Changes to task-profiles.json land by key, so that those for different tasks never conflict."""

from typing import Any

from jumar.core.config.profiles import PROFILES
from jumar.core.errors import JumarError
from jumar.core.store.proposals import Patch
from jumar.core.text import decode, rewritten
from jumar.core.workspace.project import Project


def aligned(project: Project, patch: Patch, base: str, tip: str, onto: str) -> tuple[str, str]:
    """Two commits with the change from `base` to `tip` between them, in a form that applies to `onto`."""
    if patch.rules.amends != PROFILES:
        return base, tip
    path = project.prefix + PROFILES
    texts = [project.git.read(commit, path) or "" for commit in (base, tip, onto)]
    if texts[2] in texts[:2]:
        return base, tip
    before, after, now = (decode(text, dict[str, Any], PROFILES) if text.strip() else {} for text in texts)
    for task in before | after:
        if before.get(task) == after.get(task):
            continue
        if now.get(task) not in (before.get(task), after.get(task)):
            raise JumarError(
                f"{task} has been given another profile in {PROFILES} since: edit that file yourself."
            )
        if task in after:
            now[task] = after[task]
        else:
            now.pop(task, None)
    message = project.git("log", "-1", "--no-show-signature", "--format=%B", tip)
    return onto, project.git.write(onto, {path: rewritten(now, texts[2])}, message)
