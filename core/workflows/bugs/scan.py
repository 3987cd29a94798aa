"""Gathering failures from runs, records and logs, and sorting them into bugs."""

import glob
import os
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec import Struct

from jumar.core.errors import InputError, StopReason
from jumar.core.run.run import Run
from jumar.core.store.runs import RunStatus
from jumar.core.store.tickets import Records
from jumar.core.text import without_lead_in
from jumar.core.workflows.bugs.clusters import ANY, Words, patterns
from jumar.core.workflows.bugs.logs import Failure, cause
from jumar.core.workflows.bugs.spec import BugsSpec
from jumar.core.workflows.bugs.tallies import LogTallies, Message, tally

MESSAGES = 20_000  # distinct ones in a scan
PLACE = " @ "  # in a key, between the words and the function


class Bug(Struct):
    key: str
    title: str
    sample: str
    sources: dict[str, int]  # how many failures came from each

    @property
    def count(self) -> int:
        return sum(self.sources.values())


def scan(run: Run[BugsSpec], known: Collection[str]) -> list[Bug]:
    """List the bugs, the commonest first. A bug that was found before has its old key."""
    seen: dict[tuple[Words, str], Bug] = {}
    skipped = 0
    for source, found in _gather(run):
        message = found.words, found.place
        if message not in seen and len(seen) < MESSAGES:
            seen[message] = Bug("", found.title, found.sample, Counter())
        if message in seen:
            seen[message].sources[source] += found.count
        else:
            skipped += found.count
    if skipped:
        run.flag(f"{skipped} failures were left out, past {MESSAGES} distinct messages: narrow `logs`.")
    return sorted(_sort(seen, known), key=lambda bug: (-bug.count, bug.key))


def log_files(run: Run[BugsSpec], pattern: str) -> list[Path]:
    """Expand a shell pattern, since logs lie outside the project too."""
    found = glob.glob(os.path.expanduser(pattern), root_dir=run.project.root, recursive=True)  # noqa: PTH111, PTH207
    paths = [run.project.root / name for name in sorted(found)]
    files = (file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path]))
    return list(filter(Path.is_file, files))


def _gather(run: Run[BugsSpec]) -> Iterator[tuple[str, Message]]:
    for source, failure in _recorded(run):
        yield source, tally(run, [failure])[0]
    files: dict[Path, None] = {}
    for pattern in run.spec.logs:
        if not (found := log_files(run, pattern)):
            run.flag(f"No log file matches {pattern}.")
        files |= dict.fromkeys(file.resolve() for file in found)
    tallies = LogTallies(run)
    for file in files:
        run.checkpoint()
        try:
            yield from ((file.name, message) for message in tallies.of(file))
        except InputError as error:
            run.flag(str(error))
    tallies.forget_others()


def _recorded(run: Run[BugsSpec]) -> Iterator[tuple[str, Failure]]:
    for each in run.store.runs.find(status=RunStatus.FAILED):
        # A chain fails with its step, and a budget that is used up is no bug.
        if each.kind not in ("chain", "bugs") and each.stopped != StopReason.BUDGET:
            failure = cause(each.error)
            if (ending := without_lead_in(failure.headline)) != failure.headline == each.error.strip():
                failure = Failure(ending, each.workflow, failure.text)  # it printed nothing to tell it by
            yield f"runs of {each.workflow}", failure
    for error in Records(run.store.db).outside_errors():
        yield "run records", cause(error)


def _sort(seen: dict[tuple[Words, str], Bug], known: Collection[str]) -> list[Bug]:
    places: dict[Words, list[str]] = {}
    for key in known:
        text, _, place = key.partition(PLACE)
        places.setdefault(tuple(text.split()), []).append(place)
    counts: Counter[Words] = Counter()
    for (message, _), bug in seen.items():
        counts[message] += bug.count
    pattern_of = patterns(counts, places)
    bugs: dict[str, Bug] = {}
    # Those with a stack trace first: the same message without one is the same bug.
    for (message, place), bug in sorted(seen.items(), key=lambda item: (not item[0][1], -item[1].count)):
        pattern = pattern_of[message]
        others = places.setdefault(pattern, [])
        filed = place if place in others or (place and "" not in others) else next(iter(others), "")
        others.append(filed)
        key = " ".join(pattern) + PLACE + filed
        title = " ".join(pattern).replace(ANY, "*") if ANY in pattern else bug.title
        title += f" (in {place})" if place and place != "<module>" else ""
        whole = bugs.setdefault(key, Bug(key, title, bug.sample, {}))
        for source, count in bug.sources.items():
            whole.sources[source] = whole.sources.get(source, 0) + count
    return list(bugs.values())
