"""Schedules and file triggers. A trigger's state moves in the transaction that queues its run."""

import hashlib
import math
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from jumar.core.config.parser import Config
from jumar.core.config.specs import Trigger
from jumar.core.engine.queue import Queue
from jumar.core.engine.slots import SLOT, Slot, key_of
from jumar.core.errors import InputError
from jumar.core.gate.patches import live_text
from jumar.core.gate.policy import WRITTEN
from jumar.core.run.services import Services
from jumar.core.store.facts import Key
from jumar.core.store.proposals import ProposalStatus
from jumar.core.text import read_text
from jumar.core.text.units import CLOCK_SLACK
from jumar.core.workspace.paths import matcher

Seen = dict[str, tuple[int, int, str]]  # a file's time, size and digest
SEEN = Key("trigger", Seen)  # by `key_of` a file trigger
STORM = 10  # a judgement: a file that never settles fires after this many debounces
SKIPPED = {".git", "node_modules", ".venv", "__pycache__"}


class Triggers:
    def __init__(self, services: Services, queue: Queue) -> None:
        self.services, self.store, self.queue = services, services.store, queue
        self.root = services.project.root
        self.since = time.time_ns()  # to a trigger that is new, the files from before this are no news
        self._watched: dict[str, Trigger] = {}
        self._scans: dict[str, tuple[float, float]] = {}  # when each is due, and when at the latest

    def fire(self, config: Config) -> float:
        """Queue what is due, and return the seconds until more may be."""
        watched, waits = {}, [math.inf]
        for name, spec in config.workflows.items():
            for trigger in spec.triggers:
                key = key_of(name, trigger)
                if trigger.changed:
                    watched[key] = trigger
                    if key not in self._watched:
                        self._scans[key] = (0, 0)
                    waits.append(self._changed(name, key, trigger))
                elif not trigger.after:
                    waits.append(self._scheduled(name, key, trigger))
        self._watched, self.since = watched, time.time_ns()
        return min(waits)

    def folders(self) -> set[Path]:
        return {self.root / _folder(trigger.changed) for trigger in self._watched.values()}

    def touched(self, paths: list[Path]) -> None:
        names = [str(path.relative_to(self.root)) for path in paths if path.is_relative_to(self.root)]
        now = time.monotonic()
        for key, trigger in self._watched.items():
            matches = matcher([trigger.changed])
            if any(matches(name) or (self.root / name).is_dir() for name in names):
                latest = self._scans.get(key, (0, 0))[1] or now + STORM * trigger.debounce
                self._scans[key] = (min(now + trigger.debounce, latest), latest)

    def rescan(self, after: float) -> None:
        for key in self._watched:
            self._scans.setdefault(key, (time.monotonic() + after, 0))

    def _scheduled(self, name: str, key: str, trigger: Trigger) -> float:
        now, slot = self.store.now(), self.store.fact(SLOT.of(key))
        if slot and slot.time > now and slot.time > _latest_slot(trigger, now):
            slot = None  # a clock that was ahead set it
        if slot and slot.time > now:
            return slot.time - now
        if slot and (rest := self.queue.resting_until(name) - now) > 0:
            return rest
        if trigger.every:  # however many slots were missed, one run stands for them all
            following = now + trigger.every - ((now - slot.time) % trigger.every if slot else 0)
        else:
            following = trigger.next_slot(now)
        with self.store.write():
            self.store.set_fact(SLOT.of(key), Slot(following))
            if slot and not self.queue.unstarted(name):
                stamp = datetime.fromtimestamp(slot.time).astimezone().isoformat(timespec="seconds")
                self.queue.add(name, "every" if trigger.every else "cron", event={"time": stamp})
        return following - now

    def _changed(self, name: str, key: str, trigger: Trigger) -> float:
        if key not in self._scans:
            return math.inf
        if (wait := self._scans[key][0] - time.monotonic()) > 0:
            return wait
        before = self.store.fact(SEEN.of(key))
        if before is not None and (
            self.queue.unstarted(name) or self.queue.resting_until(name) > self.store.now()
        ):
            return math.inf  # the changes gather, and go to the next run together
        del self._scans[key]
        now = dict(self._scan(trigger.changed, before or {}))
        old = {path: seen for path, seen in now.items() if seen[0] < self.since} if before is None else before
        paths = [path for path in now if path not in old or old[path][2] != now[path][2]]
        paths = sorted(path for path in paths if not self._landed_by(name, path))
        if now != before:
            with self.store.write():
                self.store.set_fact(SEEN.of(key), now)
                if paths:
                    event = {"path": paths[0], "paths": "\n".join(paths)[:100_000]}
                    self.queue.add(name, "changed", self._contents(paths), event=event)
        return math.inf

    def _scan(self, glob: str, before: Seen) -> Iterator[tuple[str, tuple[int, int, str]]]:
        matches, own = matcher([glob]), matcher(WRITTEN)
        for folder, below, names in os.walk(self.root / _folder(glob)):
            below[:] = set(below) - SKIPPED
            for file in (Path(folder, name) for name in names):
                path = str(file.relative_to(self.root))
                with suppress(OSError):
                    if matches(path) and path.isprintable() and not own(path) and file.is_file():
                        stat = file.stat()
                        stamp = (stat.st_mtime_ns, stat.st_size)
                        known = path in before and before[path][:2] == stamp
                        yield path, before[path] if known else (*stamp, _digest(file))

    def _landed_by(self, name: str, path: str) -> bool:
        """Whether the file is as this workflow's own approved change left it: it must not trigger itself."""
        project = self.services.project
        for proposal in self.store.proposals.find(workflow=name, newest=True, limit=5):
            if landing := proposal.intent.landing if proposal.intent else proposal.landing:
                before = project.git.read(landing.before, project.prefix + path)
                after = project.git.read(landing.after, project.prefix + path)
                left = before if proposal.status == ProposalStatus.UNDONE else after
                if before != after and live_text(project, path) == left:
                    return True
        return False

    def _contents(self, paths: list[str]) -> str:
        texts = dict.fromkeys(paths, "")
        for path in paths:
            with suppress(InputError):  # not text: the run has its path
                texts[path] = read_text(self.root / path)
        if len(paths) == 1:
            return texts[paths[0]]
        return "\n".join(f"==> {path} <==\n{text}" for path, text in texts.items())


def _latest_slot(trigger: Trigger, now: float) -> float:
    """How late a schedule's next slot can be. The slack keeps an adjusted clock from firing a slot twice."""
    return now + trigger.every + 1 if trigger.every else trigger.next_slot(now + CLOCK_SLACK)


def _folder(glob: str) -> str:
    """The folder that holds all that a glob can match: "" or a path that ends in a slash."""
    literal = re.sub(r"[*?\[].*", "", glob.removeprefix("./").lstrip("/"))
    return literal[: literal.rfind("/") + 1]


def _digest(file: Path) -> str:
    with file.open("rb") as data:
        return hashlib.file_digest(data, "sha256").hexdigest()[:16]
