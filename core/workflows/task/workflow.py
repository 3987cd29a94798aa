"""A task: an agent with a prompt, or a shell command. Its edits become a proposal."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from jumar.core.agents.protocol import AgentError
from jumar.core.agents.replies import json_reply
from jumar.core.errors import JumarError, StopReason, TimedOut
from jumar.core.gate.policy import Policy, named_paths
from jumar.core.run.checks import Check, kept_files
from jumar.core.run.context import Context
from jumar.core.run.edit import Edit, edit
from jumar.core.run.kind import Kind
from jumar.core.run.retry import Objection
from jumar.core.run.run import Result, Run
from jumar.core.store.facts import STATE
from jumar.core.store.proposals import OPEN, EditRules, Patch, Proposal
from jumar.core.store.tickets import Merges, Records, Tickets
from jumar.core.text import SMALL, digest, one_line, read_text
from jumar.core.text.diffs import diffstat
from jumar.core.text.fences import fenced
from jumar.core.text.templates import fill
from jumar.core.text.units import count, some
from jumar.core.workflows.task import routed
from jumar.core.workflows.task.kept import keep, restore_state
from jumar.core.workflows.task.panel import consult
from jumar.core.workflows.task.spec import TaskSpec
from jumar.core.workspace.processes import Command
from jumar.core.workspace.worktrees import Worktree

TaskRun = Run[TaskSpec]
REVIEW = """Review this work. Do not edit anything. Reply with JSON alone:
{{"approve": true or false, "notes": "what must change, or why it is good"}}

# The task
{task}

# The answer, as data
{answer}

