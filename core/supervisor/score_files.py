"""Scores into the store from a file, and out again, each with its author."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.interchange.evaluations import Evaluation
from jumar.core.store.scores import IMPORT, Evaluations, Scored, following, scored, with_id
from jumar.core.store.store import Store


class Taken(Struct, frozen=True):
    added: int
    second: int  # of those, the ones for a run that had scores already


def take_in(store: Store, workflow: str, rows: Sequence[Evaluation]) -> Taken:
    """Add the rows that say something new. What a row corrects is kept, under its own author."""
    table, ids = Evaluations(store.db), list({row.run_id: None for row in rows})
    known: dict[str, list[Scored]] = defaultdict(list)
    times: dict[str, set[float]] = defaultdict(set)
    for row in rows:
        times[row.run_id].add(round(row.timestamp, 3))
    new, second = [], 0
    with store.write():
        began = table.began(workflow, ids)
        for each in table.opinions(ids):
            if each.workflow == workflow:
                known[each.run_id].append(each)
                times[each.run_id].add(each.time)
        for row in rows:
            own, time = known[row.run_id], round(row.timestamp, 3)
            # A correction may bear its own date. But an id that comes at many times is a label of many runs.
            if len(times[row.run_id]) <= 2 and not any(each.time == time for each in own):
                time = own[0].time if own else time
            time = round(began.get(row.run_id, time), 3)
            earlier = [each for each in own if each.time == time]
            if given := _unless_known(_scored(workflow, time, row), earlier, row.timestamp):
                own.append(given)
                new.append(given)
                second += bool(earlier)
        return Taken(table.merge(new), second)


def _scored(workflow: str, time: float, row: Evaluation) -> Scored:
    said = {"status": row.status, "notes": row.notes, "weak": row.weak, "quotes": row.quotes}
    return scored(workflow, row.run_id, time, row.scores, author=row.author or IMPORT, written=row.scored_at, **said)


def _unless_known(row: Scored, earlier: Sequence[Scored], dated: float) -> Scored | None:
    """Return a row as it is to be stored. One of a judge's that was edited by hand is no longer the judge's."""
    twins = [each for each in earlier if each.scores == row.scores]
    if any((each.author, each.written) == (row.author, row.written) for each in earlier):
        edited = with_id(replace(row, author=IMPORT, quotes={})) if row.by_judge else row
        return None if twins else following(earlier, edited, dated)
    if row.written or not earlier:
        return row
    return None if any(row.author in (IMPORT, each.author) for each in twins) else following(earlier, row, dated)


def given_out(store: Store, workflow: str) -> Iterator[Evaluation]:
    """Yield every score as its author gave it, so that an import elsewhere settles on the same ones."""
    for row in Evaluations(store.db).written(workflow):
        author = "" if row.author == IMPORT else row.author
        yield Evaluation(
            row.run_id, row.time, row.status, row.scores, row.notes, author, row.written, row.weak, row.quotes
        )
