"""Finding out whether an applied change helped, and proposing to take it back if it hurt."""

from jumar.core.config.specs import WorkflowSpec
from jumar.core.run.context import Context
from jumar.core.run.kind import FollowUp, Kind
from jumar.core.run.run import Result, Run
from jumar.core.run.services import Services
from jumar.core.store.proposals import Finding, Proposal
from jumar.core.workflows import follow_up_of

KIND = "follow-up"  # of such a run, and the name that it goes by


def is_due(services: Services, proposal: Proposal) -> bool:
    follow_up = _follow_up(proposal)
    return follow_up.due(Context(services, follow_up.tables), proposal)


def kind_for(services: Services, proposal: Proposal) -> Kind:
    follow_up = _follow_up(proposal)

    def judge(run: Run[WorkflowSpec]) -> Result:
        finding = run.once("finding", Finding, lambda: follow_up.judge(run, proposal))
        services.gate.follow_up(proposal.id, finding, run.record)
        return Result(f"{proposal.title}: {finding.outcome}. {finding.text}")

    return Kind(judge, tables=follow_up.tables)


def _follow_up(proposal: Proposal) -> FollowUp:
    assert proposal.measure
    return follow_up_of(proposal.measure.kind)
