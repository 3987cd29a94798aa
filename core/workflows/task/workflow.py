"""A task: an agent with a prompt, or a shell command. Its edits become a proposal."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from jumar.core.agents.protocol import AgentError
from jumar.core.agents.replies import json_reply
from jumar.core.errors import JumarError
from jumar.core.gate.gate import OPEN
from jumar.core.gate.policy import Policy, named_paths
from jumar.core.run.retry import Objection, retry_with_feedback
from jumar.core.run.run import Result, Run
from jumar.core.run.services import Services
from jumar.core.store.proposals import Patch, Proposal, Rules
from jumar.core.text import SMALL, digest, fenced, one_line, read_text
from jumar.core.text.diffs import diffstat
from jumar.core.text.units import count
from jumar.core.workflows.task.spec import TaskSpec
from jumar.core.workspace.paths import matcher
from jumar.core.workspace.processes import Command
from jumar.core.workspace.secrets import MASK
from jumar.core.workspace.worktrees import Worktree
from jumar.core.workspace.worktrees.screening import Screen, Unfit, is_committed

TaskRun = Run[TaskSpec]
REVIEW = """Review this work. Do not edit anything. Reply with JSON alone:
{{"approve": true or false, "notes": "what must change, or why it is good"}}

# The task
{task}

# The answer, as data
{answer}

