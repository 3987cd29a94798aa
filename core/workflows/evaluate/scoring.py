"""Scoring one run: what its judge is shown in the prompt, and what it may look up in a folder."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

import msgspec
from msgspec.structs import replace

from jumar.core.agents.protocol import Handout, PromptTooLarge
from jumar.core.errors import InputError
from jumar.core.program.parser import Program
from jumar.core.run.corrections import examples, shifts, teaching
from jumar.core.run.judge import ROLE, Judgement, judge
from jumar.core.run.programs import criteria_versions, program_of
from jumar.core.run.run import Run
from jumar.core.run.work import joined, kept_texts, outline
from jumar.core.store.runs import RunRecord, RunStatus
from jumar.core.store.scores import JUDGE, Scored, scored
from jumar.core.store.store import Store
from jumar.core.text import digest
from jumar.core.text.fences import as_data
from jumar.core.text.outline import CONSTRAINTS, OBJECTIVE, title_key
from jumar.core.text.units import when
from jumar.core.workflows.evaluate.spec import EvaluateSpec

EvaluateRun = Run[EvaluateSpec]
ROOMS = (100_000, 24_000, 6_000)  # characters of a run; a model that refuses one size gets the next
EARLIER = 3  # runs that the judge is reminded of
RULES = (OBJECTIVE, CONSTRAINTS, "goal", "goals", "rules")
DATED = "# The run\nIt began on {}. Judge it by what could be known then."
CUT = "It is too long to show whole, and each cut is marked. Count nothing against it for a cut."
LOOK_UP = "Before you call something missing, search the whole of it, in {}/run.txt."
PAST = "If a criterion asks what is new, {}/earlier.txt has the results of the runs before it, and its saved state."


def scored_program(run: EvaluateRun) -> Program:
    path, program = program_of(run)
    if not program.criteria:
        raise InputError(
            f"{path} has no criteria to score: add a section `## Evaluation Criteria`, "
            "with lines such as `- **Coverage (0.0–1.0):** Is every topic covered?`."
        )
    if run.spec.alignment and not _rules(program):
        raise InputError(f"{path} has no Objective or Constraints for `alignment` to check: add one.")
    return program


def score(run: EvaluateRun, subject: RunRecord, parts: Mapping[str, str]) -> Scored:
    program, agent = scored_program(run), run.config().agent(run.spec.agent)
    run.trace.heading(f"scoring {subject.id}")
    parts = {title: run.mask(text) for title, text in parts.items()}
    versions = criteria_versions(program)
    shown = examples(run.store, subject.workflow, versions, but=subject.id, judge=JUDGE + run.name)
    version = digest(msgspec.json.encode((replace(agent, price=None), run.directive(ROLE))).decode())
    judgement = _ask(run, subject, program, parts, teaching(run.store, shown))
    return scored(
        subject.workflow,
        subject.id,
        subject.started or subject.created,
        **msgspec.structs.asdict(judgement),
        status=str(subject.status),
        author=JUDGE + run.name,
        evaluator=run.name,
        criteria=versions,
        judge=version,
        directives="+".join(subject.versions.get("directives", ())),
        program="+".join(subject.versions.get("program", ())),
        work=str(subject.finished or ""),
        shifts=shifts(shown),
    )


def _ask(
    run: EvaluateRun, subject: RunRecord, program: Program, parts: Mapping[str, str], taught: str
) -> Judgement:
    explores, whole = run.agent(run.spec.agent).explores, joined(parts)
    past = {title: run.mask(text) for title, text in _past(run.store, subject)}

    def within(room: int, folder: str) -> Judgement:
        cut = sum(map(len, parts.values())) > room
        about = [DATED.format(when(subject.started or subject.created)), CUT if cut else ""]
        if explores:
            about += [LOOK_UP.format(folder) if cut else "", PAST.format(folder) if past else ""]
        recalled = (
            "" if explores else as_data("Its saved state, and the runs before it", joined(past, room // 8))
        )
        found = judge(
            run,
            run.spec.agent,
            joined(parts, room),
            program.criteria,
            guidance=program.rubric,
            context=[run.mask(taught), recalled, " ".join(filter(None, about))],
            whole=whole,
            rules=_rules(program) if run.spec.alignment else "",
            handout=Handout({"JUMAR_EVIDENCE": folder}, readable=(folder,)),
        )
        if cut and not explores:
            told = f"(The judge read {room:,} of this run's {len(whole):,} characters.)"
            return replace(found, notes=f"{found.notes}\n{told}".strip())
        return found

    with _folder(run, {"run.txt": whole, "earlier.txt": joined(past)}) as folder:
        for room in ROOMS[:-1]:
            with suppress(PromptTooLarge):
                return within(room, folder)
        return within(ROOMS[-1], folder)


def _past(store: Store, subject: RunRecord) -> Iterator[tuple[str, str]]:
    """Yield the state that a run began with, and what the runs before it gave. Their scores would anchor."""
    only = {"workflow": subject.workflow, "kind": subject.kind, "status": RunStatus.FINISHED}
    earlier = store.runs.between(0, subject.created, limit=EARLIER, **only)
    for path, text in kept_texts(store, earlier[0].id, "state") if earlier else ():
        yield f"the state that it began with: {path}", text
    for each in earlier:
        yield f"the run {each.id} of {when(each.created)}", outline(store, each.id, ROOMS[0])


@contextmanager
def _folder(run: EvaluateRun, files: Mapping[str, str]) -> Iterator[str]:
    folder = run.store.runs.folder(run.id) / "evidence"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, text in files.items():
            (folder / name).write_bytes(f"{text}\n".encode(errors="replace"))
        yield str(folder)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _rules(program: Program) -> str:
    sections = (each for each in program.sections if title_key(each.title) in RULES and each.text)
    return "\n\n".join(f"## {each.title}\n{each.text}" for each in sections)
