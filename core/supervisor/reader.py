"""What there is to read of a project: its status, runs, attempts, proposals and events."""

import codecs
import math
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from jumar.core.config.directives import load_directives
from jumar.core.errors import InputError
from jumar.core.store.attempts import ENDED, Attempt
from jumar.core.store.facts import DIRECTION
from jumar.core.store.messages import Event
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.store.runs import Chain, RunRecord, RunStatus
from jumar.core.store.scores import Evaluations
from jumar.core.supervisor.connection import Connection
from jumar.core.supervisor.status import Status, status_of, with_figures


class Reader(Connection):
    """Reads, which go straight to the store and need no engine. The first letters of an id will do."""

    def status(self) -> Status:
        return status_of(self)

    def runs(
        self,
        name: str = "",
        limit: int = 50,
        *,
        status: Sequence[str] = (),
        kind: Sequence[str] = (),
        since: float = 0,
        until: float = math.inf,
    ) -> list[RunRecord]:
        """The runs of a workflow, or of all, newest first."""
        among = {"workflow": [self.known(name)] if name else [], "status": status, "kind": kind}
        only = {field: tuple(values) for field, values in among.items() if values}
        return [
            with_figures(self.store, run)
            for run in self.store.runs.between(since, until, limit=limit, **only)
        ]

    def score(self, run: RunRecord) -> float | None:
        """The mean of a run's latest scores, or else the best value of its search."""
        if (scored := Evaluations(self.store.db).last(run_id=run.id)) and scored.scores:
            return round(sum(scored.scores.values()) / len(scored.scores), 2)
        return run.summary.get("best")

    def find_run(self, id: str) -> RunRecord:
        """The run with this id, or the latest of the workflow with this name."""
        with _listed_by("runs"):
            return with_figures(
                self.store, self.store.runs.last(workflow=id) or self.store.runs.by_prefix(id)
            )

    def gate_holding(self, run: RunRecord) -> Proposal | None:
        """The proposal that a waiting run cannot go on without."""
        if run.status != RunStatus.WAITING or (run.started and run.kind != "chain"):
            return None
        proposals = self.store.proposals
        proposal = proposals.get(run.proposal or "") if run.started else proposals.last(run_id=run.id)
        undecided = (ProposalStatus.PENDING, ProposalStatus.PUBLISHED)
        return proposal if proposal and proposal.status in undecided and proposal.mirrored else None

    def output(self, run_id: str) -> str:
        return self.store.runs.output(run_id)

    def output_files(self, run_id: str, copy_to: Path | None = None) -> list[str]:
        """The names of the files that a run kept, which it copies to a folder if one is given."""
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

    def read_transcript(self, run_id: str, iteration: str = "", follow: bool = False) -> Iterator[str]:
        """The text of a run's transcripts, or of one attempt's, in pieces. It can `follow` the run to its end."""
        runs = self.store.runs
        offsets: dict[Path, int] = {}
        decode, last = codecs.getincrementaldecoder("utf-8")("replace").decode, None
        for _ in self.engine.changes(every=0.25) if follow else [None]:
            active = runs[run_id].active
            for path in runs.transcripts(run_id):
                if iteration not in ("", path.stem) or path.stat().st_size == offsets.get(path, 0):
                    continue
                if last != path and not iteration and (last or path.stem != "0"):
                    yield f"\n══ {'the run' if path.stem == '0' else f'attempt {path.stem}'}\n"
                with path.open("rb") as file:
                    file.seek(offsets.get(path, 0))
                    yield from map(decode, iter(lambda: file.read(1 << 20), b""))
                    offsets[path], last = file.tell(), path
            if not active:
                return

    def history(self, name: str) -> list[Attempt]:
        """A search's attempts, oldest first."""
        return self.store.attempts.find(workflow=self.known(name), status=ENDED)

    def attempt_diff(self, attempt: Attempt) -> str:
        if not (attempt.parent and attempt.commit):
            return ""
        return self.project.git.diff(attempt.parent, attempt.commit).text

    def direction(self, name: str) -> str:
        """Whether "higher" or "lower" is better in a workflow's history."""
        return self.store.fact(DIRECTION.of(name)) or "higher"

    def proposal(self, id: str) -> Proposal:
        with _listed_by("approvals --all"):
            return self.store.proposals.by_prefix(id)

    def diff(self, id: str) -> str:
        """What approving a proposal would change."""
        return self.store.proposals.diff(self.proposal(id).id)

    def chains(self, limit: int = 50) -> list[tuple[RunRecord, Chain]]:
        """Each chain with its run, newest first."""
        return [
            (self.store.runs[chain.id], chain) for chain in self.store.chains.find(newest=True, limit=limit)
        ]

    def events(self, after: int = 0, *, follow: bool = False) -> Iterator[Event]:
        for _ in self.engine.changes() if follow else [None]:
            while events := self.store.events.after(after):
                yield from events
                after = events[-1].id

    def newest_event(self) -> int:
        """The id to give as `after`, in order to get only what happens from now on."""
        return self.store.events.newest_id()

    def directives(self) -> dict[str, str]:
        return load_directives(self.root)


@contextmanager
def _listed_by(command: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{error} `jumar {command}` lists them.") from None
