"""The scores of runs: what each author said of a run, and the one score that counts for each criterion."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from jumar.core.store.table import LISTED, RecordTable, json_text
from jumar.core.text import digest

SPAN = "workflow = ? AND time >= ? AND time < ?"
OPERATOR, IMPORT = "operator", "import"  # authors; an imported file may name any other
JUDGE = "judge:"  # an author that goes on with the name of an evaluate workflow


class Breach(Struct, frozen=True):
    rule: str  # of the Objective or the Constraints
    quote: str  # from the transcript


class Score(Struct, frozen=True):
    run_id: str
    time: float
    criterion: str
    value: float
    author: str


class Scored(Struct, frozen=True, kw_only=True):
    """One author's scores for one run, or those that count for it. Imported ones have no versions."""

    id: str
    workflow: str
    run_id: str
    time: float  # when the run began, however much later it was scored
    status: str = ""
    scores: dict[str, float]
    lowest: float
    notes: str = ""
    breaches: tuple[Breach, ...] = ()
    evaluator: str = ""
    criteria: dict[str, str] = {}  # the version of each criterion
    judge: str = ""  # the version of the agent and of its directive
    directives: str = ""  # this and the program are the versions that the run itself had
    program: str = ""
    author: str = IMPORT
    written: float = 0  # when it was scored, if that is known
    weak: tuple[str, ...] = ()  # the criteria on which the work fell short
    quotes: dict[str, str] = {}  # the words on which each score rests
    work: str = ""  # the version of what was read, as a chat may go on
    shifts: dict[str, float] = {}  # how far the examples that the judge saw would move each score
    authors: dict[str, str] = {}  # of the scores that count in place of the author's, or beside them
    judges: dict[str, str] = {}  # the version of the judge, for criteria that another judge scored

    @property
    def subject(self) -> tuple[str, str, float]:
        """The run that was scored. A log may use one id for many, so the time is part of it."""
        return self.workflow, self.run_id, self.time

    @property
    def by_judge(self) -> bool:
        return self.author.startswith(JUDGE)

    def author_of(self, criterion: str) -> str:
        return self.authors.get(criterion, self.author)

    def scale(self, criterion: str) -> tuple[str, str] | None:
        """What a score was measured with. None, for an imported score, is taken to match any."""
        if criterion not in self.criteria:
            return None
        return self.criteria[criterion], self.judges.get(criterion, self.judge)

    def has(self, criterion: str, scale: tuple[str, str] | None) -> bool:
        return criterion in self.scores and (not scale or self.scale(criterion) in (scale, None))

    def unshifted(self) -> "Scored":
        """The scores, less all that the operator's examples could have added to them."""
        scores = {name: value - self.shifts.get(name, 0) for name, value in self.scores.items()}
        return replace(self, scores=scores, shifts={})


def scored(workflow: str, run_id: str, time: float, scores: dict[str, float], **fields: Any) -> Scored:
    lowest = min(scores.values(), default=1.0)
    row = Scored(
        id="", workflow=workflow, run_id=run_id, time=round(time, 3), scores=scores, lowest=lowest, **fields
    )
    return with_id(row)


def with_id(row: Scored) -> Scored:
    """Name a row by a hash of what it says, so that it has the same id in every clone."""
    return replace(row, id=digest(repr((row.subject, sorted(row.scores.items()), row.author, row.written))))


def following(known: Iterable[Scored], row: Scored, written: float) -> Scored:
    """Date a row, and put it after all that are known of its run, whatever the clocks said."""
    latest = max([written, *(max(each.written, each.time) + 0.001 for each in known)])
    return with_id(replace(row, written=round(latest, 3)))


def counting(opinions: Sequence[Scored], criterion: str) -> Scored:
    """Choose among the scores of one run, oldest first: the operator's, or else the latest.

    Of several judges only the first by name counts, so that a series does not swing with their races.
    """
    given = [each for each in opinions if criterion in each.scores]
    judge = min((each.author for each in given if each.by_judge), default="")
    corrections = [each for each in given if each.author == OPERATOR]
    return (corrections or [each for each in given if each.author == judge or not each.by_judge])[-1]


def settled(opinions: Sequence[Scored]) -> Scored:
    """Join the scores that count for a run. A corrected one keeps the versions of the judge that it corrects."""
    judged = [each for each in opinions if each.by_judge]
    base = min(reversed(judged), key=lambda each: each.author) if judged else opinions[-1]
    names = dict.fromkeys(name for each in (base, *opinions) for name in each.scores)
    chosen = {name: counting(opinions, name) for name in names}
    versioned = {n: counting(judged, n) for n in names if any(n in each.scores for each in judged)}
    others = {each.id: each for each in chosen.values() if each is not base and each.notes}
    notes = [f"{each.author}: {each.notes}" for each in others.values()]
    return replace(
        base,
        scores={name: each.scores[name] for name, each in chosen.items()},
        lowest=min((each.scores[name] for name, each in chosen.items()), default=1.0),
        notes="\n".join(filter(None, [*notes, base.notes])),
        criteria={n: each.criteria[n] for n, each in versioned.items() if n in each.criteria},
        weak=tuple(name for name, each in chosen.items() if name in each.weak),
        quotes={name: each.quotes[name] for name, each in chosen.items() if name in each.quotes},
        shifts={name: each.shifts[name] for name, each in chosen.items() if name in each.shifts},
        authors={name: each.author for name, each in chosen.items() if each.author != base.author},
        judges={name: each.judge for name, each in versioned.items() if each.judge != base.judge},
    )


