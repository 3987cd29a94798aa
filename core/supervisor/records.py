"""The public records: frozen values that `Supervisor` returns, and their forms in JSON.

Scripts depend on the JSON names, so a field of a record appears there only once it is listed here.
"""

# ruff: noqa: F401
# mypy: implicit-reexport

from typing import Any

from msgspec import Struct

from jumar.core.evidence.verdict import Verdict
from jumar.core.interchange.record import Record, parse_record
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.landings import Destination, Place
from jumar.core.store.messages import Event
from jumar.core.store.proposals import (
    APPROVED,
    OPEN,
    Issue,
    Patch,
    PatchCommit,
    Proposal,
    ProposalStatus,
    StartPermit,
)
from jumar.core.store.replays import Replay
from jumar.core.store.runs import Activity, Chain, FlagKind, RunRecord, RunStatus
from jumar.core.store.spend import Spend
from jumar.core.store.views import Paged
from jumar.core.supervisor.status import Status
from jumar.core.text.units import span, stamp

Json = dict[str, Any]


class Compared(Struct, frozen=True, kw_only=True):
    """The verdict on commit `b` against `a`. The figures are in the metric's own direction."""

    a: str
    b: str
    verdict: Verdict
    before: float
    after: float
    low: float  # with `high`, the 95% interval of the change
    high: float
    pairs: int
    metrics: dict[str, Json] = {}  # the others that verify printed, by name: `before`, `after` and `unit`
    replay: Replay | None = None  # for a task, whose figures above are its judge's scores


def _pick(record: object, names: str, times: str) -> Json:
    shape = {name: getattr(record, name) for name in names.split()}
    return shape | {name: stamp(getattr(record, name)) for name in times.split()}


def run_json(run: RunRecord) -> Json:
    names = "id workflow kind status trigger cost_usd proposal chain note error flags versions"
    search = (
        dict.fromkeys(("baseline", "best", "attempts", "kept", "branch")) if run.kind == "optimize" else {}
    )
    summary = {name: value for name, value in run.summary.items() if name != "terms"}
    return search | summary | _pick(run, names, "created started finished") | {"stopped": run.stopped or None}


def attempt_json(attempt: Attempt) -> Json:
    return _pick(
        attempt,
        "id run_id iteration commit metric metric_name unit metrics delta status description reason verdict proof runs",
        "created",
    )


def attempts_json(attempts: list[Attempt]) -> list[Json]:
    """A history, in which each attempt names the one that it was made on."""
    bases = (AttemptStatus.BASELINE, AttemptStatus.KEEP)
    made = {(row.run_id, row.commit): row.id for row in attempts if row.commit and row.status in bases}
    return [
        attempt_json(row) | {"parent": row.based_on or made.get((row.run_id, row.parent or ""))}
        for row in attempts
    ]


def proposal_json(proposal: Proposal, diff: str) -> Json:
    names = "id workflow run_id title status file reason flags body rationale sealed successor url finding"
    kind = proposal.effect.__struct_config__.tag if proposal.effect else None
    commits = [_pick(each, "commit attempt title proof", "") for each in proposal.commits]
    extra = {
        "diff": diff,
        "effect": kind,
        "commits": commits,
        "replays": proposal.replays,
        "branch": proposal.publication and proposal.publication.branch,
    }
    return _pick(proposal, names, "created decided") | extra


def event_json(event: Event) -> Json:
    return _pick(event, "id type", "time") | event.data


def seconds_of(run: RunRecord) -> float | None:
    return run.finished - run.started if run.started and run.finished else None


def took(run: RunRecord) -> str:
    return "" if (seconds := seconds_of(run)) is None else span(seconds)
