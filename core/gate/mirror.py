"""Writing the queue to proposals/*.md."""

import itertools
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.gate import replay_report
from jumar.core.gate.file_versions import FOLDER
from jumar.core.gate.proposal_file import ProposalFile, parse_proposal, render_proposal, restamp, same_diff
from jumar.core.store.proposals import Issue, Patch, Proposal, ProposalStatus
from jumar.core.store.store import Store
from jumar.core.text import one_line, read_text, visible, write_text
from jumar.core.text.document import markdown
from jumar.core.workspace.project import Project


class Mirror:
    def __init__(self, project: Project, store: Store) -> None:
        self.project, self.store = project, store

    def flush(self) -> None:
        """Bring up to date each file that is behind its proposal. One that cannot be written stays behind."""
        problem = None
        for proposal in self.store.proposals.find(mirrored=False):
            try:
                self._write(proposal)
            except JumarError as error:
                problem = f"{proposal.file} could not be brought up to date. {error}"
        self.store.report(FOLDER, problem)

    def expire(self, before: float) -> None:
        """Delete the files of proposals that a workflow superseded before this time, unless git tracks them."""
        superseded = self.store.proposals.find(status=ProposalStatus.SUPERSEDED)
        old = [each for each in superseded if each.file and each.run_id and (each.decided or 0) < before]
        tracked = self.project.git.names("ls-files", "-z", "--", self.project.prefix + FOLDER) if old else []
        for each in old:
            path = self.project.root / each.file
            if self.project.prefix + each.file not in tracked and self._is_inside(path):
                path.unlink(missing_ok=True)
                self.store.proposals.change(each.id, file="")

    def text(self, proposal: Proposal) -> str:
        """The file that a proposal should have. What a person wrote in it is kept."""
        applied = proposal.status == ProposalStatus.APPLIED
        stamp = {
            "id": proposal.id,
            "status": str(proposal.status),
            "applied": _day(proposal.decided or 0) if applied else "",
            "reason": one_line(proposal.reason, 500),
        }
        if (path := self.project.root / proposal.file).is_file():
            # A file that is committed as the record of a change must hold that change.
            text = read_text(path)
            if not applied or self.shows(parse_proposal(text, proposal.file), proposal):
                return restamp(text, ticked=applied, **stamp)
        effect = proposal.effect
        amends = effect.rules.amends if isinstance(effect, Patch) else ""
        subject = "issue" if isinstance(effect, Issue) else f"{amends} edit".lstrip()
        file = ProposalFile(
            title=proposal.title,
            created=_day(proposal.created),
            body=_body(proposal),
            diff=self.store.proposals.diff(proposal.id),
            rationale=proposal.rationale,
        )
        return restamp(render_proposal(file, f"Proposed {subject}"), ticked=applied, **stamp)

    def reword(self, old: Proposal, new: Proposal) -> None:
        """Put new evidence in a proposal's file. Its diff and its box stay, and so do a person's own lines."""
        path = self.project.root / new.file
        if not (path.is_file() and self._is_inside(path)):
            return
        with suppress(JumarError):  # a file that cannot be read is reported when it is next taken in
            file = parse_proposal(read_text(path), new.file)
            ours = {line.strip() for each in (old, new) for line in visible(_body(each)).splitlines()}
            theirs = [line for line in file.body.splitlines() if line.strip() not in {"", *ours}]
            rationale = "\n".join([*theirs, file.rationale])
            write_text(
                path, render_proposal(replace(file, title=new.title, body=_body(new), rationale=rationale))
            )

    def shows(self, file: ProposalFile, proposal: Proposal) -> bool:
        """Whether a file holds this proposal's diff: as git shows it, or as a person wrote it."""
        diffs = (self.store.proposals.diff(id) for id in (proposal.id, _written(proposal)))
        return any(same_diff(file.diff, diff) for diff in [*filter(None, diffs)] or [""])

    def remember(self, file: ProposalFile, proposal: Proposal) -> None:
        self.store.proposals.save_diff(_written(proposal), file.diff)

    def _write(self, proposal: Proposal) -> None:
        offered = proposal.status in (ProposalStatus.PENDING, ProposalStatus.REFUSED)
        if offered and not proposal.file:
            self.store.proposals.change(proposal.id, file=self._free_name(proposal))
            proposal = self.store.proposals[proposal.id]
        path = self.project.root / proposal.file
        if proposal.file and (offered or path.exists()):
            if not self._is_inside(path):
                raise JumarError(
                    "It is a link, or lies behind one that leads out of the project: remove the link."
                )
            write_text(path, self.text(proposal))
        self.store.proposals.change(proposal.id, mirrored=True)

    def _is_inside(self, path: Path) -> bool:
        """A clone or a pull may have brought a link, which must not lead a write elsewhere."""
        return not path.is_symlink() and path.resolve().is_relative_to(self.project.root)

    def _free_name(self, proposal: Proposal) -> str:
        slug = "-".join(re.findall(r"[a-z0-9]+", proposal.title.lower())[:8])[:60] or proposal.id
        stem = f"{FOLDER}/{_day(proposal.created)}-{slug}"
        names = (f"{stem}{f'-{n}' if n > 1 else ''}.md" for n in itertools.count(1))
        return next(
            name
            for name in names
            if not (self.project.root / name).exists() and not self.store.proposals.count(file=name)
        )


def _body(proposal: Proposal) -> str:
    notes = (f"**Note:** {flag}" for flag in proposal.flags)
    replays = replay_report.of_proposal(proposal, excerpts=False)  # the file may be committed
    return "\n\n".join([*notes, proposal.body, *map(markdown, replays)])


def _written(proposal: Proposal) -> str:
    return f"{proposal.id}:written"


def _day(time: float) -> str:
    return date.fromtimestamp(time).isoformat()
