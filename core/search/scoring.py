"""Scoring an answer to a fixture with a judge or a command. One that fails ends the run: a score is never made up."""

from functools import cached_property
from statistics import fmean as mean
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from jumar.core.agents.protocol import BadReply, PromptTooLarge
from jumar.core.agents.replies import json_reply
from jumar.core.config.directives import directive_for
from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import JumarError
from jumar.core.interchange.fixtures import Fixture
from jumar.core.interchange.tables import column_key
from jumar.core.program.parser import Program
from jumar.core.run.agreement import doubts
from jumar.core.run.judge import judge
from jumar.core.run.programs import owner
from jumar.core.run.run import Run
from jumar.core.run.task.trial import Trial
from jumar.core.search.spec import FixtureSpec
from jumar.core.text import one_line
from jumar.core.text.fences import as_data

CRITERION = "- Quality: How well does the answer do what was asked?"
REFERENCE = "Where the fixture says what is expected, work that disagrees with it falls short."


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


class Scoring:
    """Scores the answers to a task, or with none those of an app or a bare prompt."""

    def __init__(self, run: Run[Any], task: str) -> None:
        self.run = run
        self.spec: FixtureSpec = run.spec
        self.task = task or next(iter(self.spec.of), "")
        specs = run.config().workflows.values()
        self.evaluators = [
            each for each in specs if each.kind == "evaluate" and self.task in each.workflows()
        ]

    def doubts(self) -> list[str]:
        """Warn of a judge that has been found poor on the task's real runs."""
        is_known = any(self.spec.judge in each.agents() for each in self.evaluators)
        return doubts(self.run.store, self.task) if is_known else []

    @cached_property
    def program(self) -> Program | None:
        """The program with the judge's criteria: the workflow's own if it names one, or else the task's."""
        config = self.run.config()
        specs: list[WorkflowSpec] = [self.spec] if isinstance(self.spec.program, str) else []
        if self.task:
            specs += [*(owner(config, each) for each in self.evaluators), config.workflow(self.task)]
        return next((each for each in map(self.run.program_of, specs) if each and each.criteria), None)

    @cached_property
    def guidance(self) -> str:
        directive = experiments_directive(self.run)
        steering = directive and f"The operator's directive:\n{directive}"
        return "\n\n".join(
            filter(None, (self.program.rubric if self.program else CRITERION, REFERENCE, steering))
        )

    def judged(self, agent: str, asked: str, fixture: Fixture, answer: Trial) -> CaseScore:
        files = {f"The file {path}": text for path, text in answer.outputs.items()}
        parts = {"The answer": answer.output or "(nothing)", **files, "Its edits": answer.diff}
        known = {"expected": fixture.expected, **fixture.context}
        try:
            found = judge(
                self.run,
                agent,
                "\n\n".join(f"## {title}\n{text}" for title, text in parts.items() if text),
                self.program.criteria if self.program else (),
                guidance=self.guidance,
                task=asked,
                context=[
                    as_data("The fixture", "\n".join(f"{key}: {text}" for key, text in known.items() if text))
                ],
                quiet=True,
            )
        except PromptTooLarge as error:
            self.run.flag(f"An answer that the judge cannot take in counts as wrong. {error}")
            return CaseScore(0, "The answer is too long to be judged.")
        except BadReply as error:
            raise JumarError(f"The judge {agent} gave no score in three tries. {error}") from None
        return CaseScore(mean(list(found.scores.values())), found.notes)

    def measured(self, text: str, fixture: Fixture, answer: Trial) -> CaseScore:
        """Standard input has these three keys and no more, since a script may pass them on as arguments."""
        run, case = self.run, {"input": fixture.input, "expected": fixture.expected, "output": answer.output}
        named = {column_key(self.spec.input): fixture.input, column_key(self.spec.expected): fixture.expected}
        row = {key: value for key, value in (named | fixture.columns).items() if key}
        whole = case | {"row": row, "outputs": answer.outputs, "diff": answer.diff}
        stdin, file = (msgspec.json.encode(each).decode() + "\n" for each in (case, whole))
        command = run.command(text, stdin=stdin, files={"JUMAR_CASE_FILE": file})
        (outcome,) = run.measure(command, [run.head], quiet=True)
        if not outcome.ok:
            raise JumarError(f"The score command `{text}` failed. Its output ends:\n{outcome.tail()}")
        try:
            return json_reply(outcome.stdout, CaseScore)
        except BadReply:
            raise JumarError(
                f'`{text}` must print JSON such as {{"score": 0.5, "feedback": "…"}}, with a score '
                f"from 0 to 1, but it printed: {one_line(run.mask(outcome.stdout)) or 'nothing'}"
            ) from None
