"""evaluations.jsonl: one line of scores for each run that was judged."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.interchange.numerals import is_numeral, read_numeral
from jumar.core.interchange.streams import Spool
from jumar.core.interchange.tables import is_json, stream_table
from jumar.core.text import digest, one_line

_SHAPE = '{"run_id", "timestamp", "status", "scores": {name: 0..1}, "notes"}'


class Evaluation(Struct, frozen=True):
    run_id: str
    timestamp: float  # seconds since 1970
    status: str
    scores: dict[str, float]
    notes: str = ""
    author: str = ""
    scored_at: float = 0  # 0 if it is not known
    weak: tuple[str, ...] = ()
    quotes: dict[str, str] = {}


def is_evaluations(text: str, name: str = "") -> bool:
    """Whether a file to import holds scores of runs, rather than attempts."""
    head = text[:10_000].lower()
    of_runs = '"run_id"' in head or not re.search(r'"(metric|kept|keep|discard)"', head)
    return is_json(text) and ("evaluations" in name.lower() or ('"scores"' in head and of_runs))


def read_evaluations(lines: Iterable[str], name: str) -> tuple[Spool[Evaluation], list[str]]:
    """Return the rows, and a sentence for each that was left out, with its line."""
    table = stream_table(lines, name, lambda keys: "scores" in keys, f"JSON lines of {_SHAPE}")

    def readable() -> Iterator[Evaluation]:
        for where, cells in table.rows:
            try:
                yield _evaluation(cells)
            except ValueError as error:
                table.torn.append(f"{name}, {where}: {error}.")

    if not (rows := Spool(readable())):
        raise InputError(table.torn[0] if table.torn else f"{name} has no evaluations to import.")
    return rows, table.torn


def _evaluation(cells: dict[str, Any]) -> Evaluation:
    if missing := [key for key in ("timestamp", "scores") if cells.get(key) in (None, "")]:
        raise ValueError(f"the row has no {' or '.join(missing)}; each must be {_SHAPE}")
    if not isinstance(cells["scores"], dict):
        raise ValueError("`scores` must be an object of names and numbers")
    # A criterion that was not scored is left out, never taken as 0.
    scores = {
        name.strip(): _score(name, value) for name, value in cells["scores"].items() if value is not None
    }
    notes, weak, quotes = cells.get("notes") or "", cells.get("weak"), cells.get("quotes")
    timestamp, run_id = _seconds(cells["timestamp"]), cells.get("run_id")
    if run_id in (None, ""):  # the same row must get the same id in a later import
        run_id = "i" + digest(f"{cells.get('iteration')}\t{timestamp:.3f}")[:11]
    return Evaluation(
        run_id=one_line(str(run_id)),
        timestamp=timestamp,
        status=one_line(str(cells.get("status") or "")).lower(),
        scores=scores,
        notes=notes if isinstance(notes, str) else json.dumps(notes, ensure_ascii=False),
        author=one_line(str(cells.get("author") or ""), 100),
        scored_at=round(_seconds(cells["scored_at"]), 3) if cells.get("scored_at") else 0,
        weak=tuple(name for name in scores if isinstance(weak, list) and name in weak),
        quotes={name: str(quotes[name]) for name in scores if isinstance(quotes, dict) and quotes.get(name)},
    )


def _score(name: str, value: object) -> float:
    score = read_numeral(value, ".") if is_numeral(value) and "%" not in str(value) else None
    if score is None or not 0 <= score <= 1:
        raise ValueError(f'"{one_line(name, 40)}" is {one_line(str(value), 40)}, not a score from 0 to 1')
    return score


def _seconds(value: object) -> float:
    """Read an ISO time, local if it names no zone, or seconds or milliseconds since 1970."""
    try:
        if isinstance(value, int | float) and value > 1e8:
            return datetime.fromtimestamp(value / 1000 if value > 1e11 else value, UTC).timestamp()
        return datetime.fromisoformat(str(value).strip().upper()).astimezone(UTC).timestamp()
    except (ValueError, OverflowError, OSError):
        shown = one_line(str(value), 40)
        raise ValueError(f'the timestamp "{shown}" is not written like 2027-01-02T09:30:00Z') from None


def evaluation_line(row: Evaluation) -> str:
    fields = {"run_id": row.run_id, "timestamp": _iso(row.timestamp), "status": row.status}
    scored_at = row.scored_at and _iso(row.scored_at)
    optional = {"author": row.author, "scored_at": scored_at, "weak": row.weak, "quotes": row.quotes}
    given = {key: value for key, value in optional.items() if value}
    return json.dumps({**fields, "scores": row.scores, "notes": row.notes, **given}) + "\n"


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat().replace("+00:00", "Z")
