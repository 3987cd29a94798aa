"""Following up keeps that were replayed or edited: measure the branch as it was before and after."""

import msgspec

from jumar.core.evidence.claim import claim
from jumar.core.run.services import Services
from jumar.core.store.proposals import Finding, Outcome, Proposal
from jumar.core.workflows.optimize.closing import describe
from jumar.core.workflows.optimize.meter import Crash, Metric, OptimizeRun


def due(services: Services, proposal: Proposal) -> bool:
    return True


def judge(run: OptimizeRun, proposal: Proposal) -> Finding:
    assert proposal.measure and proposal.landing
    metric = msgspec.convert(proposal.measure.data["metric"], Metric)
    try:
        found = claim(metric.on(run).between(proposal.landing.before, proposal.landing.after), None)
    except Crash as crash:
        return Finding(Outcome.INCONCLUSIVE, f"It could not be measured on the branch. {crash.reason}")
    text = f"On the branch: {describe(found, metric.sign)}."
    if found.confirmed or found.high < 0:
        return Finding(Outcome.HELPED if found.confirmed else Outcome.HURT, text)
    if not found.gain:
        return Finding(Outcome.NO_CHANGE, text)
    needed = found.pairs * ((found.high - found.low) / 2 / found.gain) ** 2
    return Finding(Outcome.INCONCLUSIVE, f"{text} About {needed:.0f} pairs would decide.")
