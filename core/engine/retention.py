"""Bounding the disk. Runs, attempts, scores, decisions and commits are never deleted."""

from contextlib import suppress
from pathlib import Path

from jumar.core.config.parser import Config
from jumar.core.gate.mirror import Mirror
from jumar.core.search.evidence_folder import expire_evidence
from jumar.core.store.facts import STATE, Key
from jumar.core.store.runs import RunRecord
from jumar.core.store.store import Store
from jumar.core.workspace.paths import remove
from jumar.core.workspace.project import Project


def expire(project: Project, store: Store, config: Config, *, outputs: bool = False) -> int:
    """Delete old events and superseded proposals' files, and the transcripts and replaced state of old runs.

    Returns the bytes freed.
    """
    now, freed = store.now(), 0
    remembered = set(store.facts(STATE).values())
    for folder in (store.db.folder / "runs").glob("*"):
        run = store.runs.get(folder.name)
        if not run or not run.finished:
            continue
        if _ended(store, run, now) > now - config.workflows.get(run.workflow, config.settings).retention:
            continue
        spared = {"state": run.id in remembered, "outputs": not outputs}
        freed += sum(_delete(path) for path in folder.iterdir() if not spared.get(path.name))
        with suppress(OSError):
            folder.rmdir()
    store.forget_before(now - config.settings.retention)
    Mirror(project, store).expire(now - config.settings.retention)
    return freed + expire_evidence(project, store, config)


def _ended(store: Store, run: RunRecord, now: float) -> float:
    """When a run ended. One that a wrong clock dated in the future counts from when that was first seen."""
    if (finished := run.finished or 0) <= now:
        return finished
    key = Key("misdated", float).of(run.id)
    store.set_fact(key, seen := min(store.fact(key) or now, now))
    return seen


def _delete(path: Path) -> int:
    size = sum(each.stat().st_size for each in (path, *path.rglob("*")) if each.is_file())
    remove(str(path))
    return size
