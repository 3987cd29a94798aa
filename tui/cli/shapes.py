"""Records as --json prints them. Scripts depend on these names."""

from typing import Any

from jumar.core.store.attempts import Attempt
from jumar.core.store.messages import Event
from jumar.core.store.proposals import Proposal
from jumar.core.store.runs import RunRecord
from jumar.core.supervisor import Supervisor
from jumar.tui.cli.common import stamp

Shape = dict[str, Any]


def _pick(record: object, names: str, times: str) -> Shape:
    shape = {name: getattr(record, name) for name in names.split()}
    return shape | {name: stamp(getattr(record, name)) for name in times.split()}


def run_shape(run: RunRecord) -> Shape:
    names = "id workflow kind status trigger cost_usd proposal chain note error flags versions"
    search = (
        dict.fromkeys(("baseline", "best", "attempts", "kept", "branch")) if run.kind == "optimize" else {}
    )
    summary = {name: value for name, value in run.summary.items() if name != "terms"}
    return search | summary | _pick(run, names, "created started finished") | {"stopped": run.stopped or None}


def attempt_shape(attempt: Attempt) -> Shape:
    return _pick(
        attempt, "id run_id iteration commit metric delta status description reason verdict runs", "created"
    )


def proposal_shape(jumar: Supervisor, proposal: Proposal) -> Shape:
    names = "id workflow run_id title status file reason flags body rationale sealed successor url finding"
    kind = proposal.effect.__struct_config__.tag if proposal.effect else None
    extra = {"diff": jumar.store.proposals.diff(proposal.id), "effect": kind}
    return _pick(proposal, names, "created decided") | extra


def event_shape(event: Event) -> Shape:
    return _pick(event, "id type", "time") | event.data
