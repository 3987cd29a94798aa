"""Moving the operator's branch, and bringing their checkout along without touching their own edits."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress

from jumar.core.errors import JumarError
from jumar.core.store.landings import Landing
from jumar.core.workspace.git import ABSENT, SYMLINK, DiffEntry, GitError
from jumar.core.workspace.project import Project

UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD")
UNFINISHED_STATE = ("rebase-merge", "rebase-apply")


class Blocked(JumarError):
    """The checkout is in the way. Nothing has changed, and the proposal can be approved again."""


def require_clear(project: Project, landing: Landing, ours: str = "") -> None:
    """Raise unless the landing can happen with no loss. `ours` is a file that jumar may overwrite."""
    git = project.git
    if any(map(git.resolve, UNFINISHED)) or any((git.git_dir / name).exists() for name in UNFINISHED_STATE):
        raise Blocked("A merge or a rebase is under way in the checkout: finish it, then try again.")
    if git.branch() == "HEAD" == landing.branch and (git.git_dir / "BISECT_START").exists():
        raise Blocked("A bisection is under way in the checkout: finish it, then try again.")
    if git.branch() != landing.branch:
        if elsewhere := git.checkouts().get(landing.branch):
            raise Blocked(
                f"The branch is checked out at {elsewhere}, or is being rebased or bisected there: "
                "finish that and switch to it here, then try again."
            )
        return
    changes = [change for change in git.diff(landing.before, landing.after).changes if change.path != ours]
    edited = set(git.edited())
    leaving = {change.path for change in changes if change.mode == ABSENT}
    found = zip(changes, _contents(project, changes, leaving), strict=True)
    if paths := [c.path for c, blob in found if c.path in edited or blob not in (c.old_blob, None)]:
        names = ", ".join(map(project.local, paths))
        raise Blocked(f"You have uncommitted edits in {names}: commit or stash them, then try again.")
    filtered = git.filters([change.path for change in changes if change.mode != ABSENT])
    for change in (change for change in changes if change.path in filtered):
        try:
            git.smudged(change.blob, change.path)
        except GitError as error:
            name = project.local(change.path)
            raise Blocked(
                f"The filter of {name} fails, so nothing changed: mend it, then try again. {error}"
            ) from None
    if _index_stays_locked(project):
        raise Blocked(f"git is busy: try again, or remove {git.git_dir}/index.lock if no git is running.")


def sign(project: Project, landing: Landing) -> Landing:
    try:
        return Landing(landing.branch, landing.before, project.git.signed(landing.before, landing.after))
    except GitError as error:
        raise Blocked(
            f"The commits could not be signed, so nothing changed: mend that, then try again. {error}"
        ) from None


def require_committed(project: Project, path: str) -> None:
    """An amendment is made on the live file, and would only conflict with the one that is committed."""
    if project.git("status", "--porcelain", "--ignored", "--", project.prefix + path):
        raise Blocked(f"You have uncommitted edits in {path}: commit or stash them, then try again.")


def move(project: Project, landing: Landing) -> None:
    """The one step that decides whether a landing has happened."""
    try:
        project.git("update-ref", "-m", "jumar", landing.branch, landing.after, landing.before)
    except GitError as error:
        raise Blocked(f"The branch could not be moved, so try again: {error}") from None


def has_moved(project: Project, landing: Landing) -> bool:
    tip = project.git.resolve(landing.branch)
    return bool(tip and project.git.contains(tip, landing.after))


def catch_up(project: Project, landing: Landing, ours: str = "") -> None:
    """Write the landed files. It may be cut off and run again, and skips what the operator has edited since."""
    git = project.git
    if git.branch() != landing.branch or git.head() != landing.after:
        return
    changes = git.diff(landing.before, landing.after).changes
    half_written = git("hash-object", "--stdin")
    found = zip(changes, _contents(project, changes, {change.path for change in changes}), strict=True)
    safe = [c for c, blob in found if c.path == ours or blob in (c.old_blob, c.blob, half_written, None)]
    _index_stays_locked(project)
    git(
        "update-index", "-z", "--index-info", input="".join(f"{c.mode} {c.blob}\t{c.path}\0" for c in changes)
    )
    for path in (project.top / change.path for change in safe if change.mode == ABSENT):
        with suppress(OSError):
            path.unlink()
            os.removedirs(path.parent)
    written = "".join(f"{change.path}\0" for change in safe if change.mode != ABSENT)
    git("checkout-index", "--force", "--index", "-z", "--stdin", input=written)


def _contents(project: Project, changes: Sequence[DiffEntry], leaving: set[str]) -> list[str | None]:
    """The blob that lies at each path now: None for nothing, and "" for something that is not a file."""
    found: list[str | None] = []
    for change in changes:
        path = project.top / change.path
        if path.is_symlink():
            linked = SYMLINK in (change.old_mode, change.mode)
            found.append(project.git("hash-object", "--stdin", input=str(path.readlink())) if linked else "")
        elif path.is_file():
            found.append(_blob_at(project, change))
        else:
            above = [each for each in path.parents if each.is_relative_to(project.top)]
            others = [*path.rglob("*"), *above]
            files = {
                str(each.relative_to(project.top)) for each in others if each.is_symlink() or each.is_file()
            }
            found.append("" if files - leaving else None)
    return found


def _blob_at(project: Project, change: DiffEntry) -> str:
    git = project.git
    found = git("hash-object", "--", change.path)
    if found in (change.old_blob, change.blob) or not git.filters([change.path]):
        return found
    data = (project.top / change.path).read_bytes()  # a filter may encrypt differently each time
    blobs = (blob for blob in (change.old_blob, change.blob) if blob.strip("0"))
    return next((blob for blob in blobs if git.smudged(blob, change.path) == data), found)


def _index_stays_locked(project: Project) -> bool:
    """Editors run git in the background all the time, so a lock gets two seconds to go."""
    for _ in range(40):
        if not (project.git.git_dir / "index.lock").exists():
            return False
        time.sleep(0.05)
    return True
