"""A bundle: a zip file of a store, a git bundle and the runs' files, which carries history to another clone."""

import os
import re
import shutil
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import InputError, JumarError
from jumar.core.run.grants import ACCESS, private_paths
from jumar.core.store.messages import SyncFiles
from jumar.core.store.proposals import Patch, Proposal, ProposalStatus, StartPermit
from jumar.core.store.runs import ACTIVE
from jumar.core.store.store import Store
from jumar.core.store.transfer import transfer
from jumar.core.supervisor.archive.logs import Imported
from jumar.core.supervisor.connection import Connection
from jumar.core.text import decode, read_text
from jumar.core.workspace.git import OBJECT_ID, Git, GitError
from jumar.core.workspace.git.history import GitHistory

MANIFEST, COMMITS = "bundle.json", "commits.bundle"
LIMIT = 10_000_000_000  # bytes, unpacked
_REF = re.compile(r"refs/(jumar/\w+/[\w-]+|heads/jumar/[\w-]+)")


class Manifest(Struct):
    workflows: list[str]
    routings: list[str]
    refs: dict[str, str]


def pack(jumar: Connection, file: Path, name: str) -> list[str]:
    store, git, config = jumar.store, jumar.project.git, jumar.config()
    names = _family(jumar, jumar.known(name)) if name else sorted({*store.workflows(), *config.workflows})
    routings = [path for each in names if (path := getattr(config.workflows.get(each), "routing", ""))]
    with tempfile.TemporaryDirectory(prefix="jumar-bundle-") as temporary:
        folder = Path(temporary)
        with closing(Store(folder)) as copy:
            transfer(store, copy, [*names, *routings])
            runs, proposals = ([each.id for each in table.find()] for table in (copy.runs, copy.proposals))
        owners = {*(f"jumar/{id}" for id in runs), *(f"jumar/proposals/{id}" for id in proposals)}
        owners |= {f"heads/jumar/{each}" for each in names}
        refs = {
            ref: commit
            for ref, commit in _refs(git).items()
            if owners & {ref.removeprefix("refs/"), ref.removeprefix("refs/").rpartition("/")[0]}
        }
        _pack_commits(git, refs, folder / COMMITS)
        (folder / MANIFEST).write_bytes(msgspec.json.encode(Manifest(names, routings, refs)))
        draft = file.with_name(f".{file.name}.tmp")
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            draft.chmod(0o600)
            for path in filter(Path.exists, (folder / each for each in (MANIFEST, COMMITS, "store.db"))):
                archive.write(path, path.name)
            for path in (path for id in runs for path in store.runs.folder(id).rglob("*")):
                archive.write(path, path.relative_to(store.db.folder))
        draft.replace(file)
    return names


def unpack(jumar: Connection, file: Path, name: str) -> Imported:
    store, git = jumar.store, jumar.project.git
    with tempfile.TemporaryDirectory(prefix="jumar-bundle-") as temporary:
        folder = Path(temporary)
        manifest = _extract(file, folder)
        if name and name not in manifest.workflows:
            raise InputError(f"{file} holds {', '.join(manifest.workflows)}, and not {name}.")
        with closing(Store(folder)) as theirs:
            ids = [each.id for table in (theirs.runs, theirs.proposals) for each in table.find()]
            if not all(map(str.isalnum, ids)):
                raise InputError(f"{file} is damaged: export it again.")
            _disarm(theirs, jumar.root)
            _unpack_commits(git, manifest.refs, folder / COMMITS)
            for path in folder.glob("runs/*"):
                if not store.runs.get(path.name):
                    shutil.copytree(path, store.runs.folder(path.name), dirs_exist_ok=True)
            with store.write():
                proposals = sum(_adopt(jumar, each) for each in theirs.proposals.find())
                added = transfer(theirs, store, [*manifest.workflows, *manifest.routings])
                store.event("bundle.imported", workflows=manifest.workflows)
    if store.proposals.count(mirrored=False):
        jumar.engine.ask(SyncFiles())
    counts = {what: added[what] for what in ("runs", "attempts", "evaluations")}
    return Imported(", ".join(manifest.workflows), counts | {"proposals": proposals})


def _disarm(theirs: Store, root: Path) -> None:
    """A bundle's runs are records: none may start here, or bring its own containment to a guard."""
    theirs.runs.remove(status=ACTIVE)
    for run in theirs.runs.find():
        options = {
            key: value
            for key, value in run.options.items()
            if key not in ("sandbox", *ACCESS) and not private_paths(root, str(value))
        }
        theirs.runs.change(run.id, options=options)


