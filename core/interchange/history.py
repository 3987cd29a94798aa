"""Experiment logs that other loops wrote: loop-results.tsv, results.tsv and autoresearch.jsonl."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.interchange.ledger import Row
from jumar.core.interchange.numerals import AmbiguousError, decimal_mark, is_empty, is_numeral, read_numeral
from jumar.core.interchange.tables import Sheet, as_typed, column_key, read_table
from jumar.core.text import digest, one_line

_COLUMNS = {
    "iteration": "iteration iter run round experiment exp exp_id experiment_id run_id step id # no",
    "commit": "commit sha hash commit_hash commit_sha git_commit",
    "status": "status kept keep decision accepted verdict outcome result",
    "description": "description desc hypothesis change changes summary idea notes note rationale",
    "other": "timestamp date datetime created delta segment type guard seed index unnamed:_0",
}
_NOT_METRICS = set(" ".join(_COLUMNS.values()).split()) - {"result"}
_WORDS = {
    "baseline": "baseline base",
    "keep": "keep kept yes y true 1 accept accepted improved shipped merged adopted promoted winner won ✓ ✅",
    "discard": "discard discarded no n false 0 reject rejected revert reverted regressed rolled_back dropped ✗ ❌",
    "guard-failed": "guard_failed guard_fail checks_failed",
    "crash": "crash crashed error fail failed timeout oom metric_error",
    "no-op": "no_op noop skip skipped",
    "refused": "refused hook_blocked",
}
_STATUSES = {word: status for status, words in _WORDS.items() for word in words.split()}
_KEPT = ("baseline", "keep")
_LOWER = "loss rmse mse mae bpb error errors latency ms µs time cost ppl"

Cells = dict[str, Any]


class Entry(Row, frozen=True):
    id: str  # the same each time that this attempt is read, also from a longer file or with another metric


class AttemptLog(Struct, frozen=True):
    rows: list[Entry]
    direction: str  # "higher" or "lower"
    metric: str
    assumed: list[str]  # one sentence for each thing that the file did not say
    torn: list[str]  # one sentence for each row that was left out, with its line


def parse_history(
    text: str, name: str, metric: str | None = None, direction: str | None = None
) -> AttemptLog:
    table = read_table(text, name, _is_header, "header line with a `status` or `kept` column")
    rows, main, stated = _attempts(table)
    keys = list(dict.fromkeys(key for _, cells in rows for key in cells if key))
    if not rows:
        raise InputError(table.torn[0] if table.torn else f"{name} has a header but no attempts to import.")
    roles = {
        role: next((key for key in names.split() if key in keys), "-") for role, names in _COLUMNS.items()
    }
    if roles["status"] == "-":
        raise InputError(f"{name} has no `status` or `kept` field, so it is not a log of attempts.")
    assumed: list[str] = []
    column = _metric_column(
        rows, [key for key in keys if key != roles["status"]], metric, main, name, assumed
    )
    entries, torn = _entries(rows, roles, column, table.delimiter, name)
    if not entries:
        raise InputError(torn[0])
    for other in sorted(stated.keys() - {column, ""}):
        if lines := [where for where, cells in rows if other in cells and column not in cells]:
            assumed.append(
                f"{name}, {one_line(', '.join(lines), 80)}: the log's metric there is {other}, so those attempts "
                f"have no {column}; --metric {other} reads that instead."
            )
    direction = direction or stated.get(column) or (stated[""] if column == (main or column) else "")
    if not direction:
        direction, why = _direction(entries, column)
        assumed.append(f"Assumed that {direction} is better, {why}; --direction says otherwise.")
    entries = _with_deltas(entries, direction, assumed)
    return AttemptLog(entries, direction, column, assumed, table.torn + torn)


def _is_header(keys: list[str]) -> bool:
    named = sum(key in _NOT_METRICS or key == "metric" for key in keys)
    return (named > 1 or "status" in keys[1:]) and any(key in keys for key in _COLUMNS["status"].split())


def _attempts(table: Sheet) -> tuple[list[tuple[str, Cells]], str, dict[str, str]]:
    """The rows that are attempts, the file's last metric, and the direction of each; "" is for an unnamed one."""
    said = re.search(r"direction\W+(higher|lower)|(higher|lower)[ _]is[ _]better", table.preamble.lower())
    rows, main, stated = [], "", {"": said[1] or said[2] if said else ""}
    for where, cells in table.rows:
        if not table.delimiter and cells.get("type") == "config":
            main = column_key(one_line(str(cells.get("metricname") or "")))
            stated[main] = next(
                (word for word in ("higher", "lower") if cells.get("bestdirection") == word), ""
            )
        elif not (table.delimiter and _is_comment(cells)):
            if main and "metric" in cells:  # the log may change its metric midway
                cells[main] = cells.pop("metric")
            others = cells.pop("metrics") if isinstance(cells.get("metrics"), dict) else {}
            rows.append(
                (where, cells | {k: v for key, v in others.items() if (k := column_key(key)) not in cells})
            )
    return rows, main or ("metric" if any("metric" in cells for _, cells in rows) else ""), stated


def _is_comment(cells: Cells) -> bool:
    """Whether a row is a comment. A whole row that begins with "#3" or a spreadsheet's "#REF!" is not."""
    first = str(next(iter(cells.values()), ""))
    return first.startswith("# ") or (first.startswith("#") and len(cells) < 3)


