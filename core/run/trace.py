"""What the operator sees of a run at work: its transcript, and its phase."""

import threading
from contextlib import suppress

from msgspec.structs import replace

from jumar.core.store.runs import Activity, RunRecord
from jumar.core.store.store import Store
from jumar.core.workspace.secrets import Mask

HELD_BACK = 200  # characters of an unfinished word, which may be the first half of a secret


class Trace:
    def __init__(self, store: Store, run: RunRecord, iteration: int, mask: Mask) -> None:
        self.store, self.mask = store, mask
        self.path = store.runs.transcript(run.id, iteration)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self.path.open("ab", buffering=0)
        self._lock, self._unfinished = threading.Lock(), ""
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
            self._file.write(self.mask(text[:cut]).encode(errors="replace"))

    def heading(self, title: str, text: str = "") -> None:
        self.write(f"\n── {title}\n{text.rstrip()}\n" if text else f"\n── {title}\n")

    def phase(self, phase: str) -> None:
        if phase != self._activity.phase:
            self._activity = self.store.activities.put(replace(self._activity, phase=phase))

    def measured(self, value: float) -> None:
        """Shown with the next phase."""
        self._activity = replace(self._activity, measurements=(*self._activity.measurements[-39:], value))

    def close(self) -> None:
        with suppress(OSError), self._file:
            self.write("\n" if self._unfinished else "")
        self.store.activities.remove(id=self._activity.id)
