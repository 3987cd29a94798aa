"""The paired test that proves a champion or a cheaper model, and stops as soon as it is decided."""

from collections.abc import Sequence
from typing import Any, ClassVar

from jumar.core.evidence.scores import BettingTest
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run.run import Run
from jumar.core.search.contenders import AgentConfig
from jumar.core.search.evaluator import CaseAnswer, Evaluator
from jumar.core.store.aims import Aim, Measure, ScoresAim
from jumar.core.store.arena import PairedTest, Side
from jumar.core.text.units import count

ALPHA = 0.05


class PairedTestSpec(Aim, frozen=True):
    """What follow-up needs to repeat a paired test."""

    kind: ClassVar[str] = "fixtures"

    tasks: tuple[str, ...]
    old: AgentConfig
    new: AgentConfig
    margin: float = 0


def paired_test(
    evaluator: Evaluator,
    old: AgentConfig,
    new: AgentConfig,
    fixtures: Sequence[Fixture],
    *,
    part: str,
    margin: float = 0,
    alpha: float = ALPHA,
    least: int = 0,
    spare: int = 0,
    earlier: PairedTest | None = None,
) -> PairedTest:
    """Is the gain of `new` above `margin`? It uses at `least` so many fixtures, and leaves `spare` calls."""
    gains = dict(earlier.gains) if earlier else {}
    sides = (earlier.old, earlier.new) if earlier else (Side(cost_usd=0), Side(cost_usd=0))
    tally = BettingTest(gains.values())
    waiting = [fixture for fixture in reversed(fixtures) if fixture.id not in gains]
    while tally.n < least or not (tally.above(margin, alpha) or tally.below(margin, alpha)):
        size = min((evaluator.spec.workers + 1) // 2, (evaluator.left - spare) // 2, len(waiting))
        if size < 1:
            break
        lap = [waiting.pop() for _ in range(size)]
        answers = evaluator.answers([(each, fixture) for fixture in lap for each in (old, new)], part)
        for fixture, before, after in zip(lap, answers[::2], answers[1::2], strict=True):
            gains[fixture.id] = after.score - before.score
            tally.add(gains[fixture.id])
            sides = _with(sides[0], before, tally.n), _with(sides[1], after, tally.n)
    return PairedTest(*sides, tally.compare(margin, alpha), gains)


def measure_for(
    run: Run[Any], tasks: Sequence[str], old: AgentConfig, new: AgentConfig, margin: float = 0
) -> Measure:
    """The scores of these tasks' real runs where there are any, and otherwise the same test again."""
    specs = run.config().workflows.values()
    if scored := [
        task for task in tasks if any(s.kind == "evaluate" and task in s.workflows() for s in specs)
    ]:
        return Measure.of(ScoresAim(workflows=tuple(scored)))
    return Measure.of(PairedTestSpec(tuple(tasks), old, new, margin))


def describe(found: PairedTest, alpha: float = ALPHA) -> str:
    test = found.comparison
    if not test.n:
        return "no fixture was tried"
    interval = f"{1 - 2 * alpha:.0%} interval {points(test.low)} to {points(test.high)}"
    return (
        f"{found.new.quality:.1%} against {found.old.quality:.1%} on {count(test.n, 'fixture')} "
        f"({points(test.gain)} points; {interval})"
    )


def points(share: float) -> str:
    return f"{share * 100:+.1f}"


def _with(side: Side, answer: CaseAnswer, n: int) -> Side:
    """The means, with the nth answer taken in."""
    quality = side.quality + (answer.score - side.quality) / n
    if side.cost_usd is None or answer.cost_usd is None:
        return Side(quality)
    return Side(quality, side.cost_usd + (answer.cost_usd - side.cost_usd) / n)