def _family(jumar: Connection, name: str) -> list[str]:
    """A workflow, those that it names, and those that score it."""
    workflows, names = jumar.config().workflows, [name]
    for each in names:
        related = list(workflows[each].workflows()) if each in workflows else []
        related += [other for other, spec in workflows.items() if getattr(spec, "of", None) == each]
        names += [other for other in dict.fromkeys(related) if other not in names]
    return names


def _refs(git: Git) -> dict[str, str]:
    return GitHistory(git).refs("refs/jumar", "refs/heads/jumar")


def _pack_commits(git: Git, refs: dict[str, str], file: Path) -> None:
    """What a remote's own branches hold is left out, as every clone has it."""
    published = git("rev-parse", "--exclude=*/jumar/*", "--remotes").split()
    revisions = "".join(f"{each}\n" for each in (*refs, *(f"^{commit}" for commit in published)))
    if refs and git("rev-list", "-1", "--stdin", input=revisions):
        git("bundle", "create", "--quiet", os.fspath(file), "--stdin", input=revisions)


def _unpack_commits(git: Git, refs: dict[str, str], file: Path) -> None:
    known, busy = _refs(git), git.checkouts()
    try:
        if file.exists():
            git("bundle", "unbundle", os.fspath(file))
        for ref, commit in refs.items():
            is_branch = ref.startswith("refs/heads/") and ref not in busy
            if ref not in known or (is_branch and not git.contains(known[ref], commit)):
                git.point(ref, commit)
    except GitError as error:
        raise JumarError(
            f"This clone lacks commits that the bundle builds on: fetch the whole history first. {error}"
        ) from None


def _extract(file: Path, folder: Path) -> Manifest:
    try:
        with zipfile.ZipFile(file) as archive:
            if not {MANIFEST, "store.db"} <= set(archive.namelist()):
                raise InputError(f"{file} is a zip file, but no bundle: save a spreadsheet as CSV first.")
            if sum(entry.file_size for entry in archive.infolist()) > LIMIT:
                raise InputError(f"{file} unpacks to more than the limit of {LIMIT / 1e9:g} GB.")
            archive.extractall(folder)
    except zipfile.BadZipFile as error:
        raise InputError(f"{file} is damaged ({error}): export it again.") from None
    manifest = decode(read_text(folder / MANIFEST), Manifest, str(file))
    if not all(_REF.fullmatch(ref) and OBJECT_ID.fullmatch(commit) for ref, commit in manifest.refs.items()):
        raise InputError(f"{file} names a ref that is not jumar's: export it again.")
    return manifest


def _as_seen_here(jumar: Connection, proposal: Proposal) -> Proposal:
    """Only an open pull request can be watched from another clone. A bundle's word opens none."""
    if proposal.status == ProposalStatus.APPLIED or not (sent := proposal.publication):
        return proposal
    ids = filter(None, (sent.before or "-", sent.after or "-", sent.merged))
    if sent.number and all(map(OBJECT_ID.fullmatch, ids)) and jumar.project.git.resolve(sent.after):
        return proposal
    if proposal.status == ProposalStatus.PUBLISHED:
        proposal = replace(proposal, status=ProposalStatus.PENDING, reason="Its branch is in another clone.")
    return replace(proposal, publication=None)


def _adopt(jumar: Connection, proposal: Proposal) -> bool:
    """Take in a proposal, and say if it is new. A decision made here stands; one made there ends the wait."""
    proposals, effect, proposal = jumar.store.proposals, proposal.effect, _as_seen_here(jumar, proposal)
    if known := proposals.get(proposal.id):
        if known.status == ProposalStatus.PENDING != proposal.status and not known.intent:
            proposals.put(
                replace(proposal, effect=known.effect, file=known.file, intent=None, mirrored=False)
            )
        return False
    if isinstance(effect, StartPermit) and proposal.status == ProposalStatus.PENDING:
        proposal = replace(proposal, status=ProposalStatus.SUPERSEDED, reason="Its run is in another clone.")
    if isinstance(effect, Patch):
        # What is shown and checked here comes from the commits, and not from the bundle's word.
        git = jumar.project.git
        if not all(map(OBJECT_ID.fullmatch, (effect.base, effect.tip))):
            raise InputError(f"The bundle's proposal {proposal.id} names no commit: export it again.")
        proposals.save_diff(proposal.id, git.diff(effect.base, effect.tip).text)
        branch = effect.branch if git.resolve(effect.branch) else git.branch()
        proposal = replace(proposal, effect=replace(effect, branch=branch))
    proposals.add(replace(proposal, file="", intent=None, mirrored=proposal.status != ProposalStatus.PENDING))
    return True
