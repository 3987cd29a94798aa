"""Following up a new prompt or model whose runs nobody scores: old against new once more, on fresh answers."""

from typing import Any

from msgspec.structs import replace

from jumar.core.evidence.verdict import Verdict
from jumar.core.run.context import Context
from jumar.core.run.kind import FollowUp
from jumar.core.run.run import Run
from jumar.core.search.cases import gather, seal
from jumar.core.search.evaluator import Evaluator
from jumar.core.search.paired import PairedTestSpec, describe, paired_test
from jumar.core.search.spec import FixtureSpec
from jumar.core.store.aims import Finding, Impact
from jumar.core.store.proposals import Proposal
from jumar.core.text.units import DAY, has_passed
from jumar.core.workflows.arena.spec import ArenaSpec

WAIT = 7 * DAY  # for new inputs to be harvested, and for a provider to change its model


def due(context: Context, proposal: Proposal) -> bool:
    return has_passed(WAIT, proposal.decided or 0, context.store.now())


def judge(run: Run[Any], proposal: Proposal) -> Finding:
    rematch, spec = proposal.aim(PairedTestSpec), run.spec
    assert rematch
    if not isinstance(spec, FixtureSpec):
        return Finding(Impact.INCONCLUSIVE, f"{proposal.workflow} is gone, and its fixtures with it.")
    sources = spec.of if isinstance(spec, ArenaSpec) else rematch.tasks
    fixtures = gather(run.project.root, run.store, spec, sources).fixtures
    if isinstance(spec, ArenaSpec):
        _, fixtures = seal(run, proposal.workflow, spec.sealed, fixtures)
    with Evaluator(run) as evaluator:
        found = paired_test(
            evaluator, rematch.old, rematch.new, fixtures, part="rematch", margin=rematch.margin
        )
    test = found.comparison
    if test.n and not test.decided and not any(found.gains.values()):
        test = replace(test, verdict=Verdict.NO_GAIN)
    return Finding.of(test, f"Asked afresh, it scores {describe(found)}.", "fixture")


FOLLOW_UP = FollowUp(due, judge)
