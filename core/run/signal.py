"""What went wrong lately, in one digest: for the operator, and for the loops that react to it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from jumar.core.config.parser import Config
from jumar.core.config.specs import FLOOR
from jumar.core.store.runs import CUT_OFF, FlagKind, RunRecord, RunStatus
from jumar.core.store.scores import Evaluations, Scored
from jumar.core.store.store import Store
from jumar.core.text import one_line, without_lead_in
from jumar.core.text.fences import as_data
from jumar.core.text.units import DAY, count

LISTED = 50  # runs in each group
TAIL = 1500  # bytes of a trace


class TroubledRun(Struct, frozen=True):
    run_id: str
    workflow: str
    time: float
    why: str  # one line
    trace: str = ""  # the end of the transcript
    scores: dict[str, float] = {}


class Signal(Struct, frozen=True):
    days: float
    runs: int
    failed: list[TroubledRun]  # newest first
    stale: list[TroubledRun]  # cut off or timed out
    low_scoring: list[TroubledRun]  # lowest first
    totals: dict[str, int]  # of each group, which lists at most LISTED

    @property
    def empty(self) -> bool:
        return not any(self.totals.values())

    def text(self, reasons: int = 10) -> str:
        """Render the digest as Markdown, with runs that went wrong alike on one line."""
        days = "1 day" if self.days == 1 else f"{self.days:g} days"
        if self.empty:
            return f"No run failed, went stale or scored low in the last {days} ({count(self.runs, 'run')})."
        parts = [f"In the last {days} there {'was' if self.runs == 1 else 'were'} {count(self.runs, 'run')}."]
        for name, total in self.totals.items():
            if total:
                lines = _lines(getattr(self, name), total, reasons)
                parts.append("\n".join([f"## {name.replace('_', '-').capitalize()}: {total}", *lines]))
        return "\n\n".join(parts)

    def prompt(self, reasons: int = 10) -> str:
        """A section for an agent's prompt, or nothing if all went well."""
        return "" if self.empty else as_data("What went wrong lately", self.text(reasons))


def digest(
    store: Store,
    config: Config,
    days: float = 7,
    workflows: Sequence[str] = (),
    *,
    engine: bool = True,
    low: bool = True,
) -> Signal:
    """Gather the troubled runs of these workflows, or of all. With no `engine`, a "running" one was cut off.

    Without `low`, the runs that only scored low are left out.
    """
    since = store.now() - days * DAY
    among = {"workflow": tuple(workflows)} if workflows else {}
    failed, stale = [], []
    for run in store.runs.troubled(since, **among):
        cut_off = run.flagged(FlagKind.CUT_OFF) or (run.active and not engine)
        if run.status == RunStatus.FAILED and not run.flagged(FlagKind.TIMED_OUT):
            failed.append(run)
        elif cut_off or run.error:
            stale.append(run)
    evaluations, lowest, lows = Evaluations(store.db), [], 0
    for name in (workflows or store.workflows()) if low else ():
        floor = floor_of(config, name)
        lowest += [(each, floor) for each in evaluations.worst(name, since, floor, LISTED)]
        lows += evaluations.number(name, since, under=floor)
    lowest.sort(key=lambda pair: pair[0].lowest)
    return Signal(
        days=days,
        runs=store.runs.count_since(since, **among),
        failed=[_entry(store, run) for run in failed[:LISTED]],
        stale=[_entry(store, run) for run in stale[:LISTED]],
        low_scoring=[_low(each, floor) for each, floor in lowest[:LISTED]],
        totals={"failed": len(failed), "stale": len(stale), "low_scoring": lows},
    )


def floor_of(config: Config, workflow: str) -> float:
    """The score under which a run of this workflow counts as low."""
    return next(
        (spec.floors[workflow] for spec in config.workflows.values() if workflow in spec.floors), FLOOR
    )


def _entry(store: Store, run: RunRecord) -> TroubledRun:
    why = (
        CUT_OFF if run.flagged(FlagKind.CUT_OFF) else "It was cut off, and resumes when an engine next runs."
    )
    if run.error:
        # The first line says how it ended, and the last ones of a program's output say why.
        first, *rest = run.error.strip().split("\n")
        last = " ".join([line for line in rest if line.strip()][-3:])
        why = f"{one_line(without_lead_in(first).partition('── ')[0], 400)} {one_line(last, 400)}".strip()
    return TroubledRun(run.id, run.workflow, run.created, why, tail(store, run.id))


def tail(store: Store, run_id: str) -> str:
    with suppress(OSError, ValueError):
        written = [path for path in store.runs.transcripts(run_id) if path.stat().st_size]
        latest = max(written, key=lambda path: path.stat().st_mtime_ns)
        with latest.open("rb") as file:
            file.seek(max(0, latest.stat().st_size - TAIL))
            return file.read(TAIL).decode(errors="replace").strip()
    return ""


def _low(each: Scored, floor: float) -> TroubledRun:
    scores = ", ".join(f"{name} {value:.2f}" for name, value in each.scores.items() if value < floor)
    why = one_line(f"{scores}. {each.notes}", 400)
    return TroubledRun(each.run_id, each.workflow, each.time, why, scores=each.scores)


def _lines(entries: list[TroubledRun], total: int, reasons: int) -> Iterator[str]:
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry in entries:
        alike[entry.workflow, entry.why].append(entry.run_id)
    for (workflow, why), ids in sorted(alike.items(), key=lambda item: -len(item[1]))[:reasons]:
        more = f" and {len(ids) - 3} more" if len(ids) > 3 else ""
        yield f"- {workflow} ({', '.join(ids[:3])}{more}): {why}"
        total -= len(ids)
    if total:
        yield f"- and {total} more"
