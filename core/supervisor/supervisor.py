"""Reading a project, and asking its engine for work. Reads go to `store`; every effect goes through the engine."""

import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from jumar.core.config.directives import DIRECTIVES, load_directives, parse_directives
from jumar.core.config.parser import Config, load_config, nearest
from jumar.core.engine.ipc import ARMED, EngineChannel
from jumar.core.errors import InputError, JumarError
from jumar.core.gate import file_versions
from jumar.core.run.config_cache import last_good_config
from jumar.core.run.trust import Trust, consent_of, disown, give, trust_of
from jumar.core.store.attempts import ENDED, Attempt
from jumar.core.store.facts import DIRECTION
from jumar.core.store.messages import Control, Decide, Event, RerunChain, StartChain, StartRun, SyncFiles
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.store.runs import Chain, RunRecord, RunStatus
from jumar.core.store.store import Store
from jumar.core.supervisor.client import EngineClient
from jumar.core.supervisor.status import Status, status_of
from jumar.core.text import write_text
from jumar.core.workflows import SPECS
from jumar.core.workspace.project import Project, known_projects

if TYPE_CHECKING:
    from jumar.core.supervisor.archive import Archive
    from jumar.core.supervisor.arena import Arena
    from jumar.core.supervisor.reports import Reports
    from jumar.core.supervisor.review import Review
    from jumar.core.supervisor.scores import Scoring

OnEvent = Callable[[Event], None]


