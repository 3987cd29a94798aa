"""Reading what the operator did in proposals/*.md: a tick, an edit, or a new file."""

import re
from contextlib import suppress

from msgspec.structs import replace

from jumar.core.errors import InputError, JumarError
from jumar.core.gate import file_versions
from jumar.core.gate.gate import Env, Gate
from jumar.core.gate.patches import edited_files, rewrite
from jumar.core.gate.policy import program_files
from jumar.core.gate.proposal_file import ProposalFile, parse_proposal
from jumar.core.store.proposals import EditRules, Patch, Proposal
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.store.table import new_id
from jumar.core.text import read_text

EDITABLE = (Status.PENDING, Status.FAILED, Status.REFUSED)
CAME_TICKED = "This diff came with its box ticked, which does not count: approve it anew."


def sync(gate: Gate, env: Env) -> None:
    store = gate.store
    with gate.lock:
        # Twice, since answering a file rewrites it.
        for _ in range(2):
            before, now = file_versions.last_read(store), file_versions.on_disk(gate.project.root)
            for name in sorted(before.keys() | now.keys()):
                if before.get(name) != now.get(name):
                    store.report(name, _read(gate, name, env) if name in now else None)
            if before != now:
                store.set_fact(file_versions.KEY, now)


def _read(gate: Gate, name: str, env: Env) -> str | None:
    """Act on one file, and return what is wrong with it, if anything is."""
    try:
        text = read_text(gate.project.root / name)
        _answer(gate, name, text, parse_proposal(text, name), env)
    except InputError as error:
        return str(error)
    finally:
        gate.mirror.flush()
    return None


def _answer(gate: Gate, name: str, text: str, file: ProposalFile, env: Env) -> None:
    proposals = gate.store.proposals
    known = proposals.last(file=name) or proposals.get(file.id)
    if known and known.file != name:
        if known.file and (gate.project.root / known.file).exists():
            raise InputError(f"{name} is a copy of {known.file}: remove its `id` to make it a new proposal.")
        proposals.change(known.id, file=name, mirrored=False)
    elif known and known.status in EDITABLE:
        if gate.mirror.shows(file, known):
            _decide(gate, known, file, env)
        elif known.workflow:
            _edit(gate, known, file)
        else:
            _admit(gate, name, text, file, known)
    elif known and (file.id == known.id or known.status == Status.APPLIED) and gate.mirror.shows(file, known):
        if file.status == Status.PENDING or (file.ticked and known.status != Status.APPLIED):
            proposals.change(known.id, mirrored=False)  # an editor saved it as it was before the decision
    elif file.status == Status.PENDING and (file.diff or not name.lower().endswith("/readme.md")):
        if known:
            proposals.change(known.id, file="")
        _admit(gate, name, text, file, None)


def _decide(gate: Gate, known: Proposal, file: ProposalFile, env: Env) -> None:
    proposals = gate.store.proposals
    # Saving once more the very text that came ticked is no new approval.
    stale = known.reason == CAME_TICKED and file.id != known.id
    if stale and not file.ticked:
        proposals.change(known.id, reason="", mirrored=False)
    elif file.status == Status.REJECTED and known.status != Status.REFUSED:
        gate.reject(known.id, "")
    elif file.ticked and known.mirrored and known.effect and known.status != Status.REFUSED and not stale:
        with suppress(JumarError):  # the proposal and its file say why
            gate.approve(known.id, env)
    elif file.ticked:
        proposals.change(known.id, mirrored=False)


def _edit(gate: Gate, known: Proposal, file: ProposalFile) -> None:
    """The operator changed the diff of a workflow's proposal, whose rules and check go on holding."""
    proposals = gate.store.proposals
    try:
        edited = gate.edit(known.id, file.diff, known.file)
    except JumarError as error:
        if file.ticked:
            proposals.change(known.id, mirrored=False)
        if not isinstance(known.effect, Patch):
            raise InputError(
                f"{known.file} was edited, so its box does nothing: undo that. {error}"
            ) from None
        if known.reason != (reason := f"The diff in its file was edited. {error}"):
            gate.mark(known, Status.REFUSED if known.status == Status.REFUSED else Status.FAILED, reason)
        return
    gate.mirror.remember(file, edited)
    if file.ticked and edited.status == Status.PENDING:
        proposals.change(edited.id, reason=CAME_TICKED, mirrored=False)


def _admit(gate: Gate, name: str, text: str, file: ProposalFile, replaces: Proposal | None) -> None:
    """Queue a file that a person wrote. A tick that it came with does not count."""
    if not file.diff and not replaces:
        raise InputError(f"{name} holds no ```diff block: add one, or move the file out of proposals/.")
    proposal = Proposal(id=new_id("p"), title=file.title, body=file.body, rationale=file.rationale, file=name)
    try:
        files = edited_files(gate.project, file.diff)
        headed = re.findall(r"(?im)^#+\s*proposed `?(\S+?)`? edit", text)
        programs = program_files(gate.project.root, gate.config())
        rules = EditRules(amends=next((path for path in [*headed, *files] if path in programs), ""))
        patch = rewrite(gate.project, files, file.title, rules)
        proposal = replace(proposal, effect=patch, reason=CAME_TICKED if file.ticked else "")
    except JumarError as error:
        proposal = replace(proposal, status=Status.FAILED, reason=str(error))
    gate.mirror.remember(file, proposal)
    gate.submit(proposal, file.diff, replaces=replaces)
