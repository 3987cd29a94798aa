"""Reading what the operator did in proposals/*.md: a tick, an edit, or a new file."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from jumar.core.errors import InputError, JumarError, StoreError
from jumar.core.gate import committed_ticks, file_versions
from jumar.core.gate.effects import Env
from jumar.core.gate.file_versions import FOLDER
from jumar.core.gate.gate import EDITABLE, Gate
from jumar.core.gate.patches import Untrusted, from_diff
from jumar.core.gate.policy import program_files
from jumar.core.gate.proposal_file import ProposalFile, parse_proposal
from jumar.core.store.aims import Measure, ScoresAim
from jumar.core.store.facts import Key
from jumar.core.store.progress import counted
from jumar.core.store.proposals import EditRules, Patch, Proposal
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.store.table import new_id
from jumar.core.text import one_line, read_text

MOST_NEW = 1000  # proposals at once; each takes 17 calls of git
BATCH = 5  # a judgement: new proposals that are queued before a decision gets its turn
HELD = Key("proposal-files-held", list[str])
CAME_TICKED = "This diff came with its box ticked, which does not count: approve it anew."


def sync(gate: Gate, env: Env) -> None:
    """Act on each file that has changed. The new ones are taken in batches, so that decisions go on meanwhile."""
    new = counted(gate.project.data, "Reading proposal files", _new_files(gate))
    while _take_batch(gate, env, new) == BATCH:
        pass
    _take_batch(gate, env)  # answering a file rewrites it


def sync_before_decision(gate: Gate, env: Env, id: str) -> None:
    """Act on the files of known proposals. New ones are left, unless this proposal's may be among them, renamed."""
    file = gate.store.proposals[id].file
    if file and not (gate.project.root / file).exists():
        sync(gate, env)
    for _ in range(2):  # answering a file rewrites it
        _take_batch(gate, env)


def unread(gate: Gate) -> list[str]:
    """The files that have changed or gone, but for those whose approval is under way."""
    return sorted(file_versions.changed(gate.project.root, gate.store) - set(gate.busy.values()))


def _take_batch(gate: Gate, env: Env, new: Iterable[str] = ()) -> int:
    """Act on the changed files of known proposals, then on `new` ones until `BATCH` have joined the queue.

    Returns how many joined. A file counts as read only afterwards, so a crash loses no tick.
    """
    proposals, queued = gate.store.proposals, 0
    now = file_versions.on_disk(gate.project.root)  # outside the lock, which lets a waiting thread take it
    with gate.lock:
        changed = {name for name, _ in now.items() - (gate.store.fact(file_versions.KEY) or {}).items()}
        changed -= set(gate.busy.values())
        ticks = {name: _read(gate, name) for name in sorted(proposals.files_among(changed))}
        for name in (each for each in new if each in changed and each not in ticks):
            ticks[name] = _read(gate, name)
            queued += bool(proposals.count(file=name))
            if queued == BATCH:
                break
    for id in filter(None, ticks.values()):
        _approve(gate, id, env)
    with gate.lock:
        file_versions.mark(gate.store, {name: now[name] for name in ticks.keys() - gate.busy.values()})
    return queued


def _approve(gate: Gate, id: str, env: Env) -> None:
    try:
        gate.approve(id, env)
    except JumarError:
        pass  # the proposal and its file say why
    except OSError as error:
        with gate.lock:
            gate.explain(gate.store.proposals[id], f"It could not be applied: {error}")
            gate.mirror.flush()


def _new_files(gate: Gate) -> list[str]:
    """The unread files that are no proposal's. Too many are all held back, until the folder next changes."""
    store = gate.store
    with gate.lock:
        now = file_versions.on_disk(gate.project.root)
        if not (names := unread(gate)):
            return []
        present = now.keys() & {*names, *(store.fact(HELD) or ())}
        new, gone = sorted(present - store.proposals.files_among(present)), names - now.keys()
        waiting = (name for name in new if not _is_decided(gate, name))
        held = new if len(new) > MOST_NEW and any(islice(waiting, MOST_NEW, None)) else []
        refusal = (
            f"{FOLDER}/ has more than {MOST_NEW:,} new proposals, so none of them was read: move some out."
        )
        with store.write():
            if held or store.fact(HELD):
                store.set_fact(HELD, held or None)
            store.report(f"{FOLDER}/", refusal if held else None)
            for name in gone:
                store.report(name, None)
            file_versions.mark(store, {name: now[name] for name in held}, unread={*new, *gone})
    return [] if held else new


