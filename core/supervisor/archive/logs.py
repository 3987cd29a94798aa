"""Logs of attempts and evaluations into the store, and the store out as tables."""

from collections import Counter
from datetime import UTC, datetime

from msgspec import Struct

from jumar.core.config.parser import require_name
from jumar.core.interchange.evaluations import parse_evaluations, render_evaluations
from jumar.core.interchange.history import Entry, parse_history
from jumar.core.interchange.ledger import COLUMNS, cells
from jumar.core.interchange.tables import write_table
from jumar.core.store.attempts import ENDED, Attempt, AttemptStatus
from jumar.core.store.facts import DIRECTION
from jumar.core.supervisor.reader import Reader
from jumar.core.supervisor.score_files import given_out, take_in
from jumar.core.supervisor.scores import Scoring
from jumar.core.text import digest, one_line


class Imported(Struct, frozen=True):
    workflow: str
    added: dict[str, int]  # by what they are: attempts, evaluations, runs, proposals
    known: int = 0  # rows that were there already
    assumed: list[str] = []
    torn: list[str] = []  # a sentence for each row that was left out
    notes: list[str] = []  # what a bundle has left for the operator to do


def import_attempts(jumar: Reader, name: str, text: str, label: str, metric: str, direction: str) -> Imported:
    require_name(name)
    store, spec = jumar.store, jumar.config().workflows.get(name)
    direction = direction or getattr(spec, "direction", None) or ""
    history = parse_history(text, label, metric or None, direction or None)
    with store.write():
        # jumar's own ledger, or an export, holds rows that the store has under other ids.
        present = Counter(map(_likeness, store.attempts.find(workflow=name, status=ENDED)))
        added = 0
        for entry in history.rows:
            row = _attempt(name, entry, store.now())
            present[_likeness(row)] -= 1
            if known := store.attempts.get(row.id):
                store.attempts.change(known.id, metric=row.metric, delta=row.delta)  # under another --metric
            elif present[_likeness(row)] < 0:
                store.attempts.add(row)
                added += 1
        store.set_fact(DIRECTION.of(name), history.direction)
        store.event("attempts.imported", workflow=name, count=added)
    return Imported(name, {"attempts": added}, len(history.rows) - added, history.assumed, history.torn)


def import_evaluations(jumar: Reader, name: str, text: str, label: str) -> Imported:
    require_name(name)
    scoring = Scoring(jumar)
    name, read = scoring.judged_by(name), parse_evaluations(text, label)
    taken = take_in(jumar.store, name, read.rows)
    if taken.added:
        jumar.store.event("scores.imported", workflow=name, count=taken.added)
    return Imported(name, {"evaluations": taken.added}, len(read.rows) - taken.added, taken.told, read.torn)


def export(jumar: Reader, name: str, format: str, what: str) -> str:
    attempts, scoring = jumar.history(name), Scoring(jumar)
    what = what or ("attempts" if attempts else "scores" if scoring.exceeds(name, 0) else "runs")
    if what == "attempts":
        return write_table(COLUMNS, (cells(each.row) for each in attempts), format or "tsv")
    if what == "scores" and format in ("", "jsonl"):
        return render_evaluations(given_out(jumar.store, scoring.subject(name)))
    if what == "scores":
        scores = ((s.run_id, _iso(s.time), s.criterion, s.value, s.author) for s in scoring.scores(name))
        return write_table(("run_id", "timestamp", "criterion", "value", "author"), scores, format)
    runs = ((r.id, _iso(r.created), r.status, r.cost_usd, r.error) for r in jumar.runs(name, -1)[::-1])
    return write_table(("run_id", "timestamp", "status", "cost_usd", "error"), runs, format or "tsv")


def _attempt(name: str, entry: Entry, now: float) -> Attempt:
    return Attempt(
        id=f"i{digest(name + entry.id)[:11]}:{entry.iteration}",
        run_id="",
        workflow=name,
        iteration=entry.iteration,
        status=AttemptStatus(entry.status),
        created=now,
        commit=entry.commit,
        metric=entry.metric,
        delta=entry.delta,
        description=entry.description,
    )


def _likeness(row: Attempt) -> tuple[object, ...]:
    return row.iteration, (row.commit or "")[:7], row.status, one_line(row.description, 500)


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")
