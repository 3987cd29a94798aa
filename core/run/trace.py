"""What the operator sees of a run at work: its transcript, and its phase."""

import threading
import time
from contextlib import suppress

from msgspec.structs import replace

from jumar.core.store.runs import Activity, RunRecord
from jumar.core.store.store import Store
from jumar.core.workspace.secrets import Mask

HELD_BACK = 200  # characters of an unfinished word, which may be the first half of a secret
STEP_LIMIT = 2_000_000  # characters that are kept whole of one step, such as a run of verify
TAIL = 20_000  # past that, the latest so many are kept: at the step's end, and now and then for the live pane
TAIL_SECONDS = 30
RUN_LIMIT = 1_000_000_000  # bytes, for all transcripts of a run
_USED = "transcribed"


class Trace:
    def __init__(self, store: Store, run: RunRecord, iteration: int, mask: Mask) -> None:
        self.store, self.mask = store, mask
        self.path = store.runs.transcript(run.id, iteration)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self.path.open("ab", buffering=0)
        self._lock, self._unfinished = threading.Lock(), ""
        self._room, self._tail, self._skipped, self._shown = STEP_LIMIT, "", 0, time.monotonic()
        self._run_id, self._written = run.id, 0
        self._run_room = max(RUN_LIMIT - (store.runs.load(run.id, _USED, int) or 0), 0)
        self._activity = Activity(
            id=f"{run.id}:{iteration}",
            run_id=run.id,
            workflow=run.workflow,
            iteration=iteration,
            phase="",
            since=store.now(),
        )

    def write(self, text: str, is_stderr: bool = False) -> None:
        with self._lock:
            text = self._unfinished + text
            cut = max(text.rfind(" "), text.rfind("\n"), text.rfind("\r")) + 1
            cut = cut if len(text) - cut <= HELD_BACK else len(text)
            self._unfinished = text[cut:]
            self._add(text[:cut])

    def _add(self, text: str) -> None:
        if len(text) <= self._room:
            self._room -= len(text)
            self._store(self.mask(text))
            return
        if self._room:  # whole lines, so that the cut splits no secret
            head = text[: text.rfind("\n", 0, self._room) + 1]
            self._store(self.mask(head))
            text, self._room, self._shown = text[len(head) :], 0, time.monotonic()
        self._tail, self._skipped = (self._tail + text)[-2 * TAIL :], self._skipped + len(text)
        if time.monotonic() - self._shown > TAIL_SECONDS:
            self._show_tail()

    def _show_tail(self) -> None:
        tail = self.mask(self._tail)
        if self._skipped > len(self._tail):  # the first half goes, as it may begin inside a secret
            tail = tail[TAIL:]
            tail = f"\n[jumar left out {self._skipped - len(tail):,} characters of output here]\n{tail}"
        self._store(tail)
        self._tail, self._skipped, self._shown = "", 0, time.monotonic()

    def _store(self, text: str) -> None:
        if self._written <= self._run_room:
            self._written += len(data := text.encode(errors="replace"))
            full = f"\n[This run's transcripts have reached the limit of {RUN_LIMIT / 1e9:g} GB]\n"
            self._file.write(data if self._written <= self._run_room else full.encode())

    def heading(self, title: str, text: str = "") -> None:
        with self._lock:
            self._show_tail()
            self._room = STEP_LIMIT
        self.write(f"\n── {title}\n{text.rstrip()}\n" if text else f"\n── {title}\n")

    def phase(self, phase: str) -> None:
        if phase != self._activity.phase:
            self._activity = self.store.activities.put(replace(self._activity, phase=phase))

    def rest(self) -> None:
        """Show nothing, while the run's attempts do the work."""
        self.store.activities.remove(id=self._activity.id)
        self._activity = replace(self._activity, phase="")

    def measured(self, value: float) -> None:
        """Shown with the next phase."""
        self._activity = replace(self._activity, measurements=(*self._activity.measurements[-39:], value))

    def close(self) -> None:
        with suppress(OSError), self._file:
            self.write("\n" if self._unfinished else "")
            self._show_tail()
        with self.store.write():
            used = self.store.runs.load(self._run_id, _USED, int) or 0
            self.store.runs.save(self._run_id, _USED, used + self._written)
            self.store.activities.remove(id=self._activity.id)
