"""Following up keeps that were replayed or edited: measure the branch as it was before and after."""

from jumar.core.evidence.claim import claim
from jumar.core.run.kind import FollowUp
from jumar.core.search.meter import Crash
from jumar.core.store.aims import Finding, Impact
from jumar.core.store.proposals import Proposal
from jumar.core.workflows.optimize.state import MetricAim, OptimizeRun


def judge(run: OptimizeRun, proposal: Proposal) -> Finding:
    aim = proposal.aim(MetricAim)
    assert aim and proposal.landing
    try:
        found = claim(aim.metric.on(run).between(proposal.landing.before, proposal.landing.after), None)
    except Crash as crash:
        return Finding(Impact.INCONCLUSIVE, f"It could not be measured on the branch. {crash.reason}")
    return Finding.of(found, f"On the branch: {aim.metric.describe(found)}.", "pair")


FOLLOW_UP = FollowUp(lambda *_: True, judge)
