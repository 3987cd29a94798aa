"""`Supervisor`, which adds requests to what a `Reader` can do.

The engine carries out runs, chains, controls and decisions, and is started for them. Trust, directives,
imports, the review loop's records and `gc` are written by the calling process.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from msgspec.structs import replace

from jumar.core.config.directives import DIRECTIVES, parse_directives
from jumar.core.engine.ipc import ARMED
from jumar.core.errors import InputError, JumarError
from jumar.core.gate import file_versions
from jumar.core.gate.commits import listed
from jumar.core.store.landings import Destination
from jumar.core.store.messages import (
    Control,
    Decide,
    Event,
    RerunChain,
    StartChain,
    StartComparison,
    StartRun,
    SyncFiles,
)
from jumar.core.store.proposals import Patch, Proposal, ProposalStatus
from jumar.core.store.runs import ACTIVE, RunRecord, RunStatus
from jumar.core.store.scores import Scored
from jumar.core.supervisor.attention import Item, dismiss, find_item
from jumar.core.supervisor.directing import ATTEMPT, Directing
from jumar.core.supervisor.reader import Reader
from jumar.core.supervisor.records import Compared
from jumar.core.supervisor.status import Status
from jumar.core.text import write_text
from jumar.core.workspace.project import known_projects, user_home

if TYPE_CHECKING:
    from jumar.core.supervisor.archive import Archive
    from jumar.core.supervisor.reports import Reports
    from jumar.core.supervisor.review import Review
    from jumar.core.supervisor.scores import Scoring

OnEvent = Callable[[Event], None]


class Supervisor(Directing):
    def reader(self) -> "Supervisor":
        """A second, read-only Supervisor of the project, for another thread. The caller closes it."""
        return Supervisor(self.project, read_only=True)

    # Runs. Asking for work trusts the project.

    def serve(self, on_start: Callable[[], None] = lambda: None) -> None:
        """Be the project's engine, with its triggers on, until it is stopped."""
        self.trust()
        self.engine.serve(on_start)

    def start(self, name: str, input: str = "", **options: Any) -> RunRecord:
        """Queue a run, or join the one under way. `options` are keys of the workflow, for this run alone.

        A search that is under way takes new limits, and `input` as an idea.
        """
        live = self.store.runs.last(workflow=name, status=ACTIVE)  # it may have been given by flags
        self.config().workflow(name, (live.options if live else {}) | options)
        self.trust()
        return self.store.runs[self.engine.ask(StartRun(name, options, input))]

    def wait(self, run_id: str, on_event: OnEvent | None = None, after: int | None = None) -> RunRecord:
        """Wait until a run has ended, or is held at a gate. `on_event` gets its events, and its steps'."""
        cursor = self.newest_event() if after is None else after
        for _ in self.engine.changes(every=0.5):
            run = self.store.runs.by_prefix(run_id)
            while on_event and (events := self.store.events.after(cursor)):
                cursor, chain = events[-1].id, self.store.chains.get(run.id)
                for event in events:
                    if event.data.get("run") in (run.id, *(chain.runs if chain else ())):
                        on_event(event)
            if not run.active or self.gate_holding(run):
                break
            self.engine.revive()
        return run

    def run(self, name: str, input: str = "", **options: Any) -> RunRecord:
        return self.wait(self.start(name, input, **options).id)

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
        if verb == "stop" and not target and not doomed and not self.engine.pid:
            self.engine.require_writable()
            return self.store.set_fact(ARMED, None)
        self.engine.ask(Control(verb, target))
        if verb == "stop":
            for id in doomed:
                self.wait(id)
            pid = self.engine.pid
            while not target and pid and self.engine.pid == pid and not self.status().runs:
                time.sleep(0.02)
        return None

    def start_chain(self, steps: Sequence[str], pass_output: bool = False) -> RunRecord:
        for step in steps:
            self.config().workflow(step)
        self.trust()
        return self.store.runs[self.engine.ask(StartChain(tuple(steps), pass_output))]

    def rerun_chain(self, id: str, index: int | None = None) -> RunRecord:
        """Run a chain again from a step, or with no index go on from where it ended."""
        self.trust()
        return self.store.runs[self.engine.ask(RerunChain(id, index))]

    def start_comparison(self, name: str, a: str, b: str = "") -> RunRecord:
        """Queue the run that `compare` waits for."""
        if fault := self.config().faults.get(name):  # the engine would go by its last good table
            raise fault
        action = StartComparison(name, self._commit_of(a), b and self._commit_of(b))
        self.trust()
        return self.store.runs[self.engine.ask(action)]

    def compare(self, name: str, a: str, b: str = "", on_event: OnEvent | None = None) -> Compared:
        """A workflow's verdict on `b` against `a`: attempts (`RUN:N`) or git revisions. No `b` is the working tree."""
        after = self.newest_event()
        run = self._finished(self.start_comparison(name, a, b), on_event, after)
        return msgspec.convert(run.summary, Compared)

    def _commit_of(self, name: str) -> str:
        if ATTEMPT.fullmatch(name):
            attempt = self.find_attempt(name)
            if not attempt.commit:
                raise InputError(
                    f"Attempt {attempt.id} made no commit: `jumar history` shows those that did."
                )
            name = attempt.commit
        if not (commit := self.project.git.resolve(name)):
            raise InputError(f"{name!r} is neither a git revision nor an attempt such as RUN:3.")
        return commit

    def _finished(self, run: RunRecord, on_event: OnEvent | None, after: int) -> RunRecord:
        if (run := self.wait(run.id, on_event, after)).status != RunStatus.FINISHED:
            raise JumarError(run.error or f"Run {run.id} was stopped before its verdict, so nothing changed.")
        return run

    def rescore(self, id: str, scores: Mapping[str, float] = {}, note: str = "", judge: str = "") -> Scored:
        """Record the operator's scores of a run, or with none have its judge score it again. Returns what counts."""
        from jumar.core.supervisor.rescoring import Rescoring

        run = Rescoring(self, id)
        if scores or note:
            return run.correct(scores.items(), note)
        self._finished(run.start(judge), None, 0)
        return run.counting()

    # The gate

    def approvals(self, *, all: bool = False) -> list[Proposal]:
        """The pending proposals, or `all`, oldest first.

        If proposal files were added, edited or ticked, the engine takes them in first, so this may apply one.
        It also finds out what has become of the published ones.
        """
        proposals = self.store.proposals
        unmerged = proposals.count(status=ProposalStatus.PUBLISHED)
        if not self.engine.read_only and (unmerged or file_versions.changed(self.root, self.store)):
            self.engine.ask(SyncFiles())
        found = proposals.find() if all else proposals.find(status=ProposalStatus.PENDING)
        return [self._with_commits(each) for each in found]

    def _with_commits(self, proposal: Proposal) -> Proposal:
        """An older jumar stored no list of them."""
        patch = proposal.effect
        if not isinstance(patch, Patch) or patch.commits or proposal.status != ProposalStatus.PENDING:
            return proposal
        return replace(proposal, effect=replace(patch, commits=listed(self.project.git, patch)))

    def failed_proposals(self) -> list[Proposal]:
        """Those that could not be applied, and wait to be mended or rejected."""
        return self.store.proposals.find(status=ProposalStatus.FAILED)

    def approve(self, id: str, on_event: OnEvent | None = None, to: Destination | None = None) -> Proposal:
        """Apply a proposal. A JumarError says why it could not be, and then nothing has changed.

        If it must be measured first, a run does that, and `on_event` gets the events of that run.
        """
        after = self.newest_event()
        proposal = self._decide("approve", id, to=to)
        if proposal.status in (ProposalStatus.PENDING, ProposalStatus.FAILED):
            self._finished(self.revisions(proposal.id, "approve")[0], on_event, after)
        return self.proposal(proposal.id)

    def revisions(self, id: str, asked: str = "proposal", *, active: bool = False) -> list[RunRecord]:
        """The runs that measure a proposal afresh, newest first; or only those that were `asked` to approve or pick."""
        only: dict[str, Any] = {"status": ACTIVE} if active else {}
        runs = self.store.runs.find(kind="revision", newest=True, **only)
        return [run for run in runs if run.event["proposal"] == id and asked in run.event]

    def start_pick(self, id: str, commits: Sequence[str]) -> RunRecord:
        """Queue the run that `pick` waits for."""
        if not commits:
            raise InputError("Name at least one commit to pick.")
        return self._start_revision(Decide("pick", self.proposal(id).id, commits=tuple(commits)))

    def start_revise(self, id: str, note: str, commit: str = "", agent: str = "") -> RunRecord:
        """Queue the run that `revise` waits for."""
        commits = tuple(filter(None, [commit]))
        return self._start_revision(Decide("revise", self.proposal(id).id, note, commits, agent=agent))

    def revise(self, id: str, note: str, commit: str = "", agent: str = "") -> Proposal:
        """Have an agent change a proposal, or one commit of it, as a note says. The result waits for approval."""
        run = self._finished(self.start_revise(id, note, commit, agent), None, 0)
        return self.proposal(run.proposal or "")

    def reject_commits(self, id: str, commits: Sequence[str], why: str = "") -> Proposal:
        """Turn some commits down. It returns the proposal of the others."""
        return self.proposal(self._finished(self.start_rejection(id, commits, why), None, 0).proposal or "")

    def start_rejection(self, id: str, commits: Sequence[str], why: str = "") -> RunRecord:
        """Queue a run that turns some commits down, once the others have passed as a proposal of their own."""
        return self._start_revision(Decide("reject", self.proposal(id).id, why, tuple(commits)))

    def _start_revision(self, action: Decide) -> RunRecord:
        self.trust()
        return self.store.runs[self.engine.ask(action)]

    def pick(self, id: str, commits: Sequence[str], on_event: OnEvent | None = None) -> Proposal:
        """Put some of a proposal's commits in its place, guarded and measured afresh. They wait for approval."""
        after = self.newest_event()
        return self.proposal(self._finished(self.start_pick(id, commits), on_event, after).proposal or "")

    def reject(self, id: str, why: str = "") -> Proposal:
        return self._decide("reject", id, why)

    def undo(self, id: str) -> Proposal:
        return self._decide("undo", id)

    def edit(self, id: str, diff: str) -> Proposal:
        """Put another diff in a proposal's place. The new proposal waits for its own approval."""
        return self._decide("edit", id, diff)

    def _decide(
        self,
        verb: Literal["approve", "reject", "undo", "edit"],
        id: str,
        text: str = "",
        to: Destination | None = None,
    ) -> Proposal:
        self.engine.require_writable()
        return self.proposal(self.engine.ask(Decide(verb, self.proposal(id).id, text, to=to)))

    # Steering

    def dismiss(self, *ids: str) -> list[Item]:
        """Take items off the list of what needs the operator. A proposal still waits among the approvals."""
        self.engine.require_writable()
        listed = self.status().attention
        items = [find_item(listed, id) for id in ids]
        dismiss(self.store, items)
        return items

    def set_directives(self, text: str, name: str = DIRECTIVES) -> dict[str, str]:
        self.engine.require_writable()
        directives = parse_directives(text, name)
        write_text(self.root / DIRECTIVES, text)
        self.store.event("directives.set")
        return directives

    # The parts. Importing them all would add a fifth to the time of `jumar status`.

    @cached_property
    def scoring(self) -> "Scoring":
        from jumar.core.supervisor.scores import Scoring

        return Scoring(self)

    @cached_property
    def reports(self) -> "Reports":
        from jumar.core.supervisor.reports import Reports

        return Reports(self)

    @cached_property
    def review(self) -> "Review":
        from jumar.core.supervisor.review import Review

        return Review(self)

    @cached_property
    def archive(self) -> "Archive":
        from jumar.core.supervisor.archive import Archive

        return Archive(self)


def statuses() -> list[Status]:
    """The status of every project of this user."""
    found = []
    for project in known_projects(user_home()):
        with Reader(project, read_only=True) as reader:
            found.append(reader.status())
    return found
