"""Scoring runs: a judge reads each one in a clean context. It can edit and propose nothing."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from jumar.core.agents.protocol import AgentDead, AgentError, BadReply, PromptTooLarge
from jumar.core.errors import StopReason
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result
from jumar.core.run.work import whole
from jumar.core.store.judgings import RESCORE, Judging, Judgings
from jumar.core.store.runs import RunRecord
from jumar.core.store.scores import Evaluations, Opinions, Scored
from jumar.core.text import one_line
from jumar.core.text.units import count
from jumar.core.workflows.evaluate.scoring import EvaluateRun, score, scored_program

PATIENCE = 3  # failures on one run before it waits for the operator, and in a row before a batch ends
GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly, so a sample keeps step with no schedule


def run(run: EvaluateRun) -> Result:
    lines: list[str] = []
    errors: list[str] = []
    left_out = in_a_row = 0
    scored_program(run)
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
        again = f"rescore {asked}" if (asked := run.record.event.get(RESCORE)) else f"run {run.name}"
        error_text = "\n".join([*errors[:PATIENCE], f"`jumar {again}` tries again."])
        return Result(output, summary, StopReason.ERROR, error_text)
    return Result(output, summary)


def check(run: EvaluateRun) -> Iterator[str]:
    program = scored_program(run)
    names = ", ".join(criterion.name for criterion in program.criteria)
    yield f"It asks {run.spec.agent} to score {run.spec.sample:.0%} of the runs of {run.spec.of} on: {names}."
    yield f"{count(len(_due(run)), 'run')} of the backlog would be looked at."


def _due(run: EvaluateRun) -> list[str]:
    """List the backlog. Runs that the judge has failed on come last, so that they hold up no other."""
    if asked := run.record.event.get(RESCORE):
        return [asked]
    judgings, most = Judgings(run.store.db), math.inf if run.record.trigger == "operator" else PATIENCE
    failures = {each.id: each.failures for each in judgings.find(evaluator=run.name, done=False)}
    due = judgings.due(run.name, run.spec.of, run.store.now() - run.spec.window, most)
    return sorted(due, key=lambda id: failures.get(f"{run.name}:{id}", 0))


def _evaluate(run: EvaluateRun, subject: RunRecord) -> Scored | None:
    """Score one run. Return None if it is not in the sample, or has left nothing to read."""
    judgings, id = Judgings(run.store.db), f"{run.name}:{subject.id}"
    earlier, asked = judgings.get(id), RESCORE in run.record.event
    judging = replace(earlier or Judging(id=id, evaluator=run.name), finished=subject.finished)
    drawn = asked or earlier or judgings.count(evaluator=run.name) * GOLDEN % 1 < run.spec.sample
    try:
        if not drawn or not (parts := whole(run.store, subject)):
            judgings.put(replace(judging, done=True))
            return None
        found = score(run, subject, parts)
    except AgentError as error:
        # A malformed reply has had its tries, while a server that was down may be up for the next run.
        failures = judging.failures + (PATIENCE if isinstance(error, BadReply) else 1)
        judgings.put(replace(judging, failures=failures, done=judging.done and asked))
        raise
    with run.store.write():
        Evaluations(run.store.db).append(found, run.store.now())
        judgings.put(replace(judging, done=True))
        run.event("run.scored", of=subject.workflow, subject=subject.id, scores=found.scores)
        for breach in found.breaches:
            run.flag(f'Integrity: {one_line(breach.rule)} "{one_line(breach.quote, 280)}"', of=subject.id)
    return found


KIND = Kind(run, check, tables=(Evaluations, Opinions, Judgings))
