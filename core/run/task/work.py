"""A task's work on one input: produce, check, review and revise, for a bounded number of rounds."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from jumar.core.agents.protocol import AgentError
from jumar.core.agents.replies import json_reply
from jumar.core.errors import JumarError, TimedOut
from jumar.core.gate.policy import Policy, named_paths
from jumar.core.run.checks import Check, kept_files
from jumar.core.run.edit import Edit, edit
from jumar.core.run.retry import Objection
from jumar.core.run.run import Run
from jumar.core.run.task.kept import keep, restore_state
from jumar.core.run.task.panel import consult
from jumar.core.run.task.setup import Task
from jumar.core.run.task.spec import TaskSpec
from jumar.core.store.proposals import EditRules
from jumar.core.text import one_line
from jumar.core.text.fences import fenced
from jumar.core.text.templates import fill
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


class CommandFailed(JumarError):
    """A task's shell command exited with an error."""


class ReviewerReply(Struct):
    approve: bool
    notes: str = ""


class TaskRequest(Struct, frozen=True):
    """What one run of a task is asked to do."""

    input: str
    event: dict[str, str] = {}
    instructions: str = ""  # of the track that it was routed to
    trailer: str = ""  # for its commit

    def prompt(self, task: Task) -> str:
        return fill("\n\n".join(filter(None, (self.instructions, task.template))), self.input, self.event)


class TaskResult(Struct, frozen=True):
    output: str = ""
    commit: str | None = None
    rounds: int = 0
    report: list[str] = []
    objection: str = ""  # what was still wrong after the last round
    refusal: str = ""  # why the gate will refuse its commit


def produce(run: TaskRun, task: Task, request: TaskRequest, kept: Path) -> TaskResult:
    """Do the work in a worktree, and copy its outputs and its state into `kept`."""
    spec, prompt, report, too_large = run.spec, request.prompt(task), list[str](), ""
    policy = Policy(run.project, run.config(), rules_of(run, task.commit))
    with run.worktree(task.commit) as tree:

        def restore() -> None:
            restore_state(run, task.state, tree, policy)

        def work_on(feedback: str, reset: Callable[[], None]) -> str:
            nonlocal too_large
            try:
                if not spec.agent:
                    return _shell(run, tree, request.input)
                return _ask(run, task, tree, prompt + feedback, reset)
            finally:
                too_large = keep(run, tree, policy, kept)

        def examine(made: Edit) -> None:
            report.clear()
            if too_large:
                raise Objection(too_large)
            if spec.check:
                _check(run, made, kept, report)
            if spec.reviewer:
                _review(run, tree, made, prompt, report)

        restore()
        made = edit(
            run,
            tree,
            work_on,
            policy,
            accept=examine,
            rounds=spec.rounds if spec.agent else 1,
            trailer=request.trailer,
            exclude=[*spec.outputs, *spec.state],
            on_reset=restore,
        )
    if made.refused and made.commit:  # the gate refuses it, where the operator sees it
        return TaskResult(made.reply, made.commit, made.rounds, refusal=made.objection)
    return TaskResult(made.reply, made.commit, made.rounds, report, made.objection)


def rules_of(run: TaskRun, commit: str) -> EditRules:
    spec = run.spec
    files = run.project.files(commit) if spec.check else []
    return EditRules(
        scope=spec.scope, protect=spec.protect, named=named_paths([spec.check], files, run.project.root)
    )


def _shell(run: TaskRun, tree: Worktree, input: str) -> str:
    run.trace.phase("run")
    command = Command.shell(run.spec.run, env=run.plain_env, stdin=input, timeout=run.spec.timeout)
    outcome = tree.run(command, run.trace.write, run.stop)
    if not outcome.ok:
        ending = f"Its output ends:\n{run.mask(outcome.tail())}"
        if outcome.timed_out:
            raise TimedOut(f"The command timed out. {ending}")
        raise CommandFailed(f"The command exited with {outcome.code}. {ending}")
    return outcome.stdout


def _ask(run: TaskRun, task: Task, tree: Worktree, prompt: str, reset: Callable[[], None]) -> str:
    spec, agent, system = run.spec, task.agent, task.program
    if spec.panel:
        prompt = consult(run, task.panel, agent, prompt, system)
    scoped = spec.scope != ("**",)  # only then are the files few enough to show to a model
    files = tree.files([*(spec.scope if scoped else ()), *spec.state])
    edits = bool(files or spec.outputs) or run.config().agent(agent).use != "model"
    return run.ask(
        agent, prompt, role="task", folder=tree, edits=edits, system=system, files=files, reset=reset
    ).text


def _check(run: TaskRun, made: Edit, kept: Path, report: list[str]) -> None:
    run.trace.phase("check")
    run.trace.heading("check")
    text = run.spec.check
    found = run.check(Check(text, made.reply, kept_files(kept)), made.commit or made.parent)
    report.append(f"The check `{text}` {'passes' if found.passed else 'fails'}.")
    if not found.passed:
        raise Objection(f"`{text}` fails. Its output, as data:\n{fenced(found.output)}")


def _review(run: TaskRun, tree: Worktree, made: Edit, prompt: str, report: list[str]) -> None:
    diff = run.git.diff(made.parent, made.commit).text if made.commit else "(no edits)"
    question = REVIEW.format(task=prompt, answer=fenced(made.reply), diff=fenced(diff, "diff"))
    try:
        review = run.ask_until(
            run.spec.reviewer,
            question,
            lambda reply: json_reply(reply.text, ReviewerReply),
            role="reviewer",
            folder=tree,
            wants_json=True,
        )
    except AgentError as error:
        raise JumarError(f"The reviewer gave no verdict. {error}") from None
    verdict = "approves" if review.approve else "objects"
    report.append(f"The reviewer {verdict}: {one_line(review.notes, 1000)}")
    if not review.approve:
        raise Objection(f"The reviewer objects. Revise your work, which is still in place:\n{review.notes}")
