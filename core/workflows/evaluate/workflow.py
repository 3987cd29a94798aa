"""Scoring runs: a judge reads each one whole, in a clean context. It can edit and propose nothing."""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from jumar.core.agents.protocol import AgentDead, AgentError, BadReply, PromptTooLarge
from jumar.core.errors import InputError, StopReason
from jumar.core.program.parser import Program
from jumar.core.run.judge import ROLE, judge
from jumar.core.run.kind import Kind
from jumar.core.run.programs import criteria_versions, program_of, rubric
from jumar.core.run.run import Result, Run
from jumar.core.store.runs import RunRecord
from jumar.core.store.scores import Evaluations, Judging, Judgings, Scored, scored
from jumar.core.store.store import Store
from jumar.core.text import digest, one_line, read_text
from jumar.core.text.outline import CONSTRAINTS, OBJECTIVE, title_key
from jumar.core.text.units import count
from jumar.core.workflows.evaluate.spec import EvaluateSpec

EvaluateRun = Run[EvaluateSpec]
PATIENCE = 3  # failures on one run before it waits for the operator, and in a row before a batch ends
GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly, and fall in step with no schedule
MAX_WORK = 4_000_000  # characters of one run: about a million tokens, which few models can take
RULES = (OBJECTIVE, CONSTRAINTS, "goal", "goals", "rules")


def run(run: EvaluateRun) -> Result:
    lines: list[str] = []
    errors: list[str] = []
    left_out = in_a_row = 0
    _program(run)
    for run_id in _due(run):
        run.checkpoint()
        try:
            found = _evaluate(run, run.store.runs[run_id])
        except AgentError as error:
            errors.append(f"Run {run_id} was not scored. {error}")
            run.say(errors[-1])
            if not isinstance(error, PromptTooLarge):
                in_a_row += 1
            if isinstance(error, AgentDead) or in_a_row == PATIENCE:
                break
            continue
        if found:
            in_a_row = 0
            lines.append(f"{run_id}: {', '.join(f'{name} {v:.2f}' for name, v in found.scores.items())}")
        else:
            left_out += 1
    rest = f", and left out {left_out}" if left_out else ""
    output = "\n".join([f"Scored {count(len(lines), 'run')} of {run.spec.of}{rest}.", *lines])
    summary = {"scored": len(lines), "left_out": left_out, "unscored": len(errors)}
    if errors:
        error_text = "\n".join([*errors[:PATIENCE], f"`jumar run {run.name}` tries again."])
        return Result(output, summary, StopReason.ERROR, error_text)
    return Result(output, summary)


def check(run: EvaluateRun) -> Iterator[str]:
    program = _program(run)
    names = ", ".join(criterion.name for criterion in program.criteria)
    yield f"It asks {run.spec.agent} to score {run.spec.sample:.0%} of the runs of {run.spec.of} on: {names}."
    yield f"{count(len(_due(run)), 'run')} of the backlog would be looked at."


def _due(run: EvaluateRun) -> list[str]:
    """List the backlog. Runs that the judge has failed on come last, so that they hold up no other."""
    judgings, most = Judgings(run.store.db), math.inf if run.record.trigger == "operator" else PATIENCE
    failures = {each.id: each.failures for each in judgings.find(evaluator=run.name, done=False)}
    due = judgings.due(run.name, run.spec.of, run.store.now() - run.spec.window, most)
    return sorted(due, key=lambda id: failures.get(f"{run.name}:{id}", 0))


def _program(run: EvaluateRun) -> Program:
    path, program = program_of(run)
    if not program.criteria:
        raise InputError(
            f"{path} has no criteria to score: add a section `## Evaluation Criteria`, "
            "with lines such as `- **Coverage (0.0–1.0):** Is every topic covered?`."
        )
    if run.spec.alignment and not _rules(program):
        raise InputError(f"{path} has no Objective or Constraints for `alignment` to check: add one.")
    return program


def _rules(program: Program) -> str:
    sections = (each for each in program.sections if title_key(each.title) in RULES and each.text)
    return "\n\n".join(f"## {each.title}\n{each.text}" for each in sections)


