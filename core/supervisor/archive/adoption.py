"""Taking in a bundle's proposals and held runs. Only an approval that is given here lets a run go on."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from jumar.core.engine import permits
from jumar.core.engine.held import current_step, gate_of, held_runs
from jumar.core.errors import InputError, StopReason
from jumar.core.gate import committed_ticks, file_versions, unmerged
from jumar.core.gate.landing import MERGED
from jumar.core.gate.proposal_file import ProposalFile, parse_proposal
from jumar.core.run.grants import ACCESS, private_paths
from jumar.core.store.facts import SHARED
from jumar.core.store.proposals import Patch, Proposal, StartPermit
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.store.runs import ACTIVE, RunRecord, RunStatus
from jumar.core.store.store import Store
from jumar.core.store.transfer import transfer
from jumar.core.supervisor.connection import Connection
from jumar.core.text import read_text
from jumar.core.workflows import SPECS
from jumar.core.workspace.git import OBJECT_ID


class Adoption:
    """One bundle's store, on its way into the project's."""

    def __init__(self, jumar: Connection, theirs: Store) -> None:
        self.jumar, self.store, self.theirs, self.git = jumar, jumar.store, theirs, jumar.project.git
        self.files = file_versions.on_disk(jumar.root)
        self.notes: list[str] = []  # for the operator

    def merge(self, names: Collection[str]) -> dict[str, int]:
        """Add what is new, and return how much that is, by table. Call it in a transaction."""
        store, before = self.store, held_runs(self.store)
        self._disarm()
        known = (run for run in self.theirs.runs.stream() if store.runs.get(run.id))
        for id in [run.id for run in known if self.is_news(run)]:
            store.runs.remove(id=id)
            store.chains.remove(id=id)
            before.pop(id, None)
        arrived = [run.id for run in self.theirs.runs.find(status=ACTIVE) if not store.runs.get(run.id)]
        proposals = sum(self._adopt(each, arrived) for each in self.theirs.proposals.find())
        added = transfer(self.theirs, store, names, self.jumar.data)
        for run in store.runs.find(id=(*before, *arrived), newest=True):  # a step before its chain
            self._hold_or_stop(run, before.get(run.id))
        return added | {"proposals": proposals}

    def _disarm(self) -> None:
        """Of the runs under way only those at a gate come in, and no run brings its own containment."""
        theirs, held = self.theirs, held_runs(self.theirs)
        for run in theirs.runs.find(status=ACTIVE):
            if run.id not in held or run.kind not in SPECS:
                theirs.runs.remove(id=run.id)
        for run in theirs.runs.with_options():
            options = {
                key: value
                for key, value in run.options.items()
                if key not in ("sandbox", *ACCESS) and not private_paths(self.jumar.root, str(value))
            }
            theirs.runs.change(run.id, options=options)

    def is_news(self, run: RunRecord) -> bool:
        """Whether a run of the bundle is unknown here, or has got further than a copy that is at rest here."""
        if not (ours := self.store.runs.get(run.id)):
            return True
        if ours.active and not ((gate := gate_of(self.store, ours)) and gate.status == Status.PENDING):
            return False
        return _progress(self.theirs, run) > _progress(self.store, ours)

    def _hold_or_stop(self, run: RunRecord, before: Proposal | None) -> None:
        store, gate = self.store, gate_of(self.store, run)
        if gate and before and (gate.id, gate.status) == (before.id, before.status):
            return None
        if gate and gate.status == Status.PENDING:
            return self._announce(run, gate)
        note = "It was decided in another clone, and goes on there"
        note += f", or here with `jumar chain-resume {run.id}`." if run.kind == "chain" else "."
        ended = {"status": RunStatus.STOPPED, "stopped": StopReason.OPERATOR, "finished": store.now()}
        store.runs.change(run.id, note=note, proposal=None, **ended)
        store.event("run.stopped", run=run.id, workflow=run.workflow, stopped=StopReason.OPERATOR, text=note)
        if not run.chain:
            self.notes.append(f"Run {run.id} of {run.workflow} is stopped here. {note}")
        return None

    def _announce(self, run: RunRecord, gate: Proposal) -> None:
        """Say on a proposal what its approval would start, from what is stored and not in the bundle's words."""
        store = self.store
        store.set_fact(SHARED.of(run.id), True)
        if not run.started:
            permit = permits.permit_for(store, self.jumar.config_in_force(), run)
            store.proposals.change(gate.id, title=permit.title, body=permit.body, effect=permit.effect)
        then = f"starts {run.workflow}"
        if chain := store.chains.get(run.id):
            then = f"goes on with the chain {run.workflow}: {', '.join(chain.steps[len(chain.runs) :]) or 'it ends'}"
            flags = (*gate.flags, f"Its approval {then}.")
            store.proposals.change(gate.id, flags=tuple(dict.fromkeys(flags)))
            store.runs.change(run.id, proposal=gate.id)
        if not run.chain:
            self.notes.append(f"`jumar approve {gate.id}` {then}.")

    def _adopt(self, proposal: Proposal, held: Collection[str]) -> bool:
        """Take in a proposal, and say if it is new. A decision made here stands; one made there ends the wait."""
        proposals, effect, proposal = self.store.proposals, proposal.effect, self._as_seen_here(proposal)
        if known := proposals.get(proposal.id):
            waits = known.status == Status.PENDING != proposal.status and not known.intent
            was_merged = known.status == Status.SUPERSEDED and proposal.status == Status.APPLIED
            if waits or (was_merged and not known.successor):
                proposals.put(
                    replace(proposal, effect=known.effect, file=known.file, intent=None, mirrored=False)
                )
            elif known.status == Status.PENDING and not known.intent and self._is_merged(known):
                proposals.change(known.id, status=Status.SUPERSEDED, reason=MERGED, mirrored=False)
            return False
        if (
            isinstance(effect, StartPermit)
            and proposal.status == Status.PENDING
            and effect.run_id not in held
        ):
            proposal = replace(proposal, status=Status.SUPERSEDED, reason="Its run is in another clone.")
        if isinstance(effect, Patch):
            # What is shown and checked here comes from the commits, and not from the bundle's word.
            if not all(map(OBJECT_ID.fullmatch, (effect.base, effect.tip))):
                raise InputError(f"The bundle's proposal {proposal.id} names no commit: export it again.")
            proposals.save_diff(proposal.id, self.git.diff(effect.base, effect.tip).text)
            branch = effect.branch if self.git.resolve(effect.branch) else self.git.branch()
            proposal = replace(proposal, effect=replace(effect, branch=branch))
        self._add(proposal, self._file_of(proposal))
        return True

    def _add(self, proposal: Proposal, file: ProposalFile | None) -> None:
        if proposal.status == Status.PENDING and self._is_merged(proposal):
            status = Status.APPLIED if file and file.status == Status.APPLIED else Status.SUPERSEDED
            proposal = replace(proposal, status=status, reason=MERGED, decided=self.store.now())
        pending = proposal.status == Status.PENDING
        self.store.proposals.add(
            replace(proposal, file=proposal.file if file else "", intent=None, mirrored=not pending)
        )
        if pending:
            self.store.set_fact(SHARED.of(proposal.id), True)
            if file and file.ticked:
                self.notes.append(f"{proposal.file}: {committed_ticks.report(self.store, proposal)}")

    def _file_of(self, proposal: Proposal) -> ProposalFile | None:
        """A proposal's file, if git has brought it here already."""
        with suppress(InputError):
            if proposal.file in self.files:
                file = parse_proposal(read_text(self.jumar.root / proposal.file), proposal.file)
                return file if file.id == proposal.id else None
        return None

    def _is_merged(self, proposal: Proposal) -> bool:
        patch = proposal.effect
        if not (isinstance(patch, Patch) and (head := self.git.resolve(patch.branch))):
            return False
        return unmerged.holds(self.git, head, patch.base, patch.tip)

    def _as_seen_here(self, proposal: Proposal) -> Proposal:
        """Only an open pull request can be watched from another clone. A bundle's word opens none."""
        if proposal.status == Status.APPLIED or not (sent := proposal.publication):
            return proposal
        ids = filter(None, (sent.before or "-", sent.after or "-", sent.merged))
        if sent.number and all(map(OBJECT_ID.fullmatch, ids)) and self.git.resolve(sent.after):
            return proposal
        if proposal.status == Status.PUBLISHED:
            proposal = replace(proposal, status=Status.PENDING, reason="Its branch is in another clone.")
        return replace(proposal, publication=None)


def _progress(store: Store, run: RunRecord) -> tuple[float, ...]:
    """A key that grows as a run goes on: for a chain, when its step was queued, and then how it ended."""
    if run.kind != "chain":
        return bool(run.started), not run.active, (run.started and run.finished) or 0  # a chat may go on
    steps = [each.created for each in _steps(store, run)]
    return max(steps, default=0), bool(run.started), run.status == RunStatus.FINISHED, not run.active


def _steps(store: Store, run: RunRecord) -> Iterator[RunRecord]:
    if (step := current_step(store, run.id)) and step.chain == run.id and step.id != run.id:
        yield step
        yield from _steps(store, step)
