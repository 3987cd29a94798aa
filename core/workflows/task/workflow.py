"""A task: an agent with a prompt, or a shell command. Its edits become a proposal."""

import re
from collections.abc import Iterator

from jumar.core.errors import StopReason
from jumar.core.gate.policy import Policy
from jumar.core.run.kind import Kind
from jumar.core.run.replay.forecast import forecast
from jumar.core.run.run import Result
from jumar.core.run.task.setup import agent_of, task_of, template_of
from jumar.core.run.task.work import TaskRequest, TaskResult, TaskRun, produce, rules_of
from jumar.core.store.facts import STATE
from jumar.core.store.proposals import OPEN, Patch, Proposal
from jumar.core.store.tickets import Merges, Records, Tickets
from jumar.core.text import digest, one_line
from jumar.core.text.diffs import diffstat
from jumar.core.text.units import count, some
from jumar.core.workflows.task import routed


def run(run: TaskRun) -> Result:
    _flag_edited_scripts(run)
    return routed.routed(run, _carry_out) if run.spec.routing else _carry_out(run, "", "")


def check(run: TaskRun) -> Iterator[str]:
    if run.spec.routing:
        yield from routed.check(run)
    elif run.spec.agent:
        yield f"It asks {agent_of(run, run.name, run.spec)}: {one_line(template_of(run, run.spec), 80)}"
    if run.spec.replay:
        yield from forecast(run)
    policy = Policy(run.project, run.config(), rules_of(run, run.head))
    if locked := [path for path in policy.rules.named if policy.closed(path)]:
        yield f"`check` names {some(locked)}, which the task may not edit unless `scope` names it too."


def _flag_edited_scripts(run: TaskRun) -> None:
    config, project = run.config(), run.project
    commands = [run.spec.run, run.spec.check, *(config.agent(name).command for name in run.spec.agents())]
    words = re.findall(r"(?<![\w./-])(?:\./)?(\w[\w./-]{0,200})", " ".join(commands))
    files = [project.prefix + word for word in words if ".." not in word and (project.root / word).is_file()]
    if files and (edited := ", ".join(map(project.local, run.git.edited(*files)))):
        run.flag(f"Your uncommitted edits of {edited} are not used: commands run on the last commit.")


def _carry_out(run: TaskRun, instructions: str, trailer: str) -> Result:
    request, kept = (
        TaskRequest(run.input, run.record.event, instructions, trailer),
        run.store.runs.folder(run.id),
    )
    work = run.once("work", TaskResult, lambda: produce(run, task_of(run, run.name, own=True), request, kept))
    if work.commit:
        _propose(run, work, work.commit)
    if work.objection:
        error = f"The work was not accepted in {count(work.rounds, 'round')}. {work.objection}"
        return Result(work.output, stopped=StopReason.ERROR, error=error)
    if run.spec.state:
        run.remember(STATE, run.name, run.id)
    return Result(work.output)


def _propose(run: TaskRun, work: TaskResult, commit: str) -> None:
    spec, diff = run.spec, run.git.diff(run.head, commit)
    rounds = f", after {count(work.rounds, 'round')}" if spec.check or spec.reviewer else ""
    lines = [f"Run {run.id} made this{rounds}: {diffstat(diff.text)}.", *work.report]
    input, rules = work.output if spec.check else "", rules_of(run, run.head)
    proposal = Proposal(
        key=run.once("key", str, lambda: _key(run, set(diff.paths))),
        title=one_line(work.output.strip().partition("\n")[0], 80) or f"Edits by {run.name}",
        body="\n".join(f"- {line}" for line in lines),
        rationale=work.output[:4000],
        flags=(f"Not accepted in the last round: {one_line(work.objection)}",) if work.objection else (),
        effect=Patch(base=run.head, tip=commit, check=spec.check, check_input=input, rules=rules),
    )
    run.propose(proposal)


def _key(run: TaskRun, paths: set[str]) -> str:
    """Return the key of the open proposal that this work does again: for the same input, and in all of its files."""
    stem = f"edits:{digest(run.input)}"
    for older in run.store.proposals.find(workflow=run.name, status=OPEN, newest=True):
        patch = older.effect
        if (
            older.key.startswith(stem)
            and isinstance(patch, Patch)
            and paths.issuperset(run.git.diff(patch.base, patch.tip).paths)
        ):
            return older.key
    return f"{stem}:{run.id}"


KIND = Kind(run, check, tables=(Tickets, Records, Merges))
