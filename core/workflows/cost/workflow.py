"""The cost loop: would a cheaper agent do a task as well? Only proof that it would counts."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from jumar.core.config.profiles import PROFILES, set_profile
from jumar.core.errors import InputError
from jumar.core.evidence.scores import compare
from jumar.core.evidence.verdict import Verdict
from jumar.core.gate.patches import live_text, rewrite
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result, Run
from jumar.core.run.task.setup import agent_of
from jumar.core.run.task.spec import TaskSpec
from jumar.core.search.fixtures.cases import gather
from jumar.core.search.fixtures.contenders import AgentConfig
from jumar.core.search.fixtures.evaluator import Evaluator
from jumar.core.search.fixtures.paired import ALPHA, describe, measure_for, paired_test
from jumar.core.store.arena import PairedTest
from jumar.core.store.probes import Probe, Probes, ProbeVerdict
from jumar.core.store.proposals import EditRules, Proposal, ProposalStatus
from jumar.core.text import digest
from jumar.core.text.units import dollars, has_passed
from jumar.core.workflows.cost.spec import CostSpec

CostRun = Run[CostSpec]


def run(run: CostRun) -> Result:
    spec, lines = run.spec, []
    owners = run.once("owners", dict[str, AgentConfig], lambda: {task: _owner(run, task) for task in spec.of})
    waiting = sum(len(_candidates(spec, own)) for own in owners.values())
    with Evaluator(run, owners[spec.of[0]]) as evaluator:
        for task, own in owners.items():
            evaluator.against(own)
            fixtures = gather(run.project.root, run.store, spec, [task]).fixtures
            probes = []
            for candidate in _candidates(spec, own):
                # Each probe gets an even share of the calls, and passes on what it does not need.
                spare = evaluator.left - evaluator.left // waiting
                probes.append(_probe(evaluator, task, own, candidate, fixtures, spare))
                lines.append(_finding(spec, probes[-1]))
                waiting -= 1
            if best := Probes.cheapest(probes):
                lines.append(_offer(run, best, own, evaluator.scoring.doubts()))
            elif probes:
                _withdraw(run, task)
            else:
                lines.append(f"{task} uses {own.agent} already, and there is no other candidate.")
    return Result("\n".join(lines))


def check(run: CostRun) -> Iterator[str]:
    spec = run.spec
    for task in spec.of:
        own, cases = _owner(run, task), gather(run.project.root, run.store, spec, [task])
        yield f"{task} uses {own.agent}, and has {cases.describe()}."
        yield f"Each candidate takes that agent's place in a trial of the task {task}."
        yield from Evaluator(run, own).described()
    yield f"Proof within a margin of {spec.margin:g} takes at least {_fewest(spec)} fixtures."
    yield "It is live." if spec.is_live(run.name, run.env) else "It runs in shadow."


def _owner(run: CostRun, task: str) -> AgentConfig:
    """Return the task with the agent that its real runs get."""
    spec = run.config().workflow(task)
    if not isinstance(spec, TaskSpec) or not spec.agent:
        raise InputError(
            f"{task} is not a task with an agent, so it has no model to replace: take it out of `of`."
        )
    return AgentConfig(agent_of(run, task, spec), task=task)


def _candidates(spec: CostSpec, own: AgentConfig) -> list[str]:
    return [name for name in dict.fromkeys(spec.candidates) if name != own.agent]


def _alpha(spec: CostSpec) -> float:
    """The candidates share the error, or trying many would get a bad one through."""
    return ALPHA / len(set(spec.candidates))


def _fewest(spec: CostSpec) -> int:
    return 1 + (compare([0.0], margin=-spec.margin, alpha=_alpha(spec)).needed or 0)


def _probe(
    evaluator: Evaluator, task: str, own: AgentConfig, candidate: str, fixtures: Sequence[Fixture], spare: int
) -> Probe:
    """A later run goes on with the same test. To start afresh each night would pass anything in the end."""
    run: CostRun = evaluator.run
    spec, probes, now = run.spec, Probes(run.store.db), run.store.now()
    id, rival = digest(f"{run.name}:{task}:{own.agent}:{candidate}"), replace(own, agent=candidate)
    setup, last = evaluator.setup(own, rival), probes.get(id)
    ids = {fixture.id for fixture in fixtures}
    holds = (
        last and last.setup == setup and now < last.created + spec.retention and last.duel.gains.keys() <= ids
    )
    # The probe as this run found it. A resumed run starts from that again, so its calls still count as spent.
    before = run.once(f"before:{id}", list[Probe], lambda: [last] if last and holds else [])
    earlier = before[0] if before else None
    found = paired_test(
        evaluator,
        own,
        rival,
        fixtures,
        part="probe",
        margin=-spec.margin,
        alpha=_alpha(spec),
        spare=spare,
        earlier=earlier.duel if earlier else None,
    )
    return probes.put(
        Probe(
            id=id,
            workflow=run.name,
            task=task,
            own=own.agent,
            candidate=candidate,
            setup=setup,
            created=earlier.created if earlier else now,
            updated=now,
            duel=found,
            verdict=_verdict(found, spec.margin),
            proposal=last.proposal if last else None,
        )
    )


def _verdict(found: PairedTest, margin: float) -> ProbeVerdict:
    test = found.comparison
    if not test.decided:
        return ProbeVerdict.UNPROVEN
    if test.verdict != Verdict.BETTER:
        return ProbeVerdict.WORSE
    if max(found.old.quality, found.new.quality) <= 2 * margin:
        return ProbeVerdict.NO_BAR
    cheaper = found.saving_usd is None or found.saving_usd > 0
    return ProbeVerdict.MEETS if cheaper else ProbeVerdict.DEARER


def _finding(spec: CostSpec, probe: Probe) -> str:
    test = probe.duel.comparison
    text = f"{probe.task}, {probe.candidate} for {probe.own}: {probe.verdict}; {describe(probe.duel, _alpha(spec))}."
    if probe.verdict == ProbeVerdict.NO_BAR:
        return f"{text} Neither scores, so check that `score` can tell a good answer."
    if probe.verdict == ProbeVerdict.UNPROVEN:
        needed = test.n + test.needed if test.needed else None if test.n else _fewest(spec)
        return f"{text} " + (
            f"It would take about {needed} fixtures." if needed else "It lies on the margin."
        )
    return text


def _withdraw(run: CostRun, task: str) -> None:
    """An offer must not outlive its evidence."""
    for stale in run.store.proposals.find(workflow=run.name, key=f"{task}.agent"):
        run.withdraw(stale, f"Run {run.id} probed again, and found no such proof.")


def _offer(run: CostRun, probe: Probe, own: AgentConfig, doubts: Sequence[str]) -> str:
    spec, found = run.spec, probe.duel
    last = run.store.proposals.get(probe.proposal or "")
    if last and last.declined and not has_passed(spec.retention, last.decided or 0, run.store.now()):
        return f"It is not offered again, as {last.id} was {last.status}."
    live, title = spec.is_live(run.name, run.env), f"Use {probe.candidate} for {probe.task}"
    saving = "The saving is unknown: give both agents a `price`."
    if found.saving_usd is not None:
        costs = f"{dollars(found.new.cost_usd)} against {dollars(found.old.cost_usd)}"
        saving = f"A call costs {costs}, which saves {dollars(found.saving_usd)}."
    profiles = set_profile(live_text(run.project, PROFILES) or "", probe.task, probe.candidate)
    cheaper, saves = replace(own, agent=probe.candidate), (found.saving_usd or 0) > 0
    proposal = Proposal(
        key=f"{probe.task}.agent",
        status=ProposalStatus.PENDING if live else ProposalStatus.SHADOW,
        title=f"{title}, in place of {probe.own}",
        body=f"{probe.candidate} scores {describe(found, _alpha(spec))}. "
        f"A loss of {spec.margin * 100:g} points or more is ruled out.\n\n{saving}",
        rationale=f"This sets `{probe.task}.agent` in {PROFILES}, and `jumar undo` takes it back.",
        flags=tuple(doubts),
        effect=rewrite(run.project, {PROFILES: profiles}, title, EditRules(amends=PROFILES, by_key=True)),
        measure=measure_for(run, [probe.task], own, cheaper, -spec.margin, is_proven=saves),
    )
    proposal = run.propose(proposal)
    Probes(run.store.db).change(probe.id, proposal=proposal.id)
    if live:
        return f"{saving} Proposal {proposal.id} sets {probe.task}.agent."
    return (
        f"{saving} In shadow: with `live = true` it would propose {probe.candidate} for {probe.task}.agent."
    )


KIND = Kind(run, check, tables=(Probes,))
