"""The operator's corrections of scores: as examples for a judge, and as a change of scale to allow for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from statistics import fmean as mean

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.run.work import outline
from jumar.core.store.scores import OPERATOR, Evaluations, Opinions, Scored, by_subject, counting
from jumar.core.store.store import Store
from jumar.core.text import one_line
from jumar.core.text.fences import as_data

READ = 400  # the latest opinions, of which agreement and examples are made
EXAMPLES = 6
EXAMPLE_ROOM = 1500  # characters of the run behind an example
TEACHING = """# How the operator scored other runs
The operator's scores are the standard. Score the work below as the operator would, on its own merits.
"""


class ScorePair(Struct, frozen=True):
    """Two scores of one run on one criterion."""

    criterion: str
    reference: Scored
    judged: Scored | None

    @property
    def values(self) -> tuple[float, float]:
        assert self.judged
        return self.reference.scores[self.criterion], self.judged.scores[self.criterion]


def rescored(store: Store, workflow: str) -> list[list[Scored]]:
    """The opinions of each run that was lately scored again, oldest first; and the latest run first."""
    table = Opinions(store.db)
    latest = by_subject(table.find(workflow=workflow, newest=True, limit=READ))
    whole = by_subject(table.find(run_id=tuple(run_id for _, run_id, _ in latest)))
    return [whole[subject] for subject in latest]


def latest_pairs(opinions: Sequence[Scored], author: str, judged: Sequence[Scored]) -> Iterator[ScorePair]:
    """Pair an author's last word on each criterion with the judge's, where both read the same work."""
    said = {name: each for each in opinions if each.author == author for name in each.scores}
    for name, reference in said.items():
        alike = (
            each for each in reversed(judged) if name in each.scores and are_comparable(reference, each, name)
        )
        yield ScorePair(name, reference, next(alike, None))


def are_comparable(a: Scored, b: Scored, criterion: str) -> bool:
    versions = ((a.work, b.work), (a.criteria.get(criterion), b.criteria.get(criterion)))
    return all(mine == theirs for mine, theirs in versions if mine and theirs)


def examples(
    store: Store, workflow: str, criteria: Mapping[str, str], but: str = "", judge: str = ""
) -> list[list[ScorePair]]:
    """The operator's latest scores, by run, on criteria that still have these versions, each beside this judge's.

    The run that is being scored is left out, or its score would be copied and then counted as agreement.
    """
    found = []
    for opinions in rescored(store, workflow):
        author = judge or min((each.author for each in opinions if each.by_judge), default="")
        pairs = [
            pair
            for pair in latest_pairs(opinions, OPERATOR, [each for each in opinions if each.author == author])
            if (version := criteria.get(pair.criterion))
            if pair.reference.criteria.get(pair.criterion, version) == version
        ]
        if pairs and opinions[0].run_id != but:
            found.append(pairs)
    return sorted(found, key=lambda pairs: -max(pair.reference.written for pair in pairs))[:EXAMPLES]


def shifts(shown: Sequence[Sequence[ScorePair]]) -> dict[str, float]:
    """How far a judge that took these examples to heart would stand from one that saw none."""
    moves = defaultdict(list)
    for pair in (pair for pairs in shown for pair in pairs):
        if pair.judged:
            moves[pair.criterion].append(pair.values[0] - pair.judged.unshifted().scores[pair.criterion])
    return {name: round(mean(each), 3) for name, each in moves.items()}


def with_corrections(table: Evaluations, rows: Sequence[Scored]) -> list[Scored]:
    """Record in each row's `shifts` how far the operator moved a score, so that `unshifted` undoes that too."""
    opinions = by_subject(table.opinions(row.run_id for row in rows if _operators(row)))

    def marked(row: Scored) -> Scored:
        others = [each for each in opinions[row.subject] if each.author != OPERATOR]
        moved = {
            name: value - counting(others, name).unshifted().scores[name]
            for name, value in _operators(row).items()
            if any(name in each.scores for each in others)
        }
        return replace(row, shifts=row.shifts | moved) if moved else row

    return list(map(marked, rows))


def on_one_scale(groups: Sequence[Sequence[Scored]]) -> list[list[list[Scored]]]:
    """Return the groups as the untaught judge would score them, and as the operator alone did.

    Corrections of only the later runs, or a judge that learned from them, look like a change in the work.
    So a change counts only if one of these versions shows it too. With no corrections, the groups are the one version.
    """
    if not any(row.shifts or _operators(row) for row in chain(*groups)):
        return [list(map(list, groups))]
    judged = [[row.unshifted() for row in rows if row.shifts or row.author != OPERATOR] for rows in groups]
    own = [[replace(row, scores=_operators(row)) for row in rows if _operators(row)] for rows in groups]
    return [judged, own]


def _operators(row: Scored) -> dict[str, float]:
    return {name: value for name, value in row.scores.items() if row.author_of(name) == OPERATOR}


def described(pairs: Sequence[ScorePair]) -> str:
    """Say how the operator scored one run, and why."""
    scores = (
        f"{pair.criterion} {pair.reference.scores[pair.criterion]:.2f}"
        + (f" (the judge gave {pair.values[1]:.2f})" if pair.judged else "")
        for pair in pairs
    )
    notes = " ".join(dict.fromkeys(one_line(pair.reference.notes, 600) for pair in pairs)).strip()
    return f"Run {pairs[0].reference.run_id}: {', '.join(scores)}." + (notes and f" The note: {notes}")


def teaching(store: Store, shown: Sequence[Sequence[ScorePair]]) -> str:
    """Make a section of a judge's prompt from examples, or nothing from none."""
    parts = (
        f"{described(pairs)}\n{outline(store, pairs[0].reference.run_id, EXAMPLE_ROOM)}".strip()
        for pairs in shown
    )
    return TEACHING + "#" + as_data("Examples", "\n\n".join(parts)) if shown else ""