def _is_decided(gate: Gate, name: str) -> bool:
    """Whether a file is the record of a past decision, as a clone may bring any number of."""
    with suppress(InputError):
        return parse_proposal(read_text(gate.project.root / name), name).status != Status.PENDING
    return False


def _read(gate: Gate, name: str) -> str | None:
    """Act on one file, and report what is wrong with it. Returns the id of the proposal that it approves."""
    ticked = problem = None
    try:
        text = read_text(gate.project.root / name)
        ticked = _answer(gate, name, text, parse_proposal(text, name))
    except InputError as error:
        problem = str(error)
    except StoreError:
        raise
    except (JumarError, OSError, ValueError) as error:  # left unread, one file would block every decision
        problem = f"{name} could not be taken in: mend it, or save it again. {one_line(str(error), 300)}"
    gate.mirror.flush()
    gate.store.report(name, problem)
    return ticked


def _answer(gate: Gate, name: str, text: str, file: ProposalFile) -> str | None:
    proposals = gate.store.proposals
    known = proposals.last(file=name) or proposals.get(file.id)
    if known and not text:
        return None  # an editor has emptied it, and is about to write it
    if known and known.file != name:
        if known.file and (gate.project.root / known.file).exists():
            raise InputError(f"{name} is a copy of {known.file}: remove its `id` to make it a new proposal.")
        proposals.change(known.id, file=name, mirrored=False)
    elif known and known.status in EDITABLE:
        if gate.mirror.shows(file, known):
            return _decide(gate, known, file)
        if known.workflow:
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
    return None


def _decide(gate: Gate, known: Proposal, file: ProposalFile) -> str | None:
    proposals = gate.store.proposals
    # Saving once more the very text that came ticked is no new approval.
    stale = known.came_ticked and file.id != known.id
    if stale and not file.ticked:
        gate.explain(known, "", came_ticked=False)
    elif file.status == Status.REJECTED and known.status != Status.REFUSED:
        gate.reject(known.id, "")
    elif file.ticked and committed_ticks.came_by_git(gate.project, gate.store, known):
        committed_ticks.report(gate.store, known)
    elif file.ticked and known.mirrored and known.effect and known.status != Status.REFUSED and not stale:
        return known.id
    elif file.ticked:
        proposals.change(known.id, mirrored=False)
    return None


def _edit(gate: Gate, known: Proposal, file: ProposalFile) -> None:
    """The operator changed the diff of a workflow's proposal, whose rules and check go on holding."""
    try:
        edited = gate.edit(known.id, file.diff, known.file)
    except JumarError as error:
        if file.ticked:
            gate.store.proposals.change(known.id, mirrored=False)
        # A search builds only on keeps that are pending, so a slip of the pen must not fail them.
        if not isinstance(known.effect, Patch) or (gate.measurer and gate.measurer.covers(known)):
            raise InputError(
                f"{known.file} was edited, so its box does nothing: undo that. {error}"
            ) from None
        if known.reason != (reason := f"The diff in its file was edited. {error}"):
            gate.mark(known, Status.REFUSED if known.status == Status.REFUSED else Status.FAILED, reason)
        return
    gate.mirror.remember(file, edited)
    if file.ticked and edited.status == Status.PENDING:
        gate.explain(edited, CAME_TICKED, came_ticked=True)


def _admit(gate: Gate, name: str, text: str, file: ProposalFile, replaces: Proposal | None) -> None:
    """Queue a file that a person wrote. A tick that it came with does not count."""
    if not file.diff and not replaces:
        raise InputError(f"{name} holds no ```diff block: add one, or move the file out of proposals/.")
    proposal = Proposal(id=new_id("p"), title=file.title, body=file.body, rationale=file.rationale, file=name)
    try:
        patch = from_diff(gate.project, file.diff, file.title, trusted=gate.services.was_trusted())
        headed = re.findall(r"(?im)^#+\s*proposed `?(\S+?)`? edit", text)
        changed = map(gate.project.local, gate.project.git.diff(patch.base, patch.tip).paths)
        programs = program_files(gate.project.root, gate.services.config())
        if program := next((path for path in [*headed, *changed] if path in programs), ""):
            patch = replace(patch, rules=EditRules(amends=program, audited=True))
            proposal = replace(proposal, measure=Measure.of(ScoresAim(program)))
        proposal = replace(
            proposal, effect=patch, reason=CAME_TICKED if file.ticked else "", came_ticked=file.ticked
        )
    except Untrusted:
        raise
    except JumarError as error:
        proposal = replace(proposal, status=Status.FAILED, reason=str(error))
    gate.mirror.remember(file, proposal)
    gate.submit(proposal, file.diff, replaces=replaces)
