"""Following up a new prompt or model whose runs nobody scores: old against new once more, on fresh answers."""

from typing import Any

import msgspec

from jumar.core.evidence.verdict import Verdict
from jumar.core.run.run import Run
from jumar.core.run.services import Services
from jumar.core.search.spec import FixtureSpec
from jumar.core.store.proposals import Finding, Outcome, Proposal
from jumar.core.text.units import DAY, has_passed
from jumar.core.workflows.arena.answers import Evaluator
from jumar.core.workflows.arena.cases import gather, split
from jumar.core.workflows.arena.duel import PairedTestSpec, describe, paired_test
from jumar.core.workflows.arena.spec import ArenaSpec

WAIT = 7 * DAY  # for new inputs to be harvested, and for a provider to change its model


def due(services: Services, proposal: Proposal) -> bool:
    return has_passed(WAIT, proposal.decided or 0, services.store.now())


def judge(run: Run[Any], proposal: Proposal) -> Finding:
    assert proposal.measure
    rematch, spec = msgspec.convert(proposal.measure.data, PairedTestSpec), run.spec
    if not isinstance(spec, FixtureSpec):
        return Finding(Outcome.INCONCLUSIVE, f"{proposal.workflow} is gone, and its fixtures with it.")
    sources = spec.of if isinstance(spec, ArenaSpec) else rematch.tasks
    fixtures = gather(run.project.root, run.store, spec, sources).fixtures
    if isinstance(spec, ArenaSpec):
        _, fixtures = split(run.store, proposal.workflow, spec, fixtures, keep=True)
    with Evaluator(run) as examiner:
        found = paired_test(
            examiner, rematch.old, rematch.new, fixtures, part="rematch", margin=rematch.margin
        )
    test, text = found.comparison, f"Asked afresh, it scores {describe(found)}."
    if test.verdict == Verdict.BETTER:
        return Finding(Outcome.HELPED, text)
    if test.verdict == Verdict.WORSE:
        return Finding(Outcome.HURT, text)
    if test.n and not any(found.gains.values()):
        return Finding(Outcome.NO_CHANGE, text)
    return Finding(
        Outcome.INCONCLUSIVE, text + f" About {test.needed} more would decide." * bool(test.needed)
    )
