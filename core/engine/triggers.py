"""Schedules and file triggers. A trigger's state moves in the transaction that queues its run."""

import hashlib
import math
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from jumar.core.config.parser import Config
from jumar.core.config.specs import ChainSpec, Trigger, WorkflowSpec
from jumar.core.engine.file_input import folder_of, input_of, matching, trigger_of
from jumar.core.engine.queue import Queue
from jumar.core.engine.slots import SLOT, Slot, key_of
from jumar.core.gate.patches import live_text
from jumar.core.run.services import Services
from jumar.core.store.facts import Key
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.runs import RunRecord
from jumar.core.text.units import CLOCK_SLACK, some
from jumar.core.workspace.paths import matcher

Seen = dict[str, tuple[int, int, str]]  # a file's time, size and digest
SEEN = Key("trigger", Seen)  # by `key_of` a file trigger
STORM = 10  # a judgement: a file that never settles fires after this many debounces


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
        return {self.root / folder_of(trigger.changed) for trigger in self._watched.values()}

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
                self._start(name, self._not_written_by(name, paths))
        return math.inf

    def _start(self, name: str, paths: list[str]) -> None:
        found, refusals = input_of(self.root, paths)
        if found:
            self.queue.add(name, "changed", found.text, event=found.event, flags=found.flags)
        if refusals:  # the problem outlives the run of the other files, which would hide a failed run
            self.store.report(
                trigger_of(name), f"{name} was not started for a file. {' '.join(refusals[:3])}"
            )

    def _scan(self, glob: str, before: Seen) -> Iterator[tuple[str, tuple[int, int, str]]]:
        for path, stat in matching(self.root, glob):
            stamp = (stat.st_mtime_ns, stat.st_size)
            known = path in before and before[path][:2] == stamp
            with suppress(OSError):
                yield path, before[path] if known else (*stamp, _digest(self.root / path))

    def _not_written_by(self, name: str, paths: list[str]) -> list[str]:
        """Leave out what changed while this workflow, or one that it starts, could write there.

        The writer of a file is not known, so the operator is told of those that were not the run's input.
        """
        workflows, left = self.services.config().workflows, set(paths)
        for each in _started_by(name, workflows, after=True):
            named = map(os.path.expanduser, workflows[each].writable)
            places = [(self.root / path).resolve() for path in named]
            for run in self.store.runs.find(workflow=each, newest=True, limit=5) if places else ():
                written = {path for path in left if _changed_during(run, self.root / path, places)}
                left -= written
                if unsure := sorted(written - set(run.event.get("paths", "").split("\n"))):
                    text = (
                        f"{some(unsure)} changed while {each} could write there, and so did not start {name}"
                    )
                    self.store.report(trigger_of(name), f"{text}: keep `writable` apart from `changed`.")
        return sorted(left)

    def _landed_by(self, name: str, path: str) -> bool:
        """Whether the file is as an approved change of this workflow, or of one of its steps, left it."""
        project, names = self.services.project, _started_by(name, self.services.config().workflows)
        for proposal in self.store.proposals.find(workflow=tuple(names), newest=True, limit=5 * len(names)):
            if landing := proposal.intent.landing if proposal.intent else proposal.landing:
                before = project.git.read(landing.before, project.prefix + path)
                after = project.git.read(landing.after, project.prefix + path)
                left = before if proposal.status == ProposalStatus.UNDONE else after
                if before != after and live_text(project, path) == left:
                    return True
        return False


def _started_by(name: str, workflows: Mapping[str, WorkflowSpec], *, after: bool = False) -> set[str]:
    """A workflow with its steps and theirs, and if asked, those that come `after` any of them."""
    spec = workflows[name]
    others = [*spec.steps] if isinstance(spec, ChainSpec) else []
    if after:
        others += [each for each in workflows if any(t.after == name for t in workflows[each].triggers)]
    return {name}.union(*(_started_by(each, workflows, after=after) for each in others if each in workflows))


def _changed_during(run: RunRecord, file: Path, places: list[Path]) -> bool:
    with suppress(OSError):
        if run.started and any(map(file.resolve().is_relative_to, places)):
            return run.started <= file.stat().st_ctime <= (run.finished or math.inf)
    return False


def _latest_slot(trigger: Trigger, now: float) -> float:
    """How late a schedule's next slot can be. The slack keeps an adjusted clock from firing a slot twice."""
    return now + trigger.every + 1 if trigger.every else trigger.next_slot(now + CLOCK_SLACK)


def _digest(file: Path) -> str:
    with file.open("rb") as data:
        return hashlib.file_digest(data, "sha256").hexdigest()[:16]
