"""Turning texts and diffs into patches."""

import posixpath
from collections.abc import Iterable, Mapping

from jumar.core.errors import InputError, JumarError
from jumar.core.store.proposals import EditRules, Patch
from jumar.core.text.diffs import apply_hunks, parse_diff
from jumar.core.text.keys import json_object, with_keys
from jumar.core.workspace.project import Project

FILE_MODES = ("", "100644", "100755")  # none named, plain and executable


class Untrusted(InputError):
    """Reading a diff would run a command from a repository that the operator has not trusted."""


def live_commit(project: Project, paths: Iterable[str]) -> str:
    """HEAD, with these files of the project as they are in the checkout now."""
    head = project.git.head()
    live = {project.prefix + path: live_text(project, path) for path in paths}
    differing = {path: text for path, text in live.items() if text != project.git.read(head, path)}
    if not differing:
        return head
    return project.git.write(head, differing, "Take the files as they are in the checkout")


def live_text(project: Project, path: str) -> str | None:
    """A file of the checkout, with the line ends that git would commit."""
    file = project.root / path
    if not file.is_file():
        return None
    if b"\r\n" in (data := file.read_bytes()) and not project.git.filters([project.prefix + path]):
        data = project.git.raw(
            "cat-file", "blob", project.git("hash-object", "-w", "--", project.prefix + path)
        )
    return data.decode(errors="surrogateescape")


def rewrite(project: Project, files: Mapping[str, str | None], message: str, rules: EditRules) -> Patch:
    """A patch that gives these files of the project a new text, or with None removes them."""
    base = live_commit(project, files)
    tip = project.git.write(base, {project.prefix + path: text for path, text in files.items()}, message)
    return Patch(base=base, tip=tip, rules=rules)


def from_diff(project: Project, diff: str, message: str, base: str = "", *, trusted: bool) -> Patch:
    """The patch that a diff which a person wrote makes of a commit, or else of the checkout."""
    changes = [
        (each, _inside(project, each.old_path), _inside(project, each.path)) for each in parse_diff(diff)
    ]
    if not (paths := {path for _, *both in changes for path in both}):
        raise JumarError("The diff changes nothing.")
    if not trusted:
        project = _without_filters(project, paths)
    git, base = project.git, base or live_commit(project, paths)
    files: dict[str, str | None] = {}
    modes = {}
    for change, *names in changes:
        old, new = (project.prefix + name for name in names)
        if change.binary or change.mode not in FILE_MODES or change.old_mode not in FILE_MODES:
            raise JumarError(
                f"The diff changes more than the text of {names[1]}: commit that change yourself."
            )
        text = files.get(old, git.read(base, old))
        if (text is None) != change.new:
            state = "does not exist" if text is None else "exists already"
            raise JumarError(f"The diff does not apply: {names[0]} {state}.")
        files[old] = None
        files[new] = None if change.deleted else apply_hunks(text or "", change)
        modes[new] = change.mode if change.new or change.mode_changed else git("ls-tree", base, "--", old)[:6]
    return Patch(base=base, tip=git.write(base, files, message, modes))


def merged_by_key(project: Project, name: str, base: str, tip: str, onto: str) -> tuple[str, str]:
    """Two commits between which a JSON object changes as from `base` to `tip`, in a form that applies to `onto`."""
    path = project.prefix + name
    texts = [project.git.read(commit, path) or "" for commit in (base, tip, onto)]
    if texts[2] in texts[:2]:
        return base, tip
    before, after, now = (json_object(text, name) for text in texts)
    changes = {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}
    for key, value in changes.items():
        if now.get(key) not in (before.get(key), value):
            raise JumarError(f"{key} has been given another value in {name} since: edit that file yourself.")
    message = project.git("log", "-1", "--no-show-signature", "--format=%B", tip)
    return onto, project.git.write(onto, {path: with_keys(texts[2], name, changes)}, message)


def _without_filters(project: Project, paths: Iterable[str]) -> Project:
    """A file that has a filter is refused, since without its filter a secret could land as plain text."""
    project = project.using({})
    project.git.disable_filters()
    if filtered := ", ".join(project.git.filters([project.prefix + path for path in paths])):
        raise Untrusted(
            f"The git filter of {filtered} waits for `jumar trust`: run that, then save the diff again."
        )
    return project


def _inside(project: Project, path: str) -> str:
    path = posixpath.normpath(path).removeprefix(project.prefix)
    if path.startswith(("/", "../")) or ".git" in path.lower().split("/"):
        raise JumarError(f"The diff names {path}, which is outside the project.")
    if not (project.root / path).resolve().is_relative_to(project.top):
        raise JumarError(f"The diff names {path}, which is a link to something outside the project.")
    return path
