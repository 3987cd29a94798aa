"""Reading what the operator did in proposals/*.md: a tick, an edit, or a new file."""

import re
from contextlib import suppress

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.formats.proposal_file import ProposalFile, parse_proposal, same_diff
from jumar.core.formats.text import read_text
from jumar.core.proposals import stamps
from jumar.core.proposals.gate import Env, Gate
from jumar.core.proposals.patches import edited_files, rewrite
from jumar.core.proposals.policy import program_files
from jumar.core.store.proposals import Proposal, Rules
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.store.table import new_id

EDITABLE = (Status.PENDING, Status.FAILED, Status.REFUSED)


def sync(gate: Gate, env: Env) -> None:
    store = gate.store
    with gate.lock:
        # Twice, since answering a file rewrites it.
        for _ in range(2):
            before, now = stamps.last_read(store), stamps.on_disk(gate.project.root)
            for name in sorted(before.keys() | now.keys()):
                if before.get(name) != now.get(name):
                    store.report(name, _read(gate, name, env) if name in now else None)
            if before != now:
                store.set_fact(stamps.KEY, now)


def _read(gate: Gate, name: str, env: Env) -> str | None:
    """Act on one file, and return what is wrong with it, if anything is."""
    proposals = gate.store.proposals
    try:
        text = read_text(gate.project.root / name)
        file = parse_proposal(text, name)
    except JumarError as error:
        return str(error)
    known = proposals.last(file=name) or proposals.get(file.id)
    if known and known.file != name:
        if known.file and (gate.project.root / known.file).exists():
            return f"{name} is a copy of {known.file}: remove its `id` to make it a proposal of its own."
        proposals.change(known.id, file=name, mirrored=False)
    elif known and same_diff(file.diff, proposals.diff(_written(known.id)) or proposals.diff(known.id)):
        if file.ticked and known.status == Status.PENDING and known.mirrored:
            with suppress(JumarError):  # the proposal and its file say why
                gate.approve(known.id, env)
        elif file.ticked and known.status in EDITABLE:
            proposals.change(known.id, mirrored=False)
    elif known and known.status in EDITABLE and known.run_id:
        try:
            _remember(gate, gate.edit(known.id, file.diff, name), file)
        except JumarError as error:
            proposals.change(known.id, mirrored=not file.ticked)
            gate.mirror.flush()
            return f"{name} was edited, so its box does nothing until that is mended: {error}"
    elif known and known.status in EDITABLE:
        _admit(gate, name, text, file, known)
    elif file.status == Status.PENDING:
        if not file.diff:
            return None if name.lower().endswith("/readme.md") else f"{name} holds no ```diff block."
        _admit(gate, name, text, file, None)
    gate.mirror.flush()
    return None


def _admit(gate: Gate, name: str, text: str, file: ProposalFile, replaces: Proposal | None) -> None:
    """Queue a file that a person wrote. A tick that it came with does not count."""
    proposal = Proposal(id=new_id("p"), title=file.title, body=file.body, rationale=file.rationale, file=name)
    try:
        files = edited_files(gate.project, file.diff)
        headed = re.findall(r"(?im)^#+\s*proposed `?(\S+?)`? edit", text)
        programs = program_files(gate.project.root, gate.config())
        rules = Rules(amends=next((path for path in [*headed, *files] if path in programs), ""))
        proposal = replace(proposal, effect=rewrite(gate.project, files, file.title, rules))
    except JumarError as error:
        proposal = replace(proposal, status=Status.FAILED, reason=str(error))
    _remember(gate, proposal, file)
    gate.submit(proposal, file.diff, replaces=replaces)


def _remember(gate: Gate, proposal: Proposal, file: ProposalFile) -> None:
    gate.store.proposals.save_diff(_written(proposal.id), file.diff)


def _written(id: str) -> str:
    """Names a diff as a person wrote it, which may differ in form from the one that git shows."""
    return f"{id}:written"
