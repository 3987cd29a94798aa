"""Turning texts and diffs into patches, and patches into the commits that land."""

import posixpath
from collections.abc import Iterable, Mapping
from contextlib import suppress

from jumar.core.errors import JumarError
from jumar.core.store.proposals import EditRules, Landing, Patch, Proposal
from jumar.core.text.diffs import apply_hunks, parse_diff
from jumar.core.workspace.git import Conflict, Git
from jumar.core.workspace.project import Project


def live_commit(project: Project, paths: Iterable[str]) -> str:
    """HEAD, with these files of the project as they are in the checkout now."""
    head = project.git.head()
    live = {project.prefix + path: live_text(project, path) for path in paths}
    differing = {path: text for path, text in live.items() if text != project.git.read(head, path)}
    return (
        project.git.write(head, differing, "Take the files as they are in the checkout")
        if differing
        else head
    )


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


def edited_files(project: Project, diff: str, base: str | None = None) -> dict[str, str | None]:
    """What a diff that a person wrote makes of the files of a commit, or of the checkout."""
    files: dict[str, str | None] = {}
    for change in parse_diff(diff):
        old, new = (_inside(project, path) for path in (change.old_path or change.path, change.path))
        if change.binary or change.symlink or change.mode_changed:
            raise JumarError(f"The diff changes more than the text of {new}: commit that change yourself.")
        text = files.get(
            old, project.git.read(base, project.prefix + old) if base else live_text(project, old)
        )
        if (text is None) != change.new:
            raise JumarError(
                f"The diff does not apply: {old} {'exists already' if text else 'does not exist'}."
            )
        files[old] = None
        files[new] = None if change.deleted else apply_hunks(text or "", change)
    if not files:
        raise JumarError("The diff changes nothing.")
    return files


def is_in(git: Git, patch: Patch, commit: str) -> bool:
    """Whether a commit has a patch's changes already, as after a merged pull request."""
    with suppress(Conflict):
        return git.contains(commit, patch.tip) or git.replay(patch.base, patch.tip, commit) == commit
    return False


def is_as_measured(git: Git, patch: Patch, landing: Landing) -> bool:
    """Whether a landing goes between the very files that the patch does. Signing changes only the commits."""
    pairs = ((patch.base, landing.before), (patch.tip, landing.after))
    return all(git.tree(theirs) == git.tree(landed) for theirs, landed in pairs)


def inverse(proposal: Proposal) -> tuple[str, str]:
    """The two commits between which an applied patch is taken back, its own proposal file aside."""
    assert isinstance(proposal.effect, Patch) and proposal.landing
    if proposal.effect.rules.amends:
        return proposal.effect.tip, proposal.effect.base
    return proposal.landing.after, proposal.landing.before


def _inside(project: Project, path: str) -> str:
    path = posixpath.normpath(path).removeprefix(project.prefix)
    if path.startswith(("/", "../")) or ".git" in path.lower().split("/"):
        raise JumarError(f"The diff names {path}, which is outside the project.")
    if not (project.root / path).resolve().is_relative_to(project.top):
        raise JumarError(f"The diff names {path}, which is a link to something outside the project.")
    return path
