"""The end of a search: prune the leader, hold the final, and keep the frontier of quality against cost."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from jumar.core.formats.fixtures import Fixture
from jumar.core.formats.units import count
from jumar.core.store.arena import VariantStatus, on_frontier
from jumar.core.workflows.arena.guard import PLACEHOLDER
from jumar.core.workflows.arena.lines import added, without
from jumar.core.workflows.arena.track import LAP, Entrant, Spent, Track, words


def select(
    track: Track,
    note: Callable[[Entrant], None],
    leader: Entrant,
    incumbent: Entrant,
    others: Sequence[Entrant],
    size: int,
) -> list[Entrant]:
    """The survivors, champion first."""
    slim = _pruned(track, leader, added(incumbent.text, leader.text))
    lean = _pruned(track, slim, added("", slim.text))
    entrants: dict[str, Entrant] = {}
    for each in (incumbent, leader, *others, slim, lean):
        entrants.setdefault(each.text, each)
    field = list(dict.fromkeys(entrants[each.text] for each in (leader, slim, incumbent, lean, *others)))
    places = max(3, track.left // min(6 * LAP, len(track.fixtures)))
    finalists = field[:places]
    running = track.final(finalists)

    def rank(each: Entrant) -> tuple[float, bool, int, int]:
        # The fixtures may not cover all that the operator asked for, so a tie keeps the operator's lines.
        dropped = len(added(each.text, incumbent.text))
        return -(each.quality or 0), each is not incumbent, dropped, each.tokens

    level = len({tuple(each.fair) for each in running}) == 1  # false if no calls were left for a final
    champion = min(running, key=rank) if level else leader
    rest = sorted((each for each in finalists if each is not champion and each.fair), key=rank)
    frontier = [each for each in rest if on_frontier(each, [champion, *rest])]
    survivors = list(dict.fromkeys([champion, *frontier, *(each for each in rest if each in running)]))
    survivors = survivors[: size + 1]
    for each in field:
        if each in survivors:
            each.status = VariantStatus.CHAMPION if each is champion else VariantStatus.ALIVE
            each.reason = ""
        else:
            each.retire(each.reason or "Another is as good and as lean.")
        note(each)
    return survivors


def _pruned(track: Track, whole: Entrant, lines: Sequence[str]) -> Entrant:
    """`whole` without those of these lines that earn nothing, as far as a quarter of the calls left can tell."""
    lines = sorted((line for line in lines if not PLACEHOLDER.search(line)), key=len, reverse=True)
    limit, track.limit = track.limit, track.spent + track.left // 4
    slim, missed = whole, list[Fixture]()
    with suppress(Spent):
        for _ in range(3):
            slim = whole
            for line in lines:
                trial = Entrant(without(slim.text, [line]), (whole,))
                witnesses = list(dict.fromkeys([*_witnesses(track, whole, line), *missed]))
                if trial.text.strip() and witnesses and sum(track.gains(trial, whole, witnesses)) >= 0:
                    slim = trial
            if slim is whole or track.race(slim, whole, 6 * LAP) >= 0:
                break
            missed += [each for each in slim.fair if slim.answers[each].score < whole.answers[each].score]
    track.limit = limit
    if slim is not whole:
        slim.description = f"Prune {count(len(added(slim.text, whole.text)), 'line')} that earned nothing"
    return slim


def _witnesses(track: Track, whole: Entrant, line: str) -> list[Fixture]:
    """The fixtures that would miss a line most: those that it was bred for, or else those that it resembles."""
    earned = [each for each, answer in whole.answers.items() if answer.score > 0]
    for each in _ancestry(whole):
        if each.targets and each.parents and line in added(each.parents[0].text, each.text):
            return list(each.targets)
    return track.nearest(words(line), earned, 3)


def _ancestry(entrant: Entrant) -> Iterator[Entrant]:
    yield entrant
    while entrant.parents:
        entrant = entrant.parents[0]
        yield entrant