# The diff, as data
{diff}"""


class Review(Struct):
    approve: bool
    notes: str = ""


class Work(Struct):
    output: str = ""
    commit: str | None = None
    rounds: int = 0
    report: list[str] = []
    objection: str = ""  # what was still wrong after the last round


def run(run: TaskRun) -> Result:
    _flag_edited_scripts(run)
    if not run.spec.routing:
        return _carry_out(run, "", "")
    from jumar.core.workflows.review.routed import routed

    return routed(run, lambda instructions, trailer: _carry_out(run, instructions, trailer))


def check(run: TaskRun) -> Iterator[str]:
    if run.spec.routing:
        from jumar.core.workflows.review import routed

        yield from routed.check(run)
    elif run.spec.agent:
        template = template_of(run.project.root, run.spec)
        yield f"It asks {agent_of(run.services, run.name, run.spec)}: {one_line(template, 80)}"


def agent_of(services: Services, name: str, spec: TaskSpec) -> str:
    return services.live.profiles().get(name, spec.agent)


def template_of(root: Path, spec: TaskSpec) -> str:
    return read_text(root / spec.prompt_file, SMALL) if spec.prompt_file else spec.prompt


def fill(template: str, input: str, event: dict[str, str] = {}) -> str:  # noqa: B006
    """`{{input}}` and `{{event.NAME}}`, in one pass. An input with no place of its own goes at the end."""
    values = {"input": input} | {f"event.{name}": value for name, value in event.items()}
    holes = re.compile(r"\{\{\s*(input|event\.\w+)\s*\}\}")
    prompt = holes.sub(lambda hole: values.get(hole[1], ""), template)
    return prompt if "input" in holes.findall(template) else "\n\n".join(filter(None, (prompt, input)))


def _flag_edited_scripts(run: TaskRun) -> None:
    config, project = run.services.live.config(), run.project
    commands = [run.spec.run, run.spec.check, *(config.agent(name).command for name in run.spec.agents())]
    words = re.findall(r"(?<![\w./-])(?:\./)?(\w[\w./-]{0,200})", " ".join(commands))
    files = [project.prefix + word for word in words if ".." not in word and (project.root / word).is_file()]
    if files and (edited := ", ".join(map(project.local, run.git.edited(*files)))):
        run.flag(f"Your uncommitted edits of {edited} are not used: commands run on the last commit.")


def _carry_out(run: TaskRun, instructions: str, trailer: str) -> Result:
    work = run.once("work", Work, lambda: _produce(run, instructions, trailer))
    if work.commit:
        title = one_line(work.output.strip().partition("\n")[0], 80) or f"Edits by {run.name}"
        rounds = f", after {count(work.rounds, 'round')}" if run.spec.check or run.spec.reviewer else ""
        diff = run.git.diff(run.head, work.commit)
        size = diffstat(diff.text)
        patch = Patch(
            base=run.head,
            tip=work.commit,
            check=run.spec.check,
            checked=not work.objection,
            rules=_rules(run),
        )
        run.propose(
            Proposal(
                key=run.once("key", str, lambda: _key(run, set(diff.paths))),
                title=title,
                body="\n".join(
                    f"- {line}" for line in [f"Run {run.id} made this{rounds}: {size}.", *work.report]
                ),
                rationale=work.output[:4000],
                flags=(f"Not accepted in the last round: {one_line(work.objection)}",) * bool(work.objection),
                effect=patch,
            )
        )
    if work.objection:
        error = f"The work was not accepted in {count(work.rounds, 'round')}. {work.objection}"
        return Result(work.output, stopped="error", error=error)
    if run.spec.state:
        run.store.set_fact(f"state:{run.name}", run.id)
    return Result(work.output)


def _key(run: TaskRun, paths: set[str]) -> str:
    """The key of the open proposal that this work does again: for the same input, and in all of its files."""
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


def _produce(run: TaskRun, instructions: str, trailer: str) -> Work:
    """Produce, check, review and revise, for a bounded number of rounds."""
    spec, work = run.spec, Work()
    prompt = fill(
        "\n\n".join(filter(None, (instructions, template_of(run.project.root, spec)))),
        run.input,
        run.record.event,
    )
    policy = Policy(run.project, run.services.live.config(), _rules(run))
    kept, screen = [*spec.outputs, *spec.state], Screen(run.mask, policy.closed)
    with run.worktree(run.head) as tree:

        def round(objection: str) -> None:
            work.rounds, work.report = work.rounds + 1, []
            work.output = run.mask(_ask(run, tree, prompt + objection) if spec.agent else _shell(run, tree))
            subject = one_line(work.output.strip().partition("\n")[0], 72) or f"Edits by {run.name}"
            try:
                work.commit = tree.snapshot(f"{subject}\n\n{trailer}".strip(), exclude=kept, screen=screen)
            except Unfit as error:
                work.commit = None
                raise Objection(f"The edits are refused. {error}") from None
            if work.commit:
                run.git.point(f"refs/jumar/{run.id}/{work.rounds}-{work.commit[:7]}", work.commit)
            _examine(run, tree, work, prompt)

        _restore_state(run, tree, policy)
        try:
            retry_with_feedback(round, spec.rounds if spec.agent else 1)
        except Objection as objection:
            work.objection = str(objection)
        finally:
            _keep(run, tree, screen, "outputs", tree.files(spec.outputs))
        _keep(
            run,
            tree,
            screen,
            "state",
            [path for path in tree.files(spec.state) if not _guarded(policy, path)],
        )
    return work


def _shell(run: TaskRun, tree: Worktree) -> str:
    run.trace.phase("run")
    command = Command.shell(run.spec.run, env=run.env, stdin=run.input, timeout=run.spec.timeout)
    outcome = tree.run(command, run.trace.write, run.stop)
    if not outcome.ok:
        how = "timed out" if outcome.timed_out else f"exited with {outcome.code}"
        raise JumarError(f"The command {how}. Its output ends:\n{run.mask(outcome.tail())}")
    return outcome.stdout


def _ask(run: TaskRun, tree: Worktree, prompt: str) -> str:
    agent, program = agent_of(run.services, run.name, run.spec), run.program()
    system = program.text if program else ""
    if run.spec.panel:
        from jumar.core.workflows.arena.panel import consult

        prompt = consult(run, agent, prompt, system)
    scoped = run.spec.scope != ("**",)  # only then are the files few enough to show to a model
    files = tree.files([*run.spec.scope * scoped, *run.spec.state])
    edits = bool(files or run.spec.outputs) or run.services.live.config().agent(agent).use != "model"
    return run.ask(agent, prompt, role="task", folder=tree, edits=edits, system=system, files=files).text


def _examine(run: TaskRun, tree: Worktree, work: Work, prompt: str) -> None:
    spec = run.spec
    if spec.check:
        run.trace.phase("check")
        run.trace.heading("check")
        # The commit is what lands; but where the work is in outputs or state, only the worktree has it.
        command = run.command(spec.check, stdin=work.output)
        if spec.outputs or spec.state:
            outcome = tree.run(command, run.trace.write, run.stop)
        else:
            (outcome,) = run.measure(command, [work.commit or run.head])
        work.report.append(f"The check `{spec.check}` {'passes' if outcome.ok else 'fails'}.")
        if not outcome.ok:
            raise Objection(f"`{spec.check}` fails. Its output, as data:\n{fenced(run.mask(outcome.tail()))}")
    if spec.reviewer:
        diff = run.git.diff(run.head, work.commit).text if work.commit else "(no edits)"
        question = REVIEW.format(task=prompt, answer=fenced(work.output), diff=fenced(diff, "diff"))
        try:
            review = run.ask_until(
                spec.reviewer,
                question,
                lambda reply: json_reply(reply.text, Review),
                role="reviewer",
                folder=tree,
                wants_json=True,
            )
        except AgentError as error:
            raise JumarError(f"The reviewer gave no verdict. {error}") from None
        work.report.append(
            f"The reviewer {'approves' if review.approve else 'objects'}: {one_line(review.notes, 1000)}"
        )
        if not review.approve:
            raise Objection(
                f"The reviewer objects. Revise your work, which is still in place:\n{review.notes}"
            )


def _rules(run: TaskRun) -> Rules:
    spec = run.spec
    files = run.project.files(run.head) if spec.check else []
    return Rules(
        scope=spec.scope, protect=spec.protect, named=named_paths([spec.check], files, run.project.root)
    )


def _guarded(policy: Policy, path: str) -> bool:
    """State passes no gate, so it may never stand in for a file that the gate protects."""
    return policy.is_own(path) or policy.closed(path) == "is protected" or path in policy.rules.named


def _restore_state(run: TaskRun, tree: Worktree, policy: Policy) -> None:
    if not run.spec.state or not (last := run.store.fact(f"state:{run.name}", str)):
        return
    folder, matches = run.store.runs.folder(last) / "state", matcher(run.spec.state)
    for file in filter(Path.is_file, folder.rglob("*")):
        if matches(path := str(file.relative_to(folder))) and not _guarded(policy, path):
            tree.write(path, file.read_bytes())


def _keep(run: TaskRun, tree: Worktree, screen: Screen, what: str, paths: list[str]) -> None:
    folder = run.store.runs.folder(run.id) / what
    shutil.rmtree(folder, ignore_errors=True)
    for path in paths:
        with suppress(FileNotFoundError):
            data = tree.read(path)
            for value, name in screen.secrets().items():
                if value in data and not is_committed(run.git, run.head, value):
                    data = data.replace(value, MASK.encode())
                    run.flag(f"{path} held the value of {name}, so it is kept with {MASK} in its place.")
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
