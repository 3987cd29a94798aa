"""Experiment logs that other loops wrote: loop-results.tsv, results.tsv and autoresearch.jsonl."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.interchange.ledger import LedgerRow
from jumar.core.interchange.numerals import (
    AmbiguousError,
    agreed,
    decimal_marks,
    is_empty,
    is_numeral,
    read_numeral,
)
from jumar.core.interchange.streams import Spool, batches
from jumar.core.interchange.tables import Cells, Rows, Sheet, as_typed, column_key, stream_table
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
_COUNT = re.compile(r"\D{0,12}([0-9]{1,9})(?:[.,]0+)?")

Watch = Callable[[Iterable[tuple[str, Cells]]], Iterable[tuple[str, Cells]]]  # shows how far a pass has come


class Entry(LedgerRow, frozen=True):
    id: str = ""  # the same each time that it is read, also from a longer file or with another metric


class AttemptLog(Struct, frozen=True):
    rows: Iterable[Entry]  # to be gone through once
    direction: str  # "higher" or "lower"
    metric: str
    assumed: list[str]  # a sentence for each guess; the list is complete once the rows have been read
    torn: list[str]  # one sentence for each row that was left out, with its line


class LogScan:
    """The first pass over a log. It sets the rows that are attempts aside, and finds out what their columns hold."""

    def __init__(self, table: Sheet, chosen: str) -> None:
        said = re.search(r"direction\W+(higher|lower)|(higher|lower)[ _]is[ _]better", table.preamble.lower())
        self.rows, self.delimiter = Spool[tuple[str, Cells]](), table.delimiter
        self.main = ""  # the file's last metric
        self.stated = {"": said[1] or said[2] if said else ""}  # directions by metric; "" is unnamed
        self.votes: dict[str, int] = {}  # by column, in their order: its numbers, less its other cells
        self.marks: dict[str, set[str]] = defaultdict(set)
        self.filled: set[str] = set()
        for batch in batches(self._attempts(table)):
            self.rows.extend(batch)
            self._count(batch, column_key(chosen).casefold())
        self.main = self.main or ("metric" if "metric" in self.votes else "")
        self.roles = {
            role: next((key for key in names.split() if key in self.votes), "-")
            for role, names in _COLUMNS.items()
        }

    def _attempts(self, table: Sheet) -> Rows:
        for where, cells in table.rows:
            if not table.delimiter and cells.get("type") == "config":
                self.main = column_key(one_line(str(cells.get("metricname") or "")))
                words = (word for word in ("higher", "lower") if cells.get("bestdirection") == word)
                self.stated[self.main] = next(words, "")
            elif not (table.delimiter and _is_comment(cells)):
                if self.main and "metric" in cells:  # the log may change its metric midway
                    cells[self.main] = cells.pop("metric")
                if isinstance(cells.get("metrics"), dict):
                    cells |= {
                        k: v for key, v in cells.pop("metrics").items() if (k := column_key(key)) not in cells
                    }
                yield where, cells

    def _count(self, batch: list[tuple[str, Cells]], chosen: str) -> None:
        columns = defaultdict(list)
        for _, cells in batch:
            for key, cell in cells.items():
                columns[key].append(cell)
        for key in filter(None, columns):
            self.votes.setdefault(key, 0)
            if key not in _NOT_METRICS or key.casefold() == chosen or key in self.stated:
                if filled := [cell for cell in columns[key] if not is_empty(cell)]:
                    self.filled.add(key)
                self.votes[key] += 2 * sum(map(is_numeral, filled)) - len(filled)
                self.marks[key] |= decimal_marks(filled)


def read_history(
    lines: Iterable[str], name: str, metric: str = "", direction: str = "", watch: Watch = iter
) -> AttemptLog:
    table = stream_table(lines, name, _is_header, "header line with a `status` or `kept` column")
    survey, assumed = LogScan(table, metric), list[str]()
    if not survey.rows:
        raise InputError(table.torn[0] if table.torn else f"{name} has a header but no attempts to import.")
    if survey.roles["status"] == "-":
        raise InputError(f"{name} has no `status` or `kept` field, so it is not a log of attempts.")
    column, stated, torn = _metric_column(survey, metric, name, assumed), survey.stated, list[str]()
    if not (entries := Spool(_entries(watch(survey.rows), survey, column, name, torn))):
        raise InputError(torn[0])
    for other in sorted(stated.keys() - {column, ""}):
        places = (where for where, cells in survey.rows if other in cells and column not in cells)
        if listed := one_line(", ".join(islice(places, 20)), 80):
            assumed.append(
                f"{name}, {listed}: the log's metric there is {other}, so those attempts "
                f"have no {column}; --metric {other} reads that instead."
            )
    direction = direction or stated.get(column) or (stated[""] if column == (survey.main or column) else "")
    if not direction:
        direction, why = _direction(entries, column)
        assumed.append(f"Assumed that {direction} is better, {why}; --direction says otherwise.")
    return AttemptLog(
        _with_deltas(entries, direction, assumed), direction, column, assumed, table.torn + torn
    )


def _is_header(keys: list[str]) -> bool:
    named = sum(key in _NOT_METRICS or key == "metric" for key in keys)
    return (named > 1 or "status" in keys[1:]) and any(key in keys for key in _COLUMNS["status"].split())


def _is_comment(cells: Cells) -> bool:
    """Whether a row is a comment. A whole row that begins with "#3" or a spreadsheet's "#REF!" is not."""
    first = str(next(iter(cells.values()), ""))
    return first.startswith("# ") or (first.startswith("#") and len(cells) < 3)


