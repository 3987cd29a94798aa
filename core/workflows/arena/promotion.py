"""The sealed test of a new champion, and the proposal that comes of it."""

from collections.abc import Sequence
from itertools import pairwise

from jumar.core.evidence.scores import compare
from jumar.core.evidence.verdict import Verdict
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run.run import Run
from jumar.core.search.fixtures.evaluator import Evaluator
from jumar.core.search.fixtures.paired import describe, measure_for, paired_test
from jumar.core.search.frame import Candidate, Offer, Withheld
from jumar.core.store.arena import PairedTest, Variant
from jumar.core.store.proposals import Patch, Proposal
from jumar.core.text.units import count
from jumar.core.workflows.arena.lines import added
from jumar.core.workflows.arena.prompt_file import PromptFile
from jumar.core.workflows.arena.sealed import alpha_of, book, standing
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workflows.arena.variants import VariantStore

LEAST = 40  # sealed fixtures that are tried even if fewer would decide, so that the interval says something
FEWEST = 7  # with fewer, even a win on every one proves nothing
REACH = 10  # a gain that would take more than this many times the fixtures to prove is not offered


def promote(
    evaluator: Evaluator,
    variants: VariantStore,
    champion: Variant,
    incumbent: Variant,
    sealed: Sequence[Fixture],
    best: Candidate,
) -> Offer:
    """Test the champion, and raise Withheld unless it is worth offering."""
    run: Run[ArenaSpec] = evaluator.run
    file = PromptFile(run)
    old, new = (file.as_sent(each.text) for each in (incumbent, champion))
    # To repeat a test until it passes would prove anything, so one goes on where it ended, or counts as another.
    tested, pair, last = evaluator.setup(old, new), f"{incumbent.id}:{champion.id}", champion.sealed
    holds = last and champion.tested == tested and last.gains.keys() <= {each.id for each in sealed}
    passed = last and last.comparison.verdict == Verdict.BETTER  # a second pass is no second chance
    number = book(run, pair, again=bool(holds or passed))
    alpha, earlier = alpha_of(number), last if holds else None
    found = run.once(
        f"sealed:{tested}",
        PairedTest,
        lambda: paired_test(
            evaluator, old, new, sealed, part="sealed", alpha=alpha, least=LEAST, earlier=earlier
        ),
    )
    variants.table.change(champion.id, tested=tested, sealed=found)
    evaluator.record(best.parent, old, tested, "sealed")
    evaluator.record(best.commit, new, tested, "sealed")
    result = f"Sealed test: {describe(found, alpha)}."
    proven = found.comparison.verdict == Verdict.BETTER
    needed = None if proven else fixtures_needed(found, (champion.quality or 0) - (incumbent.quality or 0))
    if not (proven or needed):
        raise Withheld(f"{result} That shows no gain, so {run.spec.label} stays as it is. {standing(number)}")
    verdict = "The gain is proven."
    if needed:
        how = remedy(needed, found.comparison.n, len(sealed))
        verdict = f"The gain is unproven: that would take about {needed} sealed fixtures, so {how}."
    steps = [f"- {each.description}" for each in _lasting_steps(variants.lineage(champion), incumbent.text)]
    lines = [
        f"{result} {verdict} {standing(number)}",
        f"On the open fixtures, which it was bred on, it is estimated at {champion.quality or 0:.1%} against "
        f"{incumbent.quality or 0:.1%}. A call takes about {champion.tokens} tokens against {incumbent.tokens}.",
    ]
    title = f"New champion for {run.spec.label}"
    if found.comparison.n >= FEWEST:
        title += f": {found.old.quality:.0%} to {found.new.quality:.0%}"
    proposal = Proposal(
        key="champion",
        title=f"{title} (unproven)" if needed else title,
        body="\n\n".join(lines),
        rationale=f"Variant {champion.id} came of {count(len(steps), 'step')}:\n\n" + "\n".join(steps[-30:]),
        flags=tuple(filter(None, (verdict if needed else "", file.caveat, *evaluator.scoring.doubts()))),
        effect=Patch(base=best.parent, tip=best.commit),
        measure=measure_for(run, file.tasks, old, new, is_proven=proven),
    )
    return Offer(proposal, lines[0])


def remedy(needed: int, tested: int, sealed: int) -> str:
    steps = {"add more fixtures": needed > sealed or tested >= sealed, "raise `max_calls`": tested < sealed}
    return " and ".join(step for step, helps in steps.items() if helps)


def fixtures_needed(found: PairedTest, open_gain: float) -> int | None:
    """How many sealed fixtures a proof would take, or None if the champion is not worth offering."""
    test = found.comparison
    if test.n < FEWEST and open_gain > 0 and not (test.n and test.gain):
        # So few say nothing either way, and the open ones must stand in for the forecast.
        test = compare([1.0] + [0.0] * (round(1 / open_gain) - 1))
        return test.n + (test.needed or 0)
    if test.gain > 0 and test.needed and test.needed <= REACH * max(test.n, FEWEST):
        return test.n + test.needed
    return None


def _lasting_steps(lineage: Sequence[Variant], incumbent: str) -> list[Variant]:
    """Return the steps that first made each change which the last variant has."""
    wanted, steps = _changes(incumbent, lineage[-1].text), []
    for parent, step in pairwise(lineage):
        if made := wanted & _changes(parent.text, step.text):
            steps.append(step)
            wanted -= made
    return steps or [lineage[-1]]


def _changes(before: str, after: str) -> set[str]:
    return {f"+{line}" for line in added(before, after)} | {f"-{line}" for line in added(after, before)}
