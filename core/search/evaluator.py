"""Getting fixtures answered and scored, several at a time, and never twice in one run."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import fmean as mean
from threading import Lock
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from jumar.core.agents.protocol import AgentTimeout, BadReply, PromptTooLarge
from jumar.core.agents.replies import json_reply
from jumar.core.config.directives import directive_for
from jumar.core.errors import JumarError
from jumar.core.gate.policy import named_paths
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run.checks import Check
from jumar.core.run.context import Context
from jumar.core.run.judge import judge
from jumar.core.run.run import Run
from jumar.core.search.spec import FixtureSpec, Scorer
from jumar.core.store.measurements import Quantity
from jumar.core.text import digest, one_line
from jumar.core.text.templates import fill
from jumar.core.workspace.processes import Outcome
from jumar.core.workspace.worktrees import Folder

KEPT = 2000  # characters of an answer, and of its feedback, that the mutator may be shown
CRITERION = "- Quality: How well does the answer serve the input? Where an answer is expected, does it agree?"


class AgentConfig(Struct, frozen=True):
    """An agent under instructions."""

    agent: str
    system: str = ""
    template: str = ""  # with none, the input is the prompt


class CaseAnswer(Struct, frozen=True):
    score: float = 0
    output: str = ""
    feedback: str = ""
    size: int = 0  # characters of the whole output
    cost_usd: float | None = None


class CaseScore(Struct, frozen=True):
    """What a score command prints."""

    score: Annotated[float, Meta(ge=0, le=1)] | bool
    feedback: str | None = None


def experiments_directive(run: Run[Any]) -> str:
    """As it was when the run began, so that all its scores are on one scale."""

    def read() -> str:
        directives = run.directives()
        own = {key: text for key, text in directives.items() if key.strip().casefold() == "experiments"}
        return directive_for(own, "experiments", "")

    return run.once("experiments", str, read)


def instructions_of(context: Context, task: str) -> str:
    """The system prompt that a task's real runs get: its program, and the directives."""
    program = context.program_of(context.config().workflow(task))
    told = (program.text if program else "", directive_for(context.directives(), "task", task))
    return "\n\n".join(filter(None, told))


def files_named(run: Run[Any], commands: Sequence[str]) -> dict[str, str]:
    """The committed files that these commands name, themselves or by their folder."""
    if not any(commands):
        return {}
    files = run.project.files(run.head)
    named = named_paths(commands, files, run.project.root)
    inside = tuple(f"{path}/" for path in named)
    wanted = (path for path in files if path in named or path.startswith(inside))
    return {
        path: run.git.read(run.head, run.project.prefix + path) or "" for path in wanted if path[:3] != "../"
    }