def _metric_column(survey: LogScan, chosen: str, name: str, assumed: list[str]) -> str:
    votes, main = survey.votes, survey.main
    keys = [key for key in votes if key != survey.roles["status"]]
    numeric = [key for key in keys if key not in _NOT_METRICS and key in survey.filled and votes[key] >= 0]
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
    rows: Iterable[tuple[str, Cells]], survey: LogScan, column: str, name: str, torn: list[str]
) -> Iterator[Entry]:
    mark, columns, roles = agreed(survey.marks[column]), list(survey.votes), survey.roles
    seen, position = Counter[int](), 0
    for where, cells in rows:
        try:
            if survey.delimiter and ("" in cells or len(cells) < len(columns)):
                _mend(cells, columns, roles, survey.delimiter)
            entry = _entry(cells, roles, column, mark, position)
        except AmbiguousError as error:
            raise InputError(
                f"{name}, {where}: the comma in {error} is ambiguous; write 1234 or 1.234."
            ) from None
        except ValueError as error:
            torn.append(f"{name}, {where}: {error}.")
            continue
        identity = f"{entry.commit or entry.iteration}\t{entry.status}\t{entry.description}"
        position = entry.iteration + 1
        seen[hash(identity)] += 1
        yield replace(entry, id=digest(f"{identity}\t{seen[hash(identity)]}"))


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
    if column == "metric" and metric is not None and "delta" in cells:
        with suppress(ValueError):
            delta = read_numeral(cells.get("delta"), mark) if "%" not in str(cells.get("delta")) else None
    counted = _COUNT.fullmatch(number)
    commit = "" if is_empty(commit) else one_line(as_typed(commit), 64)
    iteration, description = int(counted[1]) if counted else position, one_line(as_typed(description), 2000)
    return Entry(iteration, commit or None, metric, delta, status, description)


def _direction(entries: Iterable[Entry], column: str) -> tuple[str, str]:
    """Which way the file's own keeps and discards point, or else its metric's name."""
    kept: list[float] = []  # the first and the latest
    votes = 0
    for entry in entries:
        if entry.metric is None:
            continue
        rise = (entry.metric > kept[-1]) - (entry.metric < kept[-1]) if kept else 0
        if entry.status in _KEPT:
            votes += rise
            kept[1:] = [entry.metric]
        elif entry.status == "discard" and entry.metric:
            votes -= rise
    if trend := votes or (kept[-1] - kept[0] if kept else 0):
        return "higher" if trend > 0 else "lower", "going by what was kept"
    if set(_LOWER.split()) & set(re.findall(r"[^\W_]+", column)):
        return "lower", "going by the metric's name"
    return "higher", "as the file gives no sign"


def _with_deltas(entries: Spool[Entry], direction: str, assumed: list[str]) -> Iterator[Entry]:
    """Give each entry its distance from the best so far, and drop any 0 that only stands for a failure."""
    better = max if direction == "higher" else min
    best = next((entry.metric for entry in entries if entry.status in _KEPT and entry.metric), None)
    zeros, started = 0, False
    for entry in entries:
        if entry.metric == 0 and entry.status == "discard" and best and better(0, best) == 0:
            entry, zeros = replace(entry, metric=None, delta=None), zeros + 1
        if entry.metric is not None:
            if started and best is not None and entry.delta is None:
                entry = replace(entry, delta=entry.metric - best)
            if entry.status in _KEPT and entry.metric is not None:
                best = better(best, entry.metric) if started and best is not None else entry.metric
                started = True
        yield entry
    if zeros:
        assumed.append(
            f"Assumed that a discarded 0 means no measurement, since it would be the best ({zeros})."
        )
