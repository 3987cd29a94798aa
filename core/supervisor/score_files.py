"""Scores into the store from a file, and out again, each with its author."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.interchange.evaluations import Evaluation
from jumar.core.store.scores import IMPORT, Evaluations, Scored, by_subject, following, scored, with_id
from jumar.core.store.store import Store
from jumar.core.text.units import count


class Taken(Struct, frozen=True):
    added: int
    second: int  # of those, the ones for a run that had scores already

    @property
    def told(self) -> list[str]:
        rule = "Both are kept; the operator's counts, or else the latest."
        return (
            [f"{count(self.second, 'row')} scored a run that had other scores. {rule}"] if self.second else []
        )


def take_in(store: Store, workflow: str, rows: Sequence[Evaluation]) -> Taken:
    """Add the rows that say something new. What a row corrects is kept, under its own author."""
    table, times = Evaluations(store.db), defaultdict(set)
    for row in rows:
        times[row.run_id].add(round(row.timestamp, 3))
    new, second = [], 0
    with store.write():
        began = table.began(workflow, times)
        known = by_subject(each for each in table.opinions(times) if each.workflow == workflow)
        first: dict[str, float] = {}
        for _, run_id, time in known:
            first.setdefault(run_id, time)
            times[run_id].add(time)
        for row in rows:
            id, time = row.run_id, round(row.timestamp, 3)
            # A correction may bear its own date. But an id that comes at many times is a label of many runs.
            if (workflow, id, time) not in known:
                time = round(
                    began.get(id) or (first.setdefault(id, time) if len(times[id]) <= 2 else time), 3
                )
            earlier = known[workflow, id, time]
            if given := _unless_known(_scored(workflow, time, row), earlier, row.timestamp):
                second += bool(earlier)
                earlier.append(given)
                new.append(given)
        return Taken(table.merge(new), second)


def _scored(workflow: str, time: float, row: Evaluation) -> Scored:
    said = {"status": row.status, "notes": row.notes, "weak": row.weak, "quotes": row.quotes}
    return scored(
        workflow, row.run_id, time, row.scores, author=row.author or IMPORT, written=row.scored_at, **said
    )


def _unless_known(row: Scored, earlier: Sequence[Scored], dated: float) -> Scored | None:
    """Return a row as it is to be stored. One of a judge's that was edited by hand is no longer the judge's."""
    twins = [each for each in earlier if each.scores == row.scores]
    if any((each.author, each.written) == (row.author, row.written) for each in earlier):
        edited = with_id(replace(row, author=IMPORT, quotes={})) if row.by_judge else row
        return None if twins else following(earlier, edited, dated)
    if row.written or not earlier:
        return row
    return (
        None if any(row.author in (IMPORT, each.author) for each in twins) else following(earlier, row, dated)
    )


def given_out(store: Store, workflow: str) -> Iterator[Evaluation]:
    """Yield every score as its author gave it, so that an import elsewhere settles on the same ones."""
    for row in Evaluations(store.db).written(workflow):
        author = "" if row.author == IMPORT else row.author
        yield Evaluation(
            row.run_id, row.time, row.status, row.scores, row.notes, author, row.written, row.weak, row.quotes
        )
