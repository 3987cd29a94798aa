"""One chat, gathered step by step in bounded memory, and written out for people and judges to read."""

import re
import string
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from jumar.core.text import as_shown, one_line, visible
from jumar.core.text.excerpts import excerpt
from jumar.core.text.units import count
from jumar.core.workflows.chats.log import ChatStep, StepKind
from jumar.core.workspace.secrets import Mask, scrub

# These are characters. Together they stay under what a judge is shown whole.
START, MIDDLE, END = 25_000, 25_000, 35_000  # of a long chat; its middle keeps only the user's steps
WORDS, TOOL = 4000, 1200  # of one message, and of one tool call or result
MARGIN = 8000  # past a cut, which is masked with the rest, so that the cut splits no secret
IN_KEYS = f"{string.ascii_letters}{string.digits}_-+/=."
CONTINUES = "── note\n  This goes on from an earlier chat, which the agent knew and which is not shown.\n"
MARK = "CORRECTION: "
CORRECTIONS = {
    StepKind.REJECTION: "the user rejected this tool call",
    StepKind.INTERRUPTION: "the user interrupted the agent",
    StepKind.REWIND: "the user went back to before an earlier request",
}
TITLES = {
    StepKind.PROMPT: "user",
    StepKind.REPLY: "agent",
    StepKind.CALL: "tool call",
    StepKind.RESULT: "result",
    StepKind.FAILURE: "result, failed",
    StepKind.NOTE: "note",
}
_VARIABLE = re.compile(r"""\b([A-Z][A-Z0-9_]{1,80}) ?= ?["']?([^\s"'$(){}\[\]]{8,500})(?![^\s"'])""")


class TranscriptEntry(Struct, frozen=True):
    number: int
    title: str
    text: str  # not yet masked
    most: int  # characters of it that are shown
    missing: int  # characters that were dropped from its middle, to bound the memory
    by_user: bool = False
    corrects: bool = False

    @property
    def size(self) -> int:
        shown = min(len(self.text), self.most)
        return len(self.title) + shown + 2 * self.text.count("\n", 0, shown) + 60


class Latest:
    """The latest entries that fit in some number of characters."""

    def __init__(self, room: int) -> None:
        self.entries, self.room = deque[TranscriptEntry](), room

    def add(self, entry: TranscriptEntry) -> list[TranscriptEntry]:
        """Return the entries that had to make way."""
        self.entries.append(entry)
        self.room -= entry.size
        dropped = []
        while self.room < 0:
            dropped.append(self.entries.popleft())
            self.room += dropped[-1].size
        return dropped


class Texts(Struct, frozen=True):
    request: str
    transcript: str
    digest: str  # the corrections, the follow-ups and the last reply


class Chat:
    def __init__(self, first: ChatStep, continues: bool = False) -> None:
        self._opening = [CONTINUES] if continues else []
        self.id, self.started, self.finished = first.id, first.time, first.time
        self.steps = self.prompts = self.corrections = 0
        self.answered = False
        self._start, self._room = list[TranscriptEntry](), START
        self._middle, self._end = Latest(MIDDLE), Latest(END)
        self._stopped = False  # by the user, who has yet to say why

    def add(self, step: ChatStep) -> None:
        if self._stopped and step.kind in CORRECTIONS and not step.text:
            return  # one key press leaves several records
        entry = self._entry(step)
        self.steps, self.finished = self.steps + 1, max(self.finished, step.time)
        self.prompts += step.kind is StepKind.PROMPT
        self.corrections += step.kind in CORRECTIONS
        if step.kind in (StepKind.PROMPT, StepKind.REPLY, StepKind.CALL, *CORRECTIONS):
            self._stopped = step.kind in CORRECTIONS and not step.text
        self.answered |= step.kind in (StepKind.REPLY, StepKind.CALL)
        if self._room > 0:
            self._start.append(entry)
            self._room -= entry.size
            return
        for dropped in self._end.add(entry):
            if dropped.by_user:
                self._middle.add(dropped)

    def _entry(self, step: ChatStep) -> TranscriptEntry:
        most = WORDS if step.kind in (StepKind.PROMPT, StepKind.REPLY, StepKind.REJECTION) else TOOL
        text, kept = step.text, most + MARGIN
        if len(text) > 2 * kept:  # the words at the cuts go, since half a key is not recognized
            text = f"{text[:kept].rstrip(IN_KEYS)}\n[…]\n{text[-kept:].lstrip(IN_KEYS)}"
        missing = len(step.text) - len(text)
        if step.kind in CORRECTIONS:
            return TranscriptEntry(self.steps, MARK + CORRECTIONS[step.kind], text, most, missing, True, True)
        if step.kind is StepKind.PROMPT and self._stopped:
            return TranscriptEntry(self.steps, f"{MARK}the user then said", text, most, missing, True, True)
        title = "user, follow-up" if step.kind is StepKind.PROMPT and self.prompts else TITLES[step.kind]
        return TranscriptEntry(self.steps, title, text, most, missing, step.kind is StepKind.PROMPT)

    def texts(self, mask: Callable[[str], str]) -> Texts:
        """Write the chat out, without secrets. One that it shows as a variable is masked wherever it recurs."""
        entries, shown = [*self._start, *self._middle.entries, *self._end.entries], Mask({})
        for entry in entries:
            for name, value in _VARIABLE.findall(entry.text):
                shown.add_variables({name: value})
        clean = [(each, visible(scrub(shown(mask(as_shown(each.text))))).strip()) for each in entries]
        cut = [(each, excerpt(text, each.most, each.missing)) for each, text in clean]
        return Texts(cut[0][1], "\n".join([*self._opening, *_transcript(cut)]), "\n".join(_digest(clean)))


def _transcript(entries: Iterable[tuple[TranscriptEntry, str]]) -> Iterator[str]:
    """Texts are indented, so that none can pass for a heading."""
    following = 0
    for entry, text in entries:
        if entry.number > following:
            yield f"── {count(entry.number - following, 'step')} left out\n"
        following = entry.number + 1
        yield f"── {entry.title}\n" + "".join(f"  {line}".rstrip() + "\n" for line in text.splitlines())


def _digest(entries: list[tuple[TranscriptEntry, str]]) -> Iterator[str]:
    """Corrections come first, since a reader may be shown only the beginning."""
    corrections, follow_ups, failures, calls, call, reply = [], [], [], [], "", ""
    for entry, text in entries[1:]:
        if entry.corrects:
            about = f" (at `{call}`)" if call else ""
            corrections.append(
                f"- {entry.title.removeprefix(MARK)}{about}{f': {one_line(text, 400)}' if text else ''}"
            )
        elif entry.by_user:
            follow_ups.append(f"- {one_line(text, 300)}")
        elif entry.title == TITLES[StepKind.FAILURE]:
            failures.append(f"- `{call}`: {one_line(text, 160)}")
        elif entry.title == TITLES[StepKind.REPLY]:
            reply = excerpt(text, TOOL, entry.missing)
        if call := one_line(text, 120) if entry.title == TITLES[StepKind.CALL] else "":
            calls.append(f"- `{call}`")
    for title, lines in (
        ("Corrections", corrections),
        ("Follow-ups", follow_ups),
        ("Failed tool calls", failures),
        ("The last tool calls", calls[-6:]),
    ):
        if lines:
            yield "\n".join([f"{title}:", *list(dict.fromkeys(lines))[:12], ""])
    yield f"The agent's last reply:\n{reply or '(none)'}"