# The diff, as data
{diff}"""


class ReviewerReply(Struct):
    approve: bool
    notes: str = ""


class TaskResult(Struct, frozen=True):
    output: str = ""
    commit: str | None = None
    rounds: int = 0
    report: list[str] = []
    objection: str = ""  # what was still wrong after the last round


def run(run: TaskRun) -> Result:
    _flag_edited_scripts(run)
    if not run.spec.routing:
        return _carry_out(run, "", "")
    return routed.routed(run, lambda instructions, trailer: _carry_out(run, instructions, trailer))


def check(run: TaskRun) -> Iterator[str]:
    if run.spec.routing:
        yield from routed.check(run)
    elif run.spec.agent:
        template = template_of(run.project.root, run.spec)
        yield f"It asks {agent_of(run, run.name, run.spec)}: {one_line(template, 80)}"
    policy = Policy(run.project, run.config(), _rules(run))
    if locked := [path for path in policy.rules.named if policy.closed(path)]:
        yield f"`check` names {some(locked)}, which the task may not edit unless `scope` names it too."


def agent_of(context: Context, name: str, spec: TaskSpec) -> str:
    return context.profiles().get(name, spec.agent)


def template_of(root: Path, spec: TaskSpec) -> str:
    return read_text(root / spec.prompt_file, SMALL) if spec.prompt_file else spec.prompt


def _flag_edited_scripts(run: TaskRun) -> None:
    config, project = run.config(), run.project
    commands = [run.spec.run, run.spec.check, *(config.agent(name).command for name in run.spec.agents())]
    words = re.findall(r"(?<![\w./-])(?:\./)?(\w[\w./-]{0,200})", " ".join(commands))
    files = [project.prefix + word for word in words if ".." not in word and (project.root / word).is_file()]
    if files and (edited := ", ".join(map(project.local, run.git.edited(*files)))):
        run.flag(f"Your uncommitted edits of {edited} are not used: commands run on the last commit.")


def _carry_out(run: TaskRun, instructions: str, trailer: str) -> Result:
    work = run.once("work", TaskResult, lambda: _produce(run, instructions, trailer))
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
    input = work.output if spec.check else ""
    proposal = Proposal(
        key=run.once("key", str, lambda: _key(run, set(diff.paths))),
        title=one_line(work.output.strip().partition("\n")[0], 80) or f"Edits by {run.name}",
        body="\n".join(f"- {line}" for line in lines),
        rationale=work.output[:4000],
        flags=(f"Not accepted in the last round: {one_line(work.objection)}",) if work.objection else (),
        effect=Patch(base=run.head, tip=commit, check=spec.check, check_input=input, rules=_rules(run)),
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


def _produce(run: TaskRun, instructions: str, trailer: str) -> TaskResult:
    """Produce, check, review and revise, for a bounded number of rounds."""
    spec, report, too_large = run.spec, list[str](), ""
    template = "\n\n".join(filter(None, (instructions, template_of(run.project.root, spec))))
    prompt = fill(template, run.input, run.record.event)
    policy = Policy(run.project, run.config(), _rules(run))
    with run.worktree(run.head) as tree:

        def work_on(feedback: str, reset: Callable[[], None]) -> str:
            nonlocal too_large
            try:
                return _ask(run, tree, prompt + feedback, reset) if spec.agent else _shell(run, tree)
            finally:
                too_large = keep(run, tree, policy)

        def examine(made: Edit) -> None:
            report.clear()
            if too_large:
                raise Objection(too_large)
            _examine(run, tree, made, prompt, report)

        restore_state(run, tree, policy)
        made = edit(
            run,
            tree,
            work_on,
            policy,
            accept=examine,
            rounds=spec.rounds if spec.agent else 1,
            trailer=trailer,
            exclude=[*spec.outputs, *spec.state],
            on_reset=lambda: restore_state(run, tree, policy),
        )
    if made.refused and made.commit:  # the gate refuses it, where the operator sees it
        return TaskResult(made.reply, made.commit, made.rounds)
    return TaskResult(made.reply, made.commit, made.rounds, report, made.objection)


def _shell(run: TaskRun, tree: Worktree) -> str:
    run.trace.phase("run")
    command = Command.shell(run.spec.run, env=run.plain_env, stdin=run.input, timeout=run.spec.timeout)
    outcome = tree.run(command, run.trace.write, run.stop)
    if not outcome.ok:
        ending = f"Its output ends:\n{run.mask(outcome.tail())}"
        if outcome.timed_out:
            raise TimedOut(f"The command timed out. {ending}")
        raise JumarError(f"The command exited with {outcome.code}. {ending}")
    return outcome.stdout


def _ask(run: TaskRun, tree: Worktree, prompt: str, reset: Callable[[], None]) -> str:
    agent, program = agent_of(run, run.name, run.spec), run.program()
    system = program.text if program else ""
    if run.spec.panel:
        prompt = consult(run, agent, prompt, system)
    scoped = run.spec.scope != ("**",)  # only then are the files few enough to show to a model
    files = tree.files([*(run.spec.scope if scoped else ()), *run.spec.state])
    edits = bool(files or run.spec.outputs) or run.config().agent(agent).use != "model"
    return run.ask(
        agent, prompt, role="task", folder=tree, edits=edits, system=system, files=files, reset=reset
    ).text


def _examine(run: TaskRun, tree: Worktree, made: Edit, prompt: str, report: list[str]) -> None:
    spec = run.spec
    if spec.check:
        run.trace.phase("check")
        run.trace.heading("check")
        check = Check(spec.check, made.reply, kept_files(run.store.runs.folder(run.id)))
        found = run.check(check, made.commit or made.parent)
        report.append(f"The check `{spec.check}` {'passes' if found.passed else 'fails'}.")
        if not found.passed:
            raise Objection(f"`{spec.check}` fails. Its output, as data:\n{fenced(found.output)}")
    if spec.reviewer:
        diff = run.git.diff(made.parent, made.commit).text if made.commit else "(no edits)"
        question = REVIEW.format(task=prompt, answer=fenced(made.reply), diff=fenced(diff, "diff"))
        try:
            review = run.ask_until(
                spec.reviewer,
                question,
                lambda reply: json_reply(reply.text, ReviewerReply),
                role="reviewer",
                folder=tree,
                wants_json=True,
            )
        except AgentError as error:
            raise JumarError(f"The reviewer gave no verdict. {error}") from None
        report.append(
            f"The reviewer {'approves' if review.approve else 'objects'}: {one_line(review.notes, 1000)}"
        )
        if not review.approve:
            raise Objection(
                f"The reviewer objects. Revise your work, which is still in place:\n{review.notes}"
            )


def _rules(run: TaskRun) -> EditRules:
    spec = run.spec
    files = run.project.files(run.head) if spec.check else []
    return EditRules(
        scope=spec.scope, protect=spec.protect, named=named_paths([spec.check], files, run.project.root)
    )


KIND = Kind(run, check, tables=(Tickets, Records, Merges))
