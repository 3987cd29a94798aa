"""Finding out whether an applied change helped, and proposing to take it back if it hurt."""

from jumar.core.config.specs import WorkflowSpec
from jumar.core.run.context import Context
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result, Run
from jumar.core.run.services import Services
from jumar.core.store.aims import Finding
from jumar.core.store.proposals import Proposal
from jumar.core.store.runs import RunRecord
from jumar.core.workflows import follow_up_of

KIND = "follow-up"


def is_due(services: Services, proposal: Proposal) -> bool:
    assert proposal.measure
    follow_up = follow_up_of(proposal.measure.kind)
    return follow_up.due(Context(services, follow_up.tables), proposal)


def load(services: Services, record: RunRecord) -> tuple[Kind, WorkflowSpec]:
    proposal = services.store.proposals[record.event["proposal"]]
    assert proposal.measure
    follow_up = follow_up_of(proposal.measure.kind)

    def judge(run: Run[WorkflowSpec]) -> Result:
        finding = run.once("finding", Finding, lambda: follow_up.judge(run, proposal))
        services.gate.follow_up(proposal.id, finding, run.record)
        return Result(f"{proposal.title}: {finding.outcome}. {finding.text}")

    return Kind(judge, tables=follow_up.tables), services.spec_behind(proposal)