def by_subject(rows: Iterable[Scored]) -> defaultdict[tuple[str, str, float], list[Scored]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.subject].append(row)
    return groups


class Opinions(RecordTable[Scored]):
    """Every score of the runs that have several, or the operator's. They are few, and so quick to compare."""

    name, record, order = "opinions", Scored, "written, id"


class Evaluations(RecordTable[Scored]):
    """One row for each run, with the scores that count."""

    name, record, order = "evaluations", Scored, "time, id"

    def merge(self, records: Iterable[Scored]) -> int:
        """Add the scores that are not there yet, in any order, and return how many that was."""
        groups, opinions = by_subject(records), Opinions(self.db)
        first, contested = [], 0
        with self.db.write():
            known = by_subject(self.opinions(run_id for _, run_id, _ in groups))
            for subject, rows in groups.items():
                old = known.get(subject, [])
                every = {row.id: row for row in (*rows, *old)}
                if len(every) == len(old):
                    continue
                if len(every) == 1 and rows[0].author != OPERATOR:
                    first.append(rows[0])
                    continue
                for row in every.values():
                    opinions.put(row)
                self.remove(workflow=rows[0].workflow, run_id=rows[0].run_id, time=rows[0].time)
                self.add(settled(sorted(every.values(), key=lambda row: (row.written, row.id))))
                contested += len(every) - len(old)
            return contested + (super().merge(first) if first else 0)

    def append(self, row: Scored, now: float) -> Scored:
        """Add a score that has just been given."""
        with self.db.write():
            row = following(by_subject(self.opinions([row.run_id])).get(row.subject, []), row, now)
            self.merge([row])
        return row

    def opinions(self, run_ids: Iterable[str]) -> list[Scored]:
        """Every score of these runs as its author gave it. Those of one run are oldest first."""
        return list(self._as_given(f"run_id IN {LISTED}", json_text(list(run_ids))))

    def written(self, workflow: str) -> Iterator[Scored]:
        """Every score of a workflow as its author gave it, for an export or another store."""
        return self._as_given("workflow = ?", workflow)

    def _as_given(self, condition: str, value: str) -> Iterator[Scored]:
        several = by_subject(Opinions(self.db).select(condition, [value]))
        return (each for row in self.stream(condition, [value]) for each in several.get(row.subject, [row]))

    def began(self, workflow: str, run_ids: Iterable[str]) -> dict[str, float]:
        """When each of these began, if it is a run of this store. Its scores bear that time."""
        sql = "SELECT id, coalesce(started, created) FROM runs WHERE +workflow = ? AND id IN " + LISTED
        return dict(self.db.query(sql, (workflow, json_text(list(run_ids)))))

    def exist(self, workflow: str) -> bool:
        return self.last(workflow=workflow) is not None

    def between(self, workflow: str, start: float, end: float = math.inf, limit: int = -1) -> list[Scored]:
        """The first ones of a span, oldest first."""
        return self.select(SPAN, (workflow, start, end), limit=limit)

    def latest(self, workflow: str, start: float, end: float) -> float | None:
        found = self.select(SPAN, (workflow, start, end), newest=True, limit=1)
        return found[0].time if found else None

    def number(self, workflow: str, start: float, end: float = math.inf, under: float = math.inf) -> int:
        return self.count(f"{SPAN} AND lowest < ?", (workflow, start, end, under))

    def sample(self, workflow: str, start: float, end: float, most: int) -> list[Scored]:
        """Those of a span, oldest first; or about `most` of them, at random, where there are more."""
        total = self.number(workflow, start, end)
        if total <= most:
            return self.between(workflow, start, end)
        # Ids are hashes, so the lowest ones are a fair sample, and the same one each time.
        return self.select(f"{SPAN} AND id < ?", (workflow, start, end, f"{16**16 * most // total:016x}"))

    def worst(self, workflow: str, start: float, under: float, limit: int) -> list[Scored]:
        """Those with a score under `under`, lowest first."""
        ids = f"SELECT rowid FROM evaluations WHERE {SPAN} AND lowest < ? ORDER BY lowest, time DESC LIMIT ?"
        values = (workflow, start, math.inf, under, limit)
        return sorted(self.select(f"rowid IN ({ids})", values), key=lambda each: (each.lowest, -each.time))

    def values(self, workflow: str, start: float, limit: int) -> Iterator[Score]:
        """The scores of the latest runs, oldest first. Far quicker than whole records."""
        sql = f"""SELECT run_id, time, scores, author, authors FROM evaluations WHERE {SPAN}
            ORDER BY time DESC, id DESC LIMIT ?"""
        rows = self.db.query(sql, (workflow, start, math.inf, limit))
        for run_id, time, scores, author, others in reversed(rows):
            authors = msgspec.json.decode(others)
            for name, value in msgspec.json.decode(scores).items():
                yield Score(run_id, time, name, value, authors.get(name, author))

    def exceed(self, workflow: str, start: float, limit: int) -> bool:
        """Whether more runs than this are scored. Unlike a count, it is quick however many are."""
        sql = f"SELECT 1 FROM evaluations WHERE {SPAN} LIMIT 1 OFFSET ?"
        return bool(self.db.value(sql, (workflow, start, math.inf, limit)))