class Supervisor:
    def __init__(
        self, folder: Path | str | Project | EngineChannel = ".", *, read_only: bool = False
    ) -> None:
        door = folder if isinstance(folder, EngineChannel) else EngineChannel.of(folder)
        self.project, self.store = door.project, Store(door.project.data)
        self.engine = self.link = EngineClient(door, self.store, read_only)
        if self.project.inherited:
            disown(self.store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.link.detach(keep_running=True)
        self.link.door.close()
        self.store.close()

    @property
    def root(self) -> Path:
        """The project's folder."""
        return self.project.root

    @property
    def data(self) -> Path:
        """The folder that holds the project's history and logs."""
        return self.project.data

    def reader(self) -> "Supervisor":
        """A second, read-only Supervisor of the project, for another thread. The caller closes it."""
        return Supervisor(self.project, read_only=True)

    def workflow_names(self) -> list[str]:
        """The workflows of the config, and then those that only the history knows."""
        return [*dict.fromkeys([*self.config_in_force().workflows, *self.store.workflows()])]

    def config(self) -> Config:
        return load_config(self.project.root, SPECS)

    def config_in_force(self) -> Config:
        """The config, or the last good one while jumar.toml is broken."""
        try:
            return self.config()
        except InputError:
            return last_good_config(self.store, SPECS)

    def status(self) -> Status:
        return status_of(self)

    def projects(self) -> list[Project]:
        """Every project of this user."""
        return known_projects(self.project.home)

    # Trust

    def trust_status(self) -> Trust:
        """What the config would run or open outside containment, and how much of that waits for a yes."""
        root, config = self.project.root, self.config_in_force()
        return trust_of(root, config, consent_of(root, self.store, config))

    def trust(self, shown: Trust | None = None) -> Trust:
        """Trust the config as it is now, unless it asks for more than was `shown`. Returns what it asked for."""
        self.link.require_writable()
        root, config = self.project.root, self.config_in_force()
        found = trust_of(root, config, consent_of(root, self.store, config))
        if shown and not set(found.grants) <= set(shown.grants):
            raise JumarError("The config has changed since it was shown, so nothing is trusted: look again.")
        give(self.store, config, found.grants)
        if not found.trusted:
            self.link.ring()
        return found

    # Runs. Asking for work trusts the project.

    def serve(self, on_start: Callable[[], None] = lambda: None) -> None:
        """Be the project's engine, with its triggers on, until it is stopped."""
        self.trust()
        self.link.serve(on_start)

    def start(self, name: str, input: str = "", **options: Any) -> RunRecord:
        """Queue a run, or join the one under way. `options` are keys of the workflow, for this run alone."""
        self.config().workflow(name, options)
        self.trust()
        return self.store.runs[self.link.ask(StartRun(name, options, input))]

    def wait(self, run_id: str, on_event: OnEvent | None = None, after: int | None = None) -> RunRecord:
        """Wait until a run has ended, or is held at a gate. `on_event` gets its events, and its steps'."""
        cursor = self.store.events.newest_id() if after is None else after
        for _ in self.link.changes(every=0.5):
            run = self.store.runs.by_prefix(run_id)
            while on_event and (events := self.store.events.after(cursor)):
                cursor, chain = events[-1].id, self.store.chains.get(run.id)
                for event in events:
                    if event.data.get("run") in (run.id, *(chain.runs if chain else ())):
                        on_event(event)
            if not run.active or self.gate_holding(run):
                break
            self.link.revive()
        return run

    def run(self, name: str, input: str = "", **options: Any) -> RunRecord:
        return self.wait(self.start(name, input, **options).id)

    def gate_holding(self, run: RunRecord) -> Proposal | None:
        """The proposal that a waiting run cannot go on without."""
        if run.status != RunStatus.WAITING or (run.started and run.kind != "chain"):
            return None
        proposals = self.store.proposals
        proposal = proposals.get(run.proposal or "") if run.started else proposals.last(run_id=run.id)
        return (
            proposal if proposal and proposal.status == ProposalStatus.PENDING and proposal.mirrored else None
        )

    def runs(self, name: str = "", limit: int = 50) -> list[RunRecord]:
        """Newest first."""
        only: dict[str, Any] = {"workflow": self.known(name)} if name else {}
        return self.store.runs.find(newest=True, limit=limit, **only)

    def find_run(self, id: str) -> RunRecord:
        """By its id, or the latest of the workflow with this name."""
        return self.store.runs.last(workflow=id) or self.store.runs.by_prefix(id)

    def history(self, name: str) -> list[Attempt]:
        """Oldest first."""
        return self.store.attempts.find(workflow=self.known(name), status=ENDED)

    def direction(self, name: str) -> str:
        """Whether "higher" or "lower" is better in a workflow's history."""
        return self.store.fact(DIRECTION.of(name)) or "higher"

    def output(self, run_id: str) -> str:
        return self.store.runs.output(run_id)

    def output_files(self, run_id: str, copy_to: Path | None = None) -> list[str]:
        """The names of the files that a run kept."""
        kept = self.store.runs.folder(run_id) / "outputs"
        files = sorted(str(path.relative_to(kept)) for path in kept.rglob("*") if path.is_file())
        if copy_to and not files:
            raise InputError(f"Run {run_id} kept no files: list them under `outputs` in its workflow.")
        if copy_to:
            shutil.copytree(kept, copy_to, dirs_exist_ok=True)
        return files

    def transcript(self, run_id: str, iteration: int = 0) -> Path:
        """The file that holds the transcript of one attempt, or with 0 of the run itself."""
        return self.store.runs.transcript(run_id, iteration)

    def attempt_diff(self, attempt: Attempt) -> str:
        return (
            self.project.git.diff(attempt.parent, attempt.commit).text
            if attempt.parent and attempt.commit
            else ""
        )

    def known(self, name: str) -> str:
        """The name, if the history or the config knows it."""
        names = self.store.workflows()
        if name not in names and name not in (configured := self.config_in_force().workflows):
            raise InputError(f"There is no workflow {name!r}{nearest(name, [*names, *configured])}.")
        return name

    def events(self, after: int = 0, *, follow: bool = False) -> Iterator[Event]:
        for _ in self.link.changes() if follow else [None]:
            while events := self.store.events.after(after):
                yield from events
                after = events[-1].id

    def control(self, verb: Literal["pause", "resume", "stop"], target: str = "") -> None:
        """Pause, resume or stop a workflow, or everything. A stop may name a run, and waits for the end."""
        run = self.store.runs.get(target)
        if run and verb != "stop":
            target = run.workflow
        elif target and not run:
            self.known(target)
        doomed = [
            each.id for each in self.status().runs if target in ("", each.id, each.workflow, each.chain)
        ]
        if verb == "stop" and not target and not doomed and not self.link.door.engine_pid():
            self.link.require_writable()
            return self.store.set_fact(ARMED, None)
        self.link.ask(Control(verb, target))
        if verb == "stop":
            for id in doomed:
                self.wait(id)
            pid = self.link.door.engine_pid()
            while not target and pid and self.link.door.engine_pid() == pid and not self.status().runs:
                time.sleep(0.02)
        return None

    # The gate

    def approvals(self, *, all: bool = False) -> list[Proposal]:
        """Oldest first. Proposal files that were added, edited or ticked are taken in first."""
        if not self.link.read_only and file_versions.on_disk(self.project.root) != file_versions.last_read(
            self.store
        ):
            self.link.ask(SyncFiles())
        return (
            self.store.proposals.find() if all else self.store.proposals.find(status=ProposalStatus.PENDING)
        )

    def proposal(self, id: str) -> Proposal:
        return self.store.proposals[id]

    def diff(self, id: str) -> str:
        """What approving a proposal would change."""
        return self.store.proposals.diff(self.proposal(id).id)

    def approve(self, id: str) -> Proposal:
        """Apply a proposal. A JumarError says why it could not be, and then nothing has changed."""
        return self._decide("approve", id)

    def reject(self, id: str, why: str = "") -> Proposal:
        return self._decide("reject", id, why)

    def undo(self, id: str) -> Proposal:
        return self._decide("undo", id)

    def edit(self, id: str, diff: str) -> Proposal:
        """Put another diff in a proposal's place. The new proposal waits for its own approval."""
        return self._decide("edit", id, diff)

    def _decide(
        self, verb: Literal["approve", "reject", "undo", "edit"], id: str, text: str = ""
    ) -> Proposal:
        self.link.require_writable()
        return self.store.proposals[self.link.ask(Decide(verb, self.store.proposals.by_prefix(id).id, text))]

    # Chains

    def start_chain(self, steps: Sequence[str], pass_output: bool = False) -> RunRecord:
        for step in steps:
            self.config().workflow(step)
        self.trust()
        return self.store.runs[self.link.ask(StartChain(tuple(steps), pass_output))]

    def rerun_chain(self, id: str, index: int | None = None) -> RunRecord:
        """Run a chain again from a step, or with no index go on from where it ended."""
        self.trust()
        return self.store.runs[self.link.ask(RerunChain(id, index))]

    def chains(self, limit: int = 50) -> list[tuple[RunRecord, Chain]]:
        """Newest first."""
        return [
            (self.store.runs[chain.id], chain) for chain in self.store.chains.find(newest=True, limit=limit)
        ]

    # Steering

    def directives(self) -> dict[str, str]:
        return load_directives(self.project.root)

    def set_directives(self, text: str, name: str = DIRECTIVES) -> dict[str, str]:
        self.link.require_writable()
        directives = parse_directives(text, name)
        write_text(self.project.root / DIRECTIVES, text)
        self.store.event("directives.set")
        return directives

    # The other loops, each loaded when it is first used

    @cached_property
    def scoring(self) -> "Scoring":
        from jumar.core.supervisor.scores import Scoring

        return Scoring(self)

    @cached_property
    def reports(self) -> "Reports":
        from jumar.core.supervisor.reports import Reports

        return Reports(self)

    @cached_property
    def arena(self) -> "Arena":
        from jumar.core.supervisor.arena import Arena

        return Arena(self)

    @cached_property
    def review(self) -> "Review":
        from jumar.core.supervisor.review import Review

        return Review(self)

    @cached_property
    def archive(self) -> "Archive":
        from jumar.core.supervisor.archive import Archive

        return Archive(self)