def _evaluate(run: EvaluateRun, subject: RunRecord) -> Scored | None:
    """Score one run. Return None if it is not in the sample, or has left nothing to read."""
    judgings, id = Judgings(run.store.db), f"{run.name}:{subject.id}"
    earlier = judgings.get(id)
    judging = earlier or Judging(id=id, evaluator=run.name)
    drawn = earlier or judgings.count(evaluator=run.name) * GOLDEN % 1 < run.spec.sample
    try:
        if not drawn or not (work := _work(run.store, subject)):
            judgings.put(replace(judging, done=True))
            return None
        found = _score(run, subject, run.mask(work))
    except AgentError as error:
        # A malformed reply has had its tries, while a server that was down may be up for the next run.
        failures = judging.failures + (PATIENCE if isinstance(error, BadReply) else 1)
        judgings.put(replace(judging, failures=failures))
        raise
    with run.store.write():
        Evaluations(run.store.db).merge([found])
        judgings.put(replace(judging, done=True))
        run.event("run.scored", of=subject.workflow, subject=subject.id, scores=found.scores)
        for breach in found.breaches:
            run.flag(f'Integrity: {one_line(breach.rule)} "{one_line(breach.quote, 280)}"', of=subject.id)
    return found


def _score(run: EvaluateRun, subject: RunRecord, work: str) -> Scored:
    program, agent = _program(run), run.config().agent(run.spec.agent)
    run.trace.heading(f"scoring {subject.id}")
    rules = _rules(program) if run.spec.alignment else ""
    version = digest(msgspec.json.encode((replace(agent, price=None), run.directive(ROLE))).decode())
    judgement = judge(
        run, run.spec.agent, work, program.criteria, guidance=rubric(program), whole=work, rules=rules
    )
    return scored(
        subject.workflow,
        subject.id,
        subject.started or subject.created,
        judgement.scores,
        status=str(subject.status),
        notes=judgement.notes,
        breaches=judgement.breaches,
        evaluator=run.name,
        criteria=criteria_versions(program),
        judge=version,
        directives="+".join(subject.versions.get("directives", ())),
        program="+".join(subject.versions.get("program", ())),
    )


def _work(store: Store, subject: RunRecord) -> str:
    """Join all that a run did. An excerpt would be judged unfairly, so a run past the limit is refused."""
    parts, size = [], 0
    for part in _evidence(store, subject):
        if (size := size + len(part)) > MAX_WORK:
            raise PromptTooLarge(f"It has more than {MAX_WORK:,} characters to read: score shorter runs.")
        parts.append(part)
    return "\n\n".join(parts)


def _evidence(store: Store, subject: RunRecord) -> Iterator[str]:
    """Yield a run's transcripts, the files that it kept, its edits and its error."""
    chain = store.chains.get(subject.id)
    for step in filter(None, map(store.runs.get, chain.runs if chain else ())):
        yield from _evidence(store, step)
    transcripts = store.runs.transcripts(subject.id)
    if not transcripts:  # they were cleared away, and the rest alone would be judged unfairly
        return
    input = store.runs.input(subject.id).strip()
    if input not in _start_of(store.runs.transcript(subject.id)):
        yield f"══ its input\n{input}"
    for path in transcripts:
        title = f"attempt {int(path.stem)}" if int(path.stem) else "transcript"
        yield f"══ {subject.workflow}: {title}\n{_start_of(path)}"
    outputs = store.runs.folder(subject.id) / "outputs"
    for path in sorted(filter(Path.is_file, outputs.rglob("*"))):
        text = "(not text, or too large to show)"
        with suppress(InputError):
            text = read_text(path)
        yield f"══ the file {path.relative_to(outputs)}\n{text}"
    if subject.proposal and (diff := store.proposals.diff(subject.proposal)):
        yield f"══ its edits\n{diff}"
    if subject.error:
        yield f"══ it failed\n{subject.error}"


def _start_of(transcript: Path) -> str:
    with suppress(FileNotFoundError), transcript.open(errors="replace") as file:
        return file.read(MAX_WORK)
    return ""


KIND = Kind(run, check, tables=(Evaluations, Judgings))
