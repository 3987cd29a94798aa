"""What the project spends on agents, and what cheaper models save."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict

from jumar.core.store.probes import Probe, Probes
from jumar.core.store.proposals import Proposal, ProposalStatus, StartPermit
from jumar.core.store.spend import Earned, Total
from jumar.core.store.store import Store
from jumar.core.text.document import Block, Lines, Report, Table
from jumar.core.text.inline import Inline, Span, Tone, badge, dotted, quiet
from jumar.core.text.units import DAY, ROUGH, dollars, number, per_thousand, span

MONTH = 30 * DAY
OFFERED = (ProposalStatus.PENDING, ProposalStatus.SHADOW)
TAKEN = (ProposalStatus.APPLIED, ProposalStatus.UNDONE)


class WorkflowSpend(Struct, frozen=True):
    workflow: str
    calls: int
    tokens: int
    seconds: float
    cost_usd: float | None
    kept: int  # a search's keeps, or else the proposals that were applied
    cost_per_kept_usd: float | None


class Saving(Struct, frozen=True):
    task: str
    own: str
    candidate: str
    status: ProposalStatus
    proposal: str
    per_call_usd: float | None
    calls: int  # since it was applied, or in the last 30 days if it is only proposed
    usd: float | None


class Efficiency(Struct, frozen=True):
    """What the project spends and saves. An amount that is None is unknown."""

    workflows: list[WorkflowSpend]
    agents: list[Earned]
    savings: list[Saving]
    cost_usd: float | None
    realized_usd: float | None
    proposed_usd: float | None  # a month
    probing_usd: float | None
    net_usd: float | None  # realized, less probing


def spend(found: Efficiency) -> Report:
    workflows = [
        (
            each.workflow,
            dollars(each.cost_usd),
            f"{each.calls:,}",
            f"{each.tokens:,}",
            span(each.seconds),
            str(each.kept),
            dollars(each.cost_per_kept_usd) if each.kept else "",
        )
        for each in found.workflows
    ]
    savings = [
        (
            badge(s.status),
            f"{s.task}: {s.own} → {s.candidate}",
            dollars(s.usd),
            per_thousand(s.per_call_usd),
            str(s.calls),
        )
        for s in found.savings
    ]
    blocks: list[Block] = [
        Table(("workflow", "cost", "calls", "tokens", "time", "kept", "per kept"), workflows, "*>>>>>>"),
        Lines([f"Spent: {dollars(found.cost_usd)}."]),
    ]
    blocks += _earnings(found.agents)
    if savings:
        blocks.append(Table(("status", "cheaper model", "saves", "per 1,000", "calls"), savings, "<*>>>"))
    if savings or found.probing_usd != 0:
        blocks.append(Lines([net_saving(found)]))
    return Report("Spend", blocks if workflows else [], "No agent has been called yet.", data=asdict(found))


def _earnings(agents: list[Earned]) -> list[Block]:
    """For the searches that more than one agent has worked on."""
    sizes = Counter(each.workflow for each in agents)
    rows = [
        (
            each.workflow,
            each.agent,
            str(each.attempts),
            str(each.kept),
            number(each.change, sign=True, digits=ROUGH),
            dollars(each.cost_usd),
            number(each.change / each.cost_usd, sign=True, digits=ROUGH) if each.cost_usd else "",
        )
        for each in agents
        if sizes[each.workflow] > 1
    ]
    columns = ("workflow", "agent", "attempts", "kept", "change", "cost", "per dollar")
    return [Table(columns, rows, "<*>>>>>")] if rows else []


def net_saving(found: Efficiency) -> Inline:
    net = found.net_usd
    figure: Inline = [Span(dollars(net), Tone.GOOD if net else Tone.STRONG), " saved, net"]
    if net and net < 0:
        figure = [Span(dollars(-net), Tone.WARNING), " still to earn back"]
    return dotted(
        figure,
        [dollars(found.realized_usd), quiet(" realized")],
        [dollars(found.probing_usd), quiet(" on probing")],
        [dollars(found.proposed_usd), quiet(" a month proposed")],
    )


def efficiency(store: Store) -> Efficiency:
    totals: dict[str, list[Total]] = defaultdict(list)
    for total in store.calls.totals():
        totals[total.workflow].append(total)
    keeps = store.attempts.kept()
    workflows = [_spend(store, name, rows, keeps.get(name)) for name, rows in totals.items()]
    workflows.sort(key=lambda each: (-(each.cost_usd or 0), -each.tokens))
    probes = Probes(store.db).find()
    offers = ((probe, store.proposals.get(probe.proposal or "")) for probe in probes)
    savings = [
        _saving(store, probe, offer) for probe, offer in offers if offer and offer.status in OFFERED + TAKEN
    ]
    probers = {probe.workflow for probe in probes}
    realized = _sum(each.usd for each in savings if each.status in TAKEN)
    probing = _sum(each.cost_usd for each in workflows if each.workflow in probers)
    return Efficiency(
        workflows,
        store.calls.earnings(),
        savings,
        cost_usd=_sum(each.cost_usd for each in workflows),
        realized_usd=realized,
        proposed_usd=_sum(each.usd for each in savings if each.status in OFFERED),
        probing_usd=probing,
        net_usd=None if realized is None or probing is None else realized - probing,
    )


def _spend(store: Store, name: str, totals: list[Total], keeps: int | None) -> WorkflowSpend:
    cost = _sum(total.cost_usd for total in totals)
    applied = store.proposals.find(workflow=name, status=ProposalStatus.APPLIED)
    kept = keeps or sum(not isinstance(proposal.effect, StartPermit) for proposal in applied)
    return WorkflowSpend(
        name,
        calls=sum(total.calls for total in totals),
        tokens=sum(total.input_tokens + total.output_tokens for total in totals),
        seconds=sum(total.seconds for total in totals),
        cost_usd=cost,
        kept=kept,
        cost_per_kept_usd=cost / kept if kept and cost is not None else None,
    )


def _saving(store: Store, probe: Probe, proposal: Proposal) -> Saving:
    """A saving, from the task's real calls where both agents have made some, and else from the probe's."""
    per_call, probes = probe.duel.saving_usd, Probes(store.db)
    if proposal.status in OFFERED:
        calls, _ = probes.task_calls(probe.task, probe.own, store.now() - MONTH)
    else:
        calls, now = probes.task_calls(probe.task, probe.candidate, probe.created)
        _, before = probes.task_calls(probe.task, probe.own)
        per_call = per_call if before is None or now is None else before - now
    usd = 0 if proposal.status in TAKEN and not calls else None if per_call is None else per_call * calls
    return Saving(probe.task, probe.own, probe.candidate, proposal.status, proposal.id, per_call, calls, usd)


def _sum(amounts: Iterable[float | None]) -> float | None:
    listed = list(amounts)
    return None if None in listed else sum(amount or 0 for amount in listed)
