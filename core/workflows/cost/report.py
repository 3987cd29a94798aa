"""Reports of the cost loop: the models that were probed, and what the project spends and saves."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from jumar.core.config.parser import Config
from jumar.core.config.profiles import load_profiles
from jumar.core.store.arena import Probe, Probes, ProbeVerdict
from jumar.core.store.proposals import Proposal, ProposalStatus, StartPermit
from jumar.core.store.spend import Earned, Total
from jumar.core.store.store import Store
from jumar.core.text.document import Block, Lines, Report, Table
from jumar.core.text.inline import Inline, Span, Tone, badge, dotted, quiet
from jumar.core.text.units import DAY, ROUGH, dollars, number, per_thousand, percent, span

MONTH = 30 * DAY
OFFERED = (ProposalStatus.PENDING, ProposalStatus.SHADOW)
TAKEN = (ProposalStatus.APPLIED, ProposalStatus.UNDONE)


class ModelRow(Struct, frozen=True):
    agent: str
    quality: float | None
    cost_usd: float | None  # of an answer
    fixtures: int
    verdict: str
    gain: float | None = None  # against the agent that the task had then
    low: float | None = None
    high: float | None = None
    needed: int | None = None


class TaskModels(Struct, frozen=True):
    task: str
    agent: str  # in use
    best: str  # the cheapest that is proven good enough
    models: list[ModelRow]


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


def model_matrix(root: Path, store: Store, config: Config) -> Report:
    matrix = _matrix(root, store, config)
    rows = [
        (
            task.task,
            row.agent,
            _choice(task, row.agent),
            percent(row.quality, 1),
            per_thousand(row.cost_usd),
            f"{row.verdict} (about {row.needed} more)" if row.needed else row.verdict,
            "" if row.low is None or row.high is None else f"{row.low * 100:+.1f} to {row.high * 100:+.1f}",
            str(row.fixtures),
        )
        for task in matrix
        for row in task.models
    ]
    columns = ("task", "agent", "choice", "quality", "per 1,000", "verdict", "points", "fixtures")
    empty = "No cheaper model has been tried.\n`jumar init cost` sets up the cost loop."
    blocks = [Table(columns, rows, "<*<>><>>")] if rows else []
    return Report("Model matrix", blocks, empty, len(matrix), {"tasks": matrix})


def _choice(task: TaskModels, agent: str) -> Span:
    choices = {"best": task.best, "in use": task.agent}
    return Span(", ".join(name for name, chosen in choices.items() if chosen == agent), Tone.GOOD)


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


def _matrix(root: Path, store: Store, config: Config) -> list[TaskModels]:
    by_task: dict[str, list[Probe]] = defaultdict(list)
    for probe in sorted(Probes(store.db).find(), key=lambda probe: probe.updated):
        by_task[probe.task].append(probe)
    workflows, profiles = config.workflows, load_profiles(root)
    matrix = []
    for task, probes in sorted(by_task.items()):
        agent = profiles.get(task) or getattr(workflows.get(task), "agent", "")
        best = Probes.cheapest([probe for probe in probes if probe.own == agent])
        rows = {probe.own: _reference(probe) for probe in sorted(probes, key=lambda p: p.duel.comparison.n)}
        rows |= {probe.candidate: _row(probe) for probe in probes}
        matrix.append(TaskModels(task, agent, best.candidate if best else agent, list(rows.values())))
    return matrix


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


def _reference(probe: Probe) -> ModelRow:
    side, n = probe.duel.old, probe.duel.comparison.n
    return ModelRow(probe.own, side.quality if n else None, side.cost_usd if n else None, n, "sets the bar")


def _row(probe: Probe) -> ModelRow:
    side, test = probe.duel.new, probe.duel.comparison
    if not test.n:
        return ModelRow(probe.candidate, None, None, 0, ProbeVerdict.UNPROVEN)
    numbers = test.gain, test.low, test.high, test.needed
    return ModelRow(probe.candidate, side.quality, side.cost_usd, test.n, probe.verdict, *numbers)


def _sum(amounts: Iterable[float | None]) -> float | None:
    listed = list(amounts)
    return None if None in listed else sum(amount or 0 for amount in listed)
