"""The end of a search: prune the leader, hold the final, and keep the frontier of quality against cost."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from jumar.core.interchange.fixtures import Fixture
from jumar.core.store.arena import VariantStatus, on_frontier
from jumar.core.text.units import count
from jumar.core.workflows.arena.guard import PLACEHOLDER
from jumar.core.workflows.arena.lines import added, inserted, without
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
    bred = inserted(incumbent.text, leader.text)
    slim = _pruned(track, leader, bred, 0.4)
    lean = _pruned(track, slim, [line for line in added("", slim.text) if line not in bred], 0.2)
    entrants: dict[str, Entrant] = {}
    for each in (incumbent, leader, *others, slim, lean):
        entrants.setdefault(each.text, each)
    field = list(dict.fromkeys(entrants[each.text] for each in (leader, slim, incumbent, lean, *others)))
    places = max(3, track.left // min(6 * LAP, len(track.fixtures)))
    finalists = field[:places]
    running = track.final(finalists)
    level = len({tuple(each.fair) for each in running}) == 1  # false if no calls were left for a final
    champion = _winner(running, incumbent) if level else leader
    rest = sorted((each for each in finalists if each is not champion and each.fair), key=_rank)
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


def _rank(entrant: Entrant) -> tuple[float, int]:
    return -(entrant.quality or 0), entrant.tokens


def _winner(running: Sequence[Entrant], incumbent: Entrant) -> Entrant:
    """The incumbent unless it is beaten, and otherwise the shortest that the best cannot be told from."""

    def dropped(each: Entrant) -> int:
        # The fixtures may not cover all that the operator asked for, so no tie drops the operator's lines.
        return len(added(each.text, incumbent.text))

    best = min(running, key=lambda each: (_rank(each)[0], each is not incumbent, dropped(each)))
    if best is incumbent:
        return best
    others = (each for each in running if each is not incumbent and dropped(each) <= dropped(best))
    return min((each for each in others if _within_noise(each, best)), key=lambda each: len(each.text))


def _within_noise(one: Entrant, best: Entrant) -> bool:
    """Whether it trails by less than one standard error."""
    gaps = [best.answers[each].score - one.answers[each].score for each in one.fair]
    return not any(gaps) or sum(gaps) < math.hypot(*gaps) - 1e-9


def _pruned(track: Track, whole: Entrant, lines: Sequence[str], share: float) -> Entrant:
    """`whole` without those of these lines that earn nothing, as far as this share of the calls left can tell."""
    lines = sorted((line for line in lines if not PLACEHOLDER.search(line)), key=len, reverse=True)
    limit, track.limit = track.limit, track.spent + int(track.left * share)
    witnesses = {line: _witnesses(track, whole, line) for line in lines[: track.left]}
    slim, dropped = whole, list[str]()

    def spares(lines: Sequence[str], fixtures: Sequence[Fixture]) -> Entrant | None:
        trial = Entrant(without(whole.text, lines), (whole,))
        for fixture in fixtures if trial.text.strip() else ():
            track.ask([trial], [fixture])
            if trial.fails(fixture) and track.gains(trial, whole, [fixture])[0] < 0:
                return None
        return trial if trial.answers else None

    with suppress(Spent):
        for line in witnesses:
            if trial := spares([*dropped, line], witnesses[line]):
                slim = trial
                dropped.append(line)
        if dropped and track.race(slim, whole, 6 * LAP) < 0:
            # One of them was needed after all, and the fixtures that were lost tell which.
            lost = [each for each in slim.fair if slim.answers[each].score < whole.answers[each].score]
            spare: list[str] = []
            for line in dropped:
                spare += [line] if spares([*spare, line], lost) else []
            slim = Entrant(without(whole.text, spare), (whole,)) if spare else whole
    track.limit = limit
    if slim is not whole:
        slim.description = f"Prune {count(len(added(slim.text, whole.text)), 'line')} that earned nothing"
    return slim


def _witnesses(track: Track, whole: Entrant, line: str) -> list[Fixture]:
    """The fixtures that would miss a line most: those that it was bred for, or else those that it resembles."""
    for author in whole.ancestry():
        if author.fixed and line in added(author.parents[0].text, author.text):
            return [*author.fixed, *(kin for each in author.fixed for kin in track.kin(each, author.fixed))]
    earned = [each for each, answer in whole.answers.items() if answer.score > 0]
    return track.nearest(words(line), earned, 3)