class Evaluator:
    def __init__(self, run: Run[Any]) -> None:
        self.run = run
        self.spec: FixtureSpec = run.spec
        self.directive = experiments_directive(run)
        self._asked: set[str] = set()
        self._scores: dict[tuple[str, AgentConfig], dict[str, float]] = defaultdict(dict)  # by fixture
        self._idle: dict[bool, list[Folder]] = defaultdict(list)
        self._leases, self._lock = ExitStack(), Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._leases.close()

    @property
    def left(self) -> int:
        return self.spec.max_calls - len(self._asked)

    def setup(self, *contenders: AgentConfig) -> str:
        """A digest of what the scores of these contenders depend on, apart from the fixtures."""
        config, score = self.run.config(), self.spec.score
        names = filter(None, [*(each.agent for each in contenders), self.spec.judge])
        agents = [config.agent(name) for name in names]
        commands = [*(agent.command for agent in agents), score.command if isinstance(score, Scorer) else ""]
        steering = self.directive if self.spec.judge else ""
        parts = contenders, agents, score, steering, files_named(self.run, commands)
        return digest(repr(parts))

    def answers(self, asks: Sequence[tuple[AgentConfig, Fixture]], part: str) -> list[CaseAnswer]:
        """`part` keeps the answers of a search apart from those of a test."""
        keys = [f"{part}:{digest(repr(contender))}:{fixture.id}" for contender, fixture in asks]
        self._asked.update(keys)
        self.run.trace.phase(part)
        with ThreadPoolExecutor(self.spec.workers) as pool:
            answers = list(pool.map(self._answer, keys, asks))
        for (contender, fixture), answer in zip(asks, answers, strict=True):
            self._scores[part, contender][fixture.id] = answer.score
        return answers

    def record(self, commit: str, contender: AgentConfig, terms: str, part: str) -> None:
        """Keep the scores that a contender got in this part of the run, as evidence about its commit."""
        if cases := self._scores[part, contender]:
            read = {
                "cases": cases,
                "metrics": {"score": Quantity(mean(list(cases.values())))},
                "terms": terms,
            }
            self.run.record_outcome(
                Check(f"{contender.agent} on the {part} fixtures"), commit, Outcome(0), **read
            )

    def _answer(self, key: str, ask: tuple[AgentConfig, Fixture]) -> CaseAnswer:
        contender, fixture = ask
        said = self.run.once(f"answer:{key}", CaseAnswer, lambda: self._ask(contender, fixture))
        if said.feedback:
            return said
        if isinstance(scorer := self.spec.score, Scorer):
            mark = self.run.once(f"score:{key}", CaseScore, lambda: self._mark(scorer, fixture, said.output))
        elif scorer == "exact":
            mark = CaseScore(said.output.strip() == fixture.expected.strip())
        else:
            mark = CaseScore(fixture.expected.strip().casefold() in said.output.casefold())
        feedback = self.run.mask(mark.feedback or "")[:KEPT]
        return replace(said, score=float(mark.score), output=said.output[:KEPT], feedback=feedback)

    def _ask(self, contender: AgentConfig, fixture: Fixture) -> CaseAnswer:
        run = self.run
        is_command = run.is_command(contender.agent)
        # Answering writes nothing, so one folder serves for many calls. A command may be a script of the project.
        with self._lock:
            idle = self._idle[is_command]
            lease = run.worktree(run.head) if is_command else run.scratch()
            folder = idle.pop() if idle else self._leases.enter_context(lease)
        try:
            reply = run.ask(
                contender.agent,
                fill(contender.template, fixture.input),
                role="answer",
                folder=folder,
                system=contender.system,
                directed=False,
                quiet=True,
            )
        except (BadReply, AgentTimeout) as error:
            run.flag(f"An answer of {contender.agent} counts as wrong. {error}")
            return CaseAnswer(feedback=str(error), cost_usd=error.usage.cost_usd if error.usage else None)
        finally:
            idle.append(folder)
        output = run.mask(reply.text.rstrip("\r\n"))
        return CaseAnswer(output=output, size=len(output), cost_usd=reply.usage.cost_usd)

    def _mark(self, scorer: Scorer, fixture: Fixture, output: str) -> CaseScore:
        """A scorer that fails ends the run: a score is never made up."""
        run, case = self.run, {"input": fixture.input, "expected": fixture.expected, "output": output}
        if scorer.judge:
            work = "\n\n".join(
                f"## {name}\n{text}" for name, text in case.items() if text or name == "output"
            )
            steering = f"\n\nThe operator's directive:\n{self.directive}" if self.directive else ""
            try:
                found = judge(run, scorer.judge, work, guidance=CRITERION + steering, quiet=True)
            except PromptTooLarge as error:
                run.flag(f"An answer that the judge cannot take in counts as wrong. {error}")
                return CaseScore(0, "The answer is too long to be judged.")
            except BadReply as error:
                raise JumarError(f"The judge {scorer.judge} gave no score in three tries. {error}") from None
            return CaseScore(sum(found.scores.values()) / len(found.scores), found.notes)
        command = run.command(scorer.command, stdin=msgspec.json.encode(case).decode() + "\n")
        (outcome,) = run.measure(command, [run.head], quiet=True)
        if not outcome.ok:
            raise JumarError(
                f"The score command `{scorer.command}` failed. Its output ends:\n{outcome.tail()}"
            )
        try:
            return json_reply(outcome.stdout, CaseScore)
        except BadReply:
            raise JumarError(
                f'`{scorer.command}` must print JSON such as {{"score": 0.5, "feedback": "…"}}, with a score '
                f"from 0 to 1, but it printed: {one_line(run.mask(outcome.stdout)) or 'nothing'}"
            ) from None
