"""A bundle: a zip file of a store, a git bundle and the runs' files, which carries history to another clone."""

import os
import posixpath
import re
import shutil
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from jumar.core.config.specs import WorkflowSpec
from jumar.core.engine.held import held_runs
from jumar.core.errors import InputError, JumarError
from jumar.core.gate.mirror import Mirror
from jumar.core.store.facts import SHARED
from jumar.core.store.messages import SyncFiles
from jumar.core.store.progress import counted
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.store import Store
from jumar.core.store.transfer import transfer
from jumar.core.supervisor.archive.adoption import Adoption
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
    routings = sorted({_routing(config.workflows.get(each)) for each in names} - {""})
    with tempfile.TemporaryDirectory(prefix="jumar-bundle-") as temporary:
        folder = Path(temporary)
        with closing(Store(folder)) as copy:
            transfer(store, copy, [*names, *routings], jumar.data)
            runs, proposals = copy.runs.ids(), copy.proposals.ids()
            undecided = [*held_runs(copy), *copy.proposals.ids(status=ProposalStatus.PENDING)]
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
            files = [path for id in runs for path in store.runs.folder(id).rglob("*")]
            for path in counted(jumar.data, "Packing files", files):
                archive.write(path, path.relative_to(store.db.folder))
        draft.replace(file)
    if undecided and not jumar.engine.read_only:
        with store.write():
            for id in undecided:
                store.set_fact(SHARED.of(id), True)
    return names


def unpack(jumar: Connection, file: Path, name: str) -> Imported:
    store = jumar.store
    with tempfile.TemporaryDirectory(prefix="jumar-bundle-") as temporary:
        folder = Path(temporary)
        manifest = _extract(file, folder)
        if name and name not in manifest.workflows:
            raise InputError(f"{file} holds {', '.join(manifest.workflows)}, and not {name}.")
        with closing(Store(folder)) as theirs, _checked(file):
            if not all(map(str.isalnum, (*theirs.runs.ids(), *theirs.proposals.ids()))):
                raise InputError(f"{file} is damaged: export it again.")
            _unpack_commits(jumar.project.git, manifest.refs, folder / COMMITS)
            adoption = Adoption(jumar, theirs)
            for path in counted(jumar.data, "Unpacking transcripts", list(folder.glob("runs/*"))):
                if (run := theirs.runs.get(path.name)) and adoption.is_news(run):
                    shutil.copytree(path, store.runs.folder(run.id), dirs_exist_ok=True)
            with store.write():
                added = adoption.merge([*manifest.workflows, *manifest.routings])
                store.event("bundle.imported", workflows=manifest.workflows)
    if not jumar.engine.pid:  # an engine that was started for this would also start whatever is due
        Mirror(jumar.project, store).flush()
    elif store.proposals.count(mirrored=False):
        jumar.engine.ask(SyncFiles())
    counts = {what: added[what] for what in ("runs", "attempts", "evaluations", "proposals")}
    counts |= {what: added[what] for what in ("tickets", "records") if added[what]}
    return Imported(", ".join(manifest.workflows), counts, notes=adoption.notes)


@contextmanager
def _checked(file: Path) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{file} is damaged ({error}): export it again.") from None


def _family(jumar: Connection, name: str) -> list[str]:
    """A workflow with those that it runs or names, that run after it or score it, or that share its routing."""
    workflows, store, names = jumar.config().workflows, jumar.store, [name]
    for each in names:
        related = list(workflows[each].workflows()) if each in workflows else []
        if (run := store.runs.last(workflow=each, kind="chain")) and (chain := store.chains.get(run.id)):
            related += chain.steps
        routing = _routing(workflows.get(each))
        related += [
            other
            for other, spec in workflows.items()
            if each in (getattr(spec, "of", None), *(trigger.after for trigger in spec.triggers))
            or (routing and routing == _routing(spec))
        ]
        names += [other for other in dict.fromkeys(related) if other not in names]
    return names


def _routing(spec: WorkflowSpec | None) -> str:
    return posixpath.normpath(file) if (file := getattr(spec, "routing", "")) else ""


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
            for entry in archive.infolist():  # their times tell which transcript a run wrote last
                written = time.mktime((*entry.date_time, 0, 0, -1))
                os.utime(archive.extract(entry, folder), (written, written))
    except zipfile.BadZipFile as error:
        raise InputError(f"{file} is damaged ({error}): export it again.") from None
    manifest = decode(read_text(folder / MANIFEST), Manifest, str(file))
    if not all(_REF.fullmatch(ref) and OBJECT_ID.fullmatch(commit) for ref, commit in manifest.refs.items()):
        raise InputError(f"{file} names a ref that is not jumar's: export it again.")
    return manifest
