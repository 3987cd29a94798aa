"""Reading the results of arenas and cost loops, and what the project spends."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from jumar.core.config.profiles import load_profiles
from jumar.core.errors import InputError
from jumar.core.gate.patches import live_text
from jumar.core.interchange.fixtures import Fixture
from jumar.core.store.arena import LIVING, Probe, Probes, ProbeVerdict, Variant, Variants, on_frontier
from jumar.core.store.proposals import Proposal, ProposalStatus, StartPermit
from jumar.core.store.spend import Total
from jumar.core.text import normalized
from jumar.core.text.units import DAY
from jumar.core.workflows.arena.spec import ArenaSpec

if TYPE_CHECKING:
    from jumar.core.supervisor import Supervisor

MONTH = 30 * DAY
OFFERED = (ProposalStatus.PENDING, ProposalStatus.SHADOW)
TAKEN = (ProposalStatus.APPLIED, ProposalStatus.UNDONE)


class Standing(Struct, frozen=True):
    variant: Variant
    frontier: bool
    in_use: bool  # it is what the prompt file holds
    lineage: tuple[str, ...]  # ids, from the operator's text down to its own


class Split(Struct, frozen=True):
    open: list[Fixture]
    sealed: int
    harvested: int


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
    """None is unknown."""

    workflows: list[WorkflowSpend]
    savings: list[Saving]
    cost_usd: float | None
    realized_usd: float | None
    proposed_usd: float | None  # a month
    probing_usd: float | None
    net_usd: float | None  # realized, less probing


class Arena:
    def __init__(self, jumar: "Supervisor") -> None:
        self.jumar, self.store, self.root = jumar, jumar.store, jumar.project.root
        self.variants, self.probes = Variants(jumar.store.db), Probes(jumar.store.db)

    def names(self) -> list[str]:
        return [name for name, spec in self.jumar.config().workflows.items() if isinstance(spec, ArenaSpec)]

    def leaderboard(self, name: str) -> list[Standing]:
        """Best first: the champion, the other survivors, the retired and the refused."""
        variants = {each.id: each for each in self.variants.find(workflow=name)}
        spec = self.jumar.config().workflows.get(name) if variants else self._spec(name)
        text = live_text(self.jumar.project, spec.prompt_file) if isinstance(spec, ArenaSpec) else None
        living = [each for each in variants.values() if each.status in LIVING and each.quality is not None]
        lineages: dict[str, tuple[str, ...]] = {}
        for each in variants.values():  # a parent is stored before its children
            lineages[each.id] = (*lineages.get(each.parents[0] if each.parents else "", ()), each.id)
        return [
            Standing(
                each,
                each in living and on_frontier(each, living),
                text is not None and each.text == normalized(text),
                lineages[each.id],
            )
            for each in sorted(variants.values(), key=lambda each: each.rank)
        ]

    def fixtures(self, name: str) -> Split:
        from jumar.core.search.cases import SEALED, gather, split

        spec = self._spec(name)
        cases = gather(self.root, self.store, spec, spec.of)
        open, sealed = split(self.store.fact(SEALED.of(name)) or {}, spec.sealed, cases.fixtures)
        return Split(open, len(sealed), cases.harvested)

    def model_matrix(self) -> list[TaskModels]:
        by_task: dict[str, list[Probe]] = defaultdict(list)
        for probe in sorted(self.probes.find(), key=lambda probe: probe.updated):
            by_task[probe.task].append(probe)
        workflows, profiles = self.jumar.config().workflows, load_profiles(self.root)
        matrix = []
        for task, probes in sorted(by_task.items()):
            agent = profiles.get(task) or getattr(workflows.get(task), "agent", "")
            best = self.probes.cheapest([probe for probe in probes if probe.own == agent])
            rows = {
                probe.own: _reference(probe) for probe in sorted(probes, key=lambda p: p.duel.comparison.n)
            }
            rows |= {probe.candidate: _row(probe) for probe in probes}
            matrix.append(TaskModels(task, agent, best.candidate if best else agent, list(rows.values())))
        return matrix

    def efficiency(self) -> Efficiency:
        totals: dict[str, list[Total]] = defaultdict(list)
        for total in self.store.calls.totals():
            totals[total.workflow].append(total)
        keeps = self.store.attempts.kept()
        workflows = [self._spend(name, rows, keeps.get(name)) for name, rows in totals.items()]
        workflows.sort(key=lambda each: (-(each.cost_usd or 0), -each.tokens))
        probes = self.probes.find()
        offers = ((probe, self.store.proposals.get(probe.proposal or "")) for probe in probes)
        savings = [
            self._saving(probe, offer) for probe, offer in offers if offer and offer.status in OFFERED + TAKEN
        ]
        probers = {probe.workflow for probe in probes}
        realized = _sum(each.usd for each in savings if each.status in TAKEN)
        probing = _sum(each.cost_usd for each in workflows if each.workflow in probers)
        return Efficiency(
            workflows,
            savings,
            cost_usd=_sum(each.cost_usd for each in workflows),
            realized_usd=realized,
            proposed_usd=_sum(each.usd for each in savings if each.status in OFFERED),
            probing_usd=probing,
            net_usd=None if realized is None or probing is None else realized - probing,
        )

    def _spec(self, name: str) -> ArenaSpec:
        spec = self.jumar.config().workflow(name)
        if not isinstance(spec, ArenaSpec):
            arenas = ", ".join(self.names()) or "`jumar init arena` writes one"
            raise InputError(f"{name} is of kind {spec.kind}, and only an arena has variants ({arenas}).")
        return spec

    def _spend(self, name: str, totals: list[Total], keeps: int | None) -> WorkflowSpend:
        cost = _sum(total.cost_usd for total in totals)
        applied = self.store.proposals.find(workflow=name, status=ProposalStatus.APPLIED)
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

    def _saving(self, probe: Probe, proposal: Proposal) -> Saving:
        """By what the task's real calls cost where both agents have made some, and else by the probe's."""
        per_call = probe.duel.saving_usd
        if proposal.status in OFFERED:
            calls, _ = self.probes.task_calls(probe.task, probe.own, self.store.now() - MONTH)
        else:
            calls, now = self.probes.task_calls(probe.task, probe.candidate, probe.created)
            _, before = self.probes.task_calls(probe.task, probe.own)
            per_call = per_call if before is None or now is None else before - now
        usd = 0 if proposal.status in TAKEN and not calls else None if per_call is None else per_call * calls
        return Saving(
            probe.task, probe.own, probe.candidate, proposal.status, proposal.id, per_call, calls, usd
        )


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
