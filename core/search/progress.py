"""Following the value that verify prints as it goes, to cut a hopeless run short."""

import math
import time
from collections.abc import Sequence
from statistics import median
from typing import Any

from msgspec import Struct

from jumar.core.evidence.curves import KEPT, PARTS, Curve, comeback, hopeless, scatter
from jumar.core.run.run import Run
from jumar.core.search.reading.metric import value_in
from jumar.core.text import uncoloured
from jumar.core.text.units import number
from jumar.core.workspace.processes import Outcome

STEP = "curves"  # the key under which a run saves them
LINE = 2000  # characters that are kept of an unfinished line, and of the output's end


class Hopeless(Exception):
    """A run is to be ended, for this reason."""


class Curves(Struct):
    """What the finished runs of a search have shown."""

    by_tree: dict[str, Curve] = {}
    incumbent: Curve | None = None  # of the latest incumbent that has one
    comebacks: list[tuple[float, ...]] = []
    survives_nan: bool = False


class Watch:
    """Watches one call of the meter. It learns from a lone run, and cuts only one that is `against` an incumbent."""

    def __init__(self, run: Run[Any], name: str, commits: Sequence[str], against: str = "") -> None:
        # Python holds back what it prints to a pipe. All runs get this, so that they are timed alike.
        self.env = {"PYTHONUNBUFFERED": "1"} if name else {}
        self._run, self._name = run, name if len(commits) == 1 else ""
        self._values: list[float] = []
        self._parts: list[float] = []
        self._unfinished, self._tail = ["", ""], ""
        self._began = self._seconds = 0.0
        self._read, self._saw_nan = 0, False
        if self._name:
            self._tree, self._curves = run.git.tree(commits[0]), run.load(STEP, Curves) or Curves()
            best = run.git.tree(against) if against else self._tree
            self._may_cut = best != self._tree
            self._incumbent = self._curves.by_tree.get(best, self._curves.incumbent if against else None)

    @property
    def tail(self) -> str:
        """Whole lines only, so that no secret is split before it is masked."""
        lines = self._tail.splitlines()[len(self._tail) == LINE :]
        return self._run.mask(uncoloured("\n".join(lines[-10:])))

    def read(self, text: str, is_stderr: bool) -> None:
        if not self._name:
            return
        text = self._unfinished[is_stderr] + text
        end = max(text.rfind("\n"), text.rfind("\r")) + 1
        self._unfinished[is_stderr], self._tail = text[end:][-LINE:], (self._tail + text[:end])[-LINE:]
        for line in uncoloured(text[:end]).splitlines():
            if self._name.casefold() in line.casefold() and (value := value_in(line, self._name)) is not None:
                self._add(value)

    def finish(self, outcomes: Sequence[Outcome]) -> None:
        if not (self._name and self._values and outcomes[0].ok):
            return
        curve, run = Curve.of(self._values, self._seconds), self._run
        with run.store.write():
            curves = run.load(STEP, Curves) or Curves()
            curves.survives_nan |= self._saw_nan
            if self._incumbent:
                seen = (
                    comeback(self._incumbent, self._parts, curve.values[-1])
                    if self._may_cut
                    else scatter(self._incumbent, curve.values)
                )
                curves.comebacks = [*curves.comebacks, seen][-KEPT:]
            if self._may_cut or not curves.incumbent:
                curves.incumbent = self._incumbent or curve
            curves.by_tree = dict([*curves.by_tree.items(), (self._tree, curve)][-KEPT:])
            run.save(STEP, curves)

    def _add(self, value: float) -> None:
        if not math.isfinite(value):
            if self._may_cut and not self._curves.survives_nan:
                raise Hopeless(f"Cut short: {self._name} went to {value}.")
            self._saw_nan = True
            return
        # Timed from the first print, so that a wait for a device, a build or a compiler does not count.
        self._began = self._began or time.monotonic()
        self._seconds = time.monotonic() - self._began
        self._values.append(value)
        if not (incumbent := self._incumbent):
            return
        done = min(int(PARTS * incumbent.share(len(self._values), self._seconds)), PARTS)
        if done > len(self._parts):
            self._parts += [median(self._values[self._read :])] * (done - len(self._parts))
            self._read = len(self._values)
            if self._may_cut and hopeless(incumbent, self._parts, self._curves.comebacks):
                raise Hopeless(
                    f"Cut short at {done / PARTS:.0%}: {self._name} was {number(self._parts[-1])}, "
                    f"where the best so far had {number(incumbent.values[done - 1])}."
                )
