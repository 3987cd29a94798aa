"""Reading the logs that have changed, so that each turn of a chat belongs to exactly one run."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.run.run import Run
from jumar.core.store.facts import Key
from jumar.core.store.progress import counted
from jumar.core.text.units import DAY, has_passed
from jumar.core.workflows.chats.chat import Chat
from jumar.core.workflows.chats.finding import LogFile, Places, log_files
from jumar.core.workflows.chats.log import Record, StepKind, records
from jumar.core.workflows.chats.spec import ChatsSpec

LONGEST = 7 * DAY  # a chat that goes on after this long becomes another run, so that its date stays true
OPENING = 200  # records, among which a log must say where its chat began


class Read(Struct, frozen=True):
    """A log as it was when it was last read."""

    size: int
    changed: float
    prompts: list[str]  # those that were taken from it


READ = Key("chat-log", Read)  # by workflow and log
TREES = Key("chat-worktrees", list[str])  # by workflow


class Intake:
    def __init__(self, run: Run[ChatsSpec], *, patient: bool) -> None:
        """A `patient` one leaves the chats that are going on for later."""
        self.run, self.patient = run, patient
        self.going_on, self.unreadable = 0, dict[str, str]()
        self._damaged: dict[str, str] = {}  # unlike an unreadable log, such a one is not read again
        self._places = Places(run.project, run.recall(TREES, run.name) or ())
        self._read = run.store.facts(READ.of(run.name))
        self._owners = {prompt: key for key, read in self._read.items() for prompt in read.prompts}

    def logs(self) -> Iterator[LogFile]:
        """Yield this project's logs that have changed. A fork comes after the chat that it copies."""
        spec, now, found = self.run.spec, self.run.store.now(), []
        for log in log_files(spec.logs_of, self.run.env, now - spec.window):
            if (read := self._read.get(log.key)) and (read.size, read.changed) == (log.size, log.changed):
                continue
            origin = log.format.origin(islice(self._records(log), OPENING))
            if not origin or origin.folder not in self._places:
                continue
            if self.patient and not has_passed(spec.idle, log.changed, now):
                self.going_on += 1
            else:
                found.append((origin.time, log))
        found.sort(key=lambda each: (each[0], each[1].changed))
        yield from counted(self.run.project.data, "Reading chat logs", [log for _, log in found])

    def chats(self, log: LogFile) -> Iterator[Chat]:
        """Yield the log's chats, without the turns that it copied from another log or took in another project."""
        chat, own, prompts, time = None, False, dict[str, None](), 0.0
        continues = False
        for step in log.format.steps(self._records(log)):
            step = replace(step, time=(time := step.time or time or log.changed))
            if step.kind is StepKind.PROMPT:
                here = not step.folder or step.folder in self._places
                own = here and step.id not in prompts and self._owners.setdefault(step.id, log.key) == log.key
                if own:
                    prompts[step.id] = None
                    if chat and time - chat.started > LONGEST:
                        yield chat
                        chat = None
                    chat = chat or Chat(step, continues)
            continues |= step.kind in (StepKind.PROMPT, StepKind.FORK)
            if chat and own:
                chat.add(step)
        if chat:
            yield chat
        self._read[log.key] = Read(log.size, log.changed, list(prompts))

    @property
    def problems(self) -> list[str]:
        """A sentence for each log that could not be read whole."""
        return list((self._damaged | self.unreadable).values())

    def remember(self, log: LogFile) -> None:
        """Note that a log's chats are stored, so that it is not read again until it changes."""
        if log.key not in self.unreadable:
            self.run.remember(READ.of(self.run.name), log.key, self._read[log.key])

    def remember_worktrees(self) -> None:
        """A worktree's chats outlive it."""
        self.run.remember(TREES, self.run.name, sorted(map(str, self._places.trees)))

    def _records(self, log: LogFile) -> Iterator[Record]:
        def skipped(line: int) -> None:
            said = f"{log.path} was read only in part: line {line} is not one JSON object, or is too long."
            self._damaged.setdefault(log.key, said)

        try:
            for record in records(log.path, skipped):
                self.run.stop.check()
                yield record
        except OSError as error:
            self.unreadable[log.key] = f"{log.path} cannot be read: {error.strerror or error}."