def _metric_column(
    rows: list[tuple[str, Cells]],
    keys: list[str],
    chosen: str | None,
    main: str,
    name: str,
    assumed: list[str],
) -> str:
    votes = Counter[str]()
    for _, cells in rows:
        votes.update(
            {key: 1 if is_numeral(cell) else -1 for key, cell in cells.items() if not is_empty(cell)}
        )
    numeric = [key for key in keys if key not in _NOT_METRICS and votes.get(key, -1) >= 0]
    listed = one_line(", ".join(numeric)) or "none"
    if chosen:
        for key in keys:
            if key.casefold() == column_key(chosen).casefold() and votes[key] >= 0:
                return key
        if column_key(chosen) != "metric" or not main:
            raise InputError(f'{name} has no column of numbers named "{chosen}"; it has {listed}.')
    if main in keys:
        return main
    if not numeric:
        raise InputError(f"{name} has no column of numbers to use as the metric.")
    if len(numeric) > 1:
        assumed.append(f"Assumed that the metric is {numeric[0]}, the first of {listed}; --metric chooses.")
    return numeric[0]


def _entries(
    rows: list[tuple[str, Cells]], roles: dict[str, str], column: str, delimiter: str, name: str
) -> tuple[list[Entry], list[str]]:
    mark = decimal_mark(cells.get(column) for _, cells in rows)
    columns = list(dict.fromkeys(key for _, cells in rows for key in cells if key))
    entries: list[Entry] = []
    torn = []
    seen = Counter[str]()
    for where, cells in rows:
        try:
            if delimiter:
                _mend(cells, columns, roles, delimiter)
            entry = _entry(cells, roles, column, mark, entries[-1].iteration + 1 if entries else 0)
        except AmbiguousError as error:
            raise InputError(
                f"{name}, {where}: the comma in {error} is ambiguous; write 1234 or 1.234."
            ) from None
        except ValueError as error:
            torn.append(f"{name}, {where}: {error}.")
            continue
        identity = f"{entry.commit or entry.iteration}\t{entry.status}\t{entry.description}"
        seen[identity] += 1
        entries.append(replace(entry, id=digest(f"{identity}\t{seen[identity]}")))
    return entries, torn


def _mend(cells: Cells, columns: list[str], roles: dict[str, str], delimiter: str) -> None:
    """A description in the last column may be missing, or hold the delimiter. Other rows must fit."""
    extra, description = cells.get("", []), roles["description"]
    # A row that was glued to an unfinished one has its first cell in the description, and its status further on.
    glued = dict(zip(columns[1:], extra, strict=False)).get(roles["status"], "")
    if any(key not in cells for key in columns if key != description):
        raise ValueError(f"the row is cut short, with {len(cells)} of {len(columns)} cells")
    if extra and (columns[-1] != description or column_key(glued) in _STATUSES or _WORDS.keys() & extra):
        raise ValueError(f"the row has {len(columns) + len(extra)} cells, and the header {len(columns)}")
    if extra:
        cells[description] = f"{delimiter} ".join([cells[description], *filter(None, extra)])


def _entry(cells: Cells, roles: dict[str, str], column: str, mark: str, position: int) -> Entry:
    number, commit, word, description = (
        "" if (cell := cells.get(roles[role])) in (None, "-") else str(cell)
        for role in ("iteration", "commit", "status", "description")
    )
    status = _STATUSES.get(column_key(word.partition("(")[0].rstrip(".")))
    if not status:
        raise ValueError(f'the status "{one_line(word, 40)}" is not keep, discard, crash or the like')
    try:
        metric = None if status == "crash" else read_numeral(cells.get(column), mark)
    except AmbiguousError:
        raise
    except ValueError:
        raise ValueError(f'{column} is "{one_line(str(cells[column]), 40)}", which is not a number') from None
    delta = None
    if column == "metric" and metric is not None:
        with suppress(ValueError):
            delta = read_numeral(cells.get("delta"), mark) if "%" not in str(cells.get("delta")) else None
    counted = re.fullmatch(r"\D{0,12}([0-9]{1,9})(?:[.,]0+)?", number)
    commit = "" if is_empty(commit) else one_line(as_typed(commit), 64)
    return Entry(
        int(counted[1]) if counted else position,
        commit or None,
        metric,
        delta,
        status,
        one_line(as_typed(description), 2000),
        "",
    )


def _direction(entries: list[Entry], column: str) -> tuple[str, str]:
    """Which way the file's own keeps and discards point, or else its metric's name."""
    kept: list[float] = []
    votes = 0
    for entry in entries:
        if entry.metric is None:
            continue
        rise = (entry.metric > kept[-1]) - (entry.metric < kept[-1]) if kept else 0
        if entry.status in _KEPT:
            votes += rise
            kept.append(entry.metric)
        elif entry.status == "discard" and entry.metric:
            votes -= rise
    if trend := votes or (kept[-1] - kept[0] if kept else 0):
        return "higher" if trend > 0 else "lower", "going by what was kept"
    if set(_LOWER.split()) & set(re.findall(r"[^\W_]+", column)):
        return "lower", "going by the metric's name"
    return "higher", "as the file gives no sign"


def _with_deltas(entries: list[Entry], direction: str, assumed: list[str]) -> list[Entry]:
    """Give each entry its distance from the best so far, and drop any 0 that only stands for a failure."""
    better = max if direction == "higher" else min
    best = next((entry.metric for entry in entries if entry.status in _KEPT and entry.metric), None)
    result, zeros, started = [], 0, False
    for entry in entries:
        if entry.metric == 0 and entry.status == "discard" and best and better(0, best) == 0:
            entry, zeros = replace(entry, metric=None, delta=None), zeros + 1
        if entry.metric is not None:
            if started and best is not None and entry.delta is None:
                entry = replace(entry, delta=entry.metric - best)
            if entry.status in _KEPT and entry.metric is not None:
                best = better(best, entry.metric) if started and best is not None else entry.metric
                started = True
        result.append(entry)
    if zeros:
        assumed.append(
            f"Assumed that a discarded 0 means no measurement, since it would be the best ({zeros})."
        )
    return result
