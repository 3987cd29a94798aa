"""Logs of attempts, evaluations and tickets into the store, and the store out as tables."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial

import msgspec
from msgspec import Struct

from jumar.core.config.parser import require_name
from jumar.core.errors import InputError
from jumar.core.interchange.evaluations import evaluation_line, read_evaluations
from jumar.core.interchange.history import Entry, read_history
from jumar.core.interchange.ledger import COLUMNS, cells
from jumar.core.interchange.streams import batches
from jumar.core.interchange.tables import stream_table, table_lines
from jumar.core.store.attempts import ENDED, Attempt, AttemptStatus
from jumar.core.store.facts import DIRECTION
from jumar.core.store.progress import counted
from jumar.core.store.tickets import Ticket
from jumar.core.supervisor.reader import Reader
from jumar.core.supervisor.review import Review
from jumar.core.supervisor.score_files import Taken, given_out, take_in
from jumar.core.supervisor.scores import Scorekeeper
from jumar.core.text import digest, one_line

SCORES_AT_ONCE = 20_000


class Imported(Struct, frozen=True):
    workflow: str
    added: dict[str, int]  # by what they are: attempts, evaluations, runs, proposals, tickets
    known: int = 0  # rows that were there already
    assumed: list[str] = []
    torn: list[str] = []  # a sentence for each row that was left out
    notes: list[str] = []  # what a bundle has left for the operator to do


def import_attempts(
    jumar: Reader, name: str, lines: Iterable[str], label: str, metric: str, direction: str
) -> Imported:
    require_name(name)
    store, spec = jumar.store, jumar.config().workflows.get(name)
    direction = direction or getattr(spec, "direction", None) or ""
    history = read_history(lines, label, metric, direction, partial(counted, jumar.data, "Checking rows"))
    added, read, now = 0, 0, store.now()
    with store.write():
        # jumar's own ledger, or an export, holds rows that the store has under other ids.
        stored = counted(jumar.data, "Comparing", store.attempts.stream(workflow=name, status=ENDED))
        present = Counter(map(_fingerprint, stored))
        for batch in batches(counted(jumar.data, "Storing rows", history.rows)):
            rows, new = [_attempt(name, entry, now) for entry in batch], []
            known = {each.id: each for each in store.attempts.find(id=tuple(row.id for row in rows))}
            for row in rows:
                if is_present := bool(present) and present[key := _fingerprint(row)] > 0:
                    present[key] -= 1
                if (old := known.get(row.id)) and (old.metric, old.delta) != (row.metric, row.delta):
                    store.attempts.change(row.id, metric=row.metric, delta=row.delta)  # another --metric
                elif not (old or is_present):
                    new.append(row)
            added, read = added + store.attempts.add_all(new), read + len(rows)
        store.set_fact(DIRECTION.of(name), history.direction)
        store.event("attempts.imported", workflow=name, count=added)
    return Imported(name, {"attempts": added}, read - added, history.assumed, history.torn)


def import_evaluations(jumar: Reader, name: str, lines: Iterable[str], label: str) -> Imported:
    require_name(name)
    name, (rows, torn) = Scorekeeper(jumar).judged_by(name), read_evaluations(lines, label)
    with jumar.store.write():
        # Whether a row corrects another depends on all rows with its run's id, so those are taken together.
        parts = counted(
            jumar.data, "Storing batches of scores", rows.parts(lambda row: row.run_id, SCORES_AT_ONCE)
        )
        each = [take_in(jumar.store, name, list(part)) for part in parts]
        taken = Taken(sum(one.added for one in each), sum(one.second for one in each))
        if taken.added:
            jumar.store.event("scores.imported", workflow=name, count=taken.added)
    return Imported(name, {"evaluations": taken.added}, len(rows) - taken.added, taken.told, torn)


def import_tickets(jumar: Reader, lines: Iterable[str], label: str) -> Imported:
    """Take in what `jumar route --json` printed, once or many times."""
    table, tickets = stream_table(lines, label, lambda keys: "ticket" in keys, "ticket"), []
    for where, drawn in table.rows:
        try:
            tickets.append(msgspec.convert(drawn.get("draw"), Ticket))
        except msgspec.ValidationError as error:
            raise InputError(
                f"{label}, {where}: `draw` is not as `jumar route --json` prints it ({error})."
            ) from None
    added, files = Review(jumar).take(tickets), dict.fromkeys(ticket.routing for ticket in tickets)
    return Imported(", ".join(files), {"tickets": added}, len(tickets) - added, torn=table.torn)


def export(jumar: Reader, name: str, format: str, what: str) -> Iterator[str]:
    store, scoring, name = jumar.store, Scorekeeper(jumar), jumar.known(name)
    if not what:
        has_attempts = store.attempts.last(workflow=name, status=ENDED)
        what = "attempts" if has_attempts else "scores" if scoring.exceeds(name, 0) else "runs"
    if what == "attempts":
        attempts = store.attempts.stream(workflow=name, status=ENDED)
        return table_lines(COLUMNS, (cells(each.row) for each in attempts), format or "tsv")
    if what == "scores" and format in ("", "jsonl"):
        return map(evaluation_line, given_out(store, scoring.subject(name)))
    if what == "scores":
        scores = (
            (row.run_id, _iso(row.time), criterion, value, row.author_of(criterion))
            for row in scoring.table.stream(workflow=scoring.subject(name))
            for criterion, value in row.scores.items()
        )
        return table_lines(("run_id", "timestamp", "criterion", "value", "author"), scores, format)
    runs = ((r.id, _iso(r.created), r.status, r.cost_usd, r.error) for r in store.runs.stream(workflow=name))
    return table_lines(("run_id", "timestamp", "status", "cost_usd", "error"), runs, format or "tsv")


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


def _fingerprint(row: Attempt) -> int:
    return hash((row.iteration, (row.commit or "")[:7], row.status, one_line(row.description, 500)))


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")
