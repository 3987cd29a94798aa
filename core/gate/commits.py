"""The commits of a patch: listing them, keeping their shape under an edit, and writing evidence into them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from jumar.core.gate.unmerged import holds
from jumar.core.store.proposals import Patch, PatchCommit
from jumar.core.text import one_line
from jumar.core.text.merge import merged
from jumar.core.workspace.git import DiffEntry, Git, TreeEntry

EDIT = "Apply the operator's edit"


def listed(git: Git, patch: Patch) -> tuple[PatchCommit, ...]:
    """Each commit from the base to the tip, oldest first, with what the patch knows of it."""
    known = {each.commit: each for each in patch.commits}
    log = git("log", "--reverse", "--no-show-signature", "-z", "--format=%H %s", f"{patch.base}..{patch.tip}")
    found = (entry.partition(" ") for entry in log.split("\0") if entry)
    return tuple(known.get(id) or PatchCommit(commit=id, title=one_line(title)) for id, _, title in found)


def remade(patch: Patch, base: str, commits: Sequence[PatchCommit]) -> Patch:
    """A patch of these commits, which says nothing yet of them as a whole."""
    tip = commits[-1].commit if commits else base
    return replace(patch, base=base, tip=tip, commits=tuple(commits), total="")


def rebased(git: Git, patch: Patch, onto: str) -> Patch:
    """The same changes on another base. It raises Conflict."""
    if onto == patch.base:
        return replace(patch, commits=listed(git, patch))
    made, tip = [], onto
    for each in listed(git, patch):
        if (commit := git.replay(f"{each.commit}^", each.commit, tip)) != tip:
            made.append(each.as_commit(tip := commit))
    return remade(patch, onto, made)


def sparing(git: Git, patch: Patch, kept: Sequence[str] = ()) -> Patch:
    """The patch as a rejection leaves it, which spares the commits that are `kept`, or on the branch already."""
    if not git.resolve(patch.tip):
        return patch
    head, found = git.resolve(patch.branch) or patch.base, listed(git, patch)
    picked = git("cherry", head, patch.tip, patch.base).splitlines()  # also those that were edited since
    spared = [
        id
        for id in (each.commit for each in found)
        if id in kept or f"- {id}" in picked or holds(git, head, git.resolve(f"{id}^") or patch.base, id)
    ]
    return replace(patch, commits=found, spared=tuple(spared))


def absorbed(git: Git, patch: Patch, edited: str) -> Patch:
    """The commits, changed so that they end in the files of `edited`.

    An edit of a file goes into the first commit of that file that can take it, so that what was edited out is
    in none of them. A commit that is left empty goes. Edits of other files make a commit of their own.
    """
    edits = {change.path: change for change in git.diff(patch.tip, edited).changes}
    made, tip, parent = [], patch.base, patch.base
    for each in listed(git, patch):
        files = {
            change.path: _with_edit(git, TreeEntry(change.mode, change.blob), edits.get(change.path))
            for change in git.diff(parent, each.commit).changes
        }
        parent, commit = each.commit, git.write_entries(tip, files, each.title)
        if (git.tree(commit), tip) == (git.tree(each.commit), git.resolve(f"{each.commit}^")):
            commit = each.commit
        if git.tree(commit) != git.tree(tip):
            made.append(each.as_commit(tip := commit))
    if git.tree(tip) != git.tree(edited):
        made.append(PatchCommit(commit=git.commit(git.tree(edited), tip, EDIT), title=EDIT))
    return remade(patch, patch.base, made)


def folded(git: Git, patch: Patch, edited: str, subject: str, into: str) -> Patch:
    """The commits, with an edit of their tip folded `into` one of them if it fits there, or else as one more."""
    found, edits = listed(git, patch), git.diff(patch.tip, edited).changes
    one_more = remade(patch, patch.base, [*found, PatchCommit(commit=edited, title=subject)])
    ids = [each.commit for each in found]
    if not into and len(ids) > 1:
        return one_more
    made = list(found[: (place := ids.index(into or ids[0]))])
    for each in found[place:]:
        files = {edit.path: TreeEntry(edit.old_mode, edit.old_blob) for edit in edits}
        files |= {c.path: TreeEntry(c.mode, c.blob) for c in git.diff(patch.tip, each.commit).changes}
        changed = {edit.path: _with_edit(git, files[edit.path], edit) for edit in edits}
        if any(files[path] == entry for path, entry in changed.items()):
            return one_more
        tree, parent = (
            git.tree(git.write_entries(each.commit, changed, subject)),
            made[-1].commit if made else patch.base,
        )
        if tree != git.tree(parent):
            title = subject if each is found[place] else each.title
            made.append(replace(each.as_commit(git.commit(tree, parent, title)), title=title))
    return remade(patch, patch.base, made)


def _with_edit(git: Git, entry: TreeEntry, edit: DiffEntry | None) -> TreeEntry:
    """A file as an earlier commit has it, with an edit that was made of its last version, if that fits."""
    if not edit:
        return entry
    if entry == (edit.old_mode, edit.old_blob) or not edit.blob.strip("0"):
        return TreeEntry(edit.mode, edit.blob)
    if not all(mode.startswith("100") for mode in (entry.mode, edit.old_mode)) or git.filters([edit.path]):
        return entry
    data = merged(*map(git.blob, (edit.old_blob, entry.blob, edit.blob)))
    return entry if data is None else TreeEntry(entry.mode, git.store(data))


def with_evidence(git: Git, patch: Patch, proposal_id: str, onto: str) -> str:
    """The commits made again on `onto`, with their evidence as git trailers. It returns the last."""
    tip = onto
    for each in listed(git, patch):
        trailers = [*_trailers(each, onto), ("Proposal", proposal_id)]
        if each.commit == patch.tip and patch.total:
            trailers.append(("Proposal-total", patch.total + _base_note(patch.base, onto)))
        lines = "\n".join(f"{key}: {one_line(value, 1000)}" for key, value in trailers)
        tip = git.replay(f"{each.commit}^", each.commit, tip, f"{each.title}\n\n{lines}\n")
    return tip


def _trailers(commit: PatchCommit, onto: str) -> Iterator[tuple[str, str]]:
    yield from commit.evidence.items()
    if commit.label:
        yield "Proof", commit.label
    if commit.attempt:
        yield "Attempt", commit.attempt
    if commit.measured_on:
        moved = "" if commit.measured_on == onto else " (the branch has moved since)"
        yield "Measured-on", commit.measured_on + moved


def _base_note(base: str, onto: str) -> str:
    return "" if base == onto else f", measured on {base[:12]}"
