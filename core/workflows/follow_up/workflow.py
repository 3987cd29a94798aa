"""Did an applied change help? Each kind of measure has a module here.

Such a module has `due(services, proposal) -> bool`, which is cheap and says whether there is enough to judge by,
and `judge(run, proposal) -> Finding`.
"""

from importlib import import_module
from types import ModuleType

from jumar.core.config.specs import WorkflowSpec
from jumar.core.run.run import Result, Run
from jumar.core.store.proposals import Finding, Outcome, Proposal, ProposalStatus


def follower(proposal: Proposal) -> ModuleType:
    assert proposal.measure
    return import_module(f"{__name__}.{proposal.measure.kind}")


def run(run: Run[WorkflowSpec]) -> Result:
    proposal = run.store.proposals[run.record.event["proposal"]]
    finding = run.once("finding", Finding, lambda: follower(proposal).judge(run, proposal))
    gate = run.services.gate
    with gate.lock:
        proposal = run.store.proposals[proposal.id]
        if finding.outcome == Outcome.HURT and proposal.status == ProposalStatus.APPLIED and proposal.landing:
            revert = gate.propose_revert(proposal, f"Follow-up found that {proposal.id} hurt. {finding.text}")
            run.store.runs.change(run.id, proposal=revert.id)
        with run.store.write():
            run.store.proposals.change(proposal.id, finding=finding)
            run.event(
                "proposal.followed-up", proposal=proposal.id, outcome=finding.outcome, text=finding.text
            )
    return Result(f"{proposal.title}: {finding.outcome}. {finding.text}")
