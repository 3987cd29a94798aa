"""Getting fixtures answered and scored, several at a time, and never twice under the same terms in one run."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean as mean
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run.checks import Check
from jumar.core.run.run import Run
from jumar.core.run.task.trial import Trial
from jumar.core.search.contenders import AgentConfig, Contenders
from jumar.core.search.scoring import CaseScore, Scoring
from jumar.core.search.spec import FixtureSpec, Scorer
from jumar.core.store.measurements import Quantity
from jumar.core.text import digest
from jumar.core.text.excerpts import excerpt
from jumar.core.workspace.processes import Outcome

KEPT = 2000  # characters of an answer, and of its feedback, that the mutator may be shown
FLAGGED = 5  # failed answers that flag the run; more would crowd out its other flags


class CaseAnswer(Struct, frozen=True):
    score: float = 0
    output: str = ""
    feedback: str = ""
    size: int = 0  # characters of the whole output
    cost_usd: float | None = None


class Evaluator:
    """The `baseline` is what is in use. It sets the task that a judge reads, and shows whose fault a crash is."""

    def __init__(self, run: Run[Any], baseline: AgentConfig) -> None:
        self.run, self.contenders = run, Contenders(run)
        self.spec: FixtureSpec = run.spec
        self._asked: set[tuple[str, AgentConfig, str]] = set()
        self._scores: dict[tuple[str, AgentConfig], dict[str, float]] = defaultdict(dict)  # by fixture
        self._crashers: set[AgentConfig] = set()
        self._failures = itertools.count()
        self.against(baseline)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.contenders.close()

    def against(self, baseline: AgentConfig) -> None:
        self.baseline, self.scoring = baseline, Scoring(self.run, baseline.task)

    @property
    def left(self) -> int:
        return self.spec.max_calls - len(self._asked)

    def setup(self, *contenders: AgentConfig) -> str:
        """Return a digest of what the scores of these contenders depend on, apart from the fixtures."""
        return digest(repr((*map(self.contenders.terms, contenders), self._scorer_terms())))

    def answers(self, asks: Sequence[tuple[AgentConfig, Fixture]], part: str) -> list[CaseAnswer]:
        """`part` keeps the answers of a search apart from those of a test."""
        terms = {each: self.contenders.terms(each) for each in {contender for contender, _ in asks}}
        scorer = self._scorer_terms()

        def answer(ask: tuple[AgentConfig, Fixture]) -> CaseAnswer:
            contender, fixture = ask
            key = f"{part}:{terms[contender]}:{fixture.id}"
            trial = self.run.once(f"answer:{key}", Trial, lambda: self._ask(contender, fixture))
            mark = self._mark(f"score:{key}:{scorer}", fixture, trial)
            feedback = excerpt(self.run.mask(mark.feedback or ""), KEPT)
            return CaseAnswer(
                float(mark.score), trial.output[:KEPT], feedback, len(trial.output), trial.cost_usd
            )

        self._asked.update((part, contender, fixture.id) for contender, fixture in asks)
        self.run.trace.phase(part)
        with ThreadPoolExecutor(self.spec.workers) as pool:
            answers = list(pool.map(answer, asks))
        for (contender, fixture), found in zip(asks, answers, strict=True):
            self._scores[part, contender][fixture.id] = found.score
        return answers

    def record(self, commit: str, contender: AgentConfig, terms: str, part: str) -> None:
        """Keep the scores that a contender got in this part of the run, as evidence about its commit."""
        if cases := self._scores[part, contender]:
            check = Check(f"{contender.agent or contender.task} on the {part} fixtures")
            metrics = {"score": Quantity(mean(list(cases.values())))}
            self.run.record_outcome(check, commit, Outcome(0), cases=cases, metrics=metrics, terms=terms)

    def described(self) -> Iterator[str]:
        """Tell `jumar check` what an answer may see, and how it is scored."""
        spec, program = self.spec, self.scoring.program
        yield from self.contenders.described(self.baseline)
        if not isinstance(spec.score, Scorer):
            yield f"An answer is right if it {'equals' if spec.score == 'exact' else 'holds'} the expected one."
        elif spec.score.command:
            yield f"`{spec.score.command}` scores an answer, and finds the whole row in $JUMAR_CASE_FILE."
        else:
            criteria = ", ".join(each.name for each in program.criteria) if program else "its general quality"
            yield f"{spec.judge} reads the task, the fixture's row and the answer, and scores {criteria}."

    def _scorer_terms(self) -> str:
        run, score = self.run, self.spec.score
        if not isinstance(score, Scorer):
            return score
        parts: list[object] = [score, self.spec.setup, self.spec.build]
        if score.judge:
            asked = self.contenders.asked(self.baseline, Fixture(""))
            parts += [run.config().agent(score.judge), run.directive("judge"), self.scoring.guidance, asked]
        runs_script = score.command or run.is_command(score.judge)
        return digest(repr((parts, runs_script and self.contenders.files_digest)))

    def _ask(self, contender: AgentConfig, fixture: Fixture) -> Trial:
        trial = self.contenders.answer(contender, fixture)
        if trial.crashed and contender not in self._crashers:
            trial = self._after_crash(contender, fixture, trial)
        if trial.error and next(self._failures) < FLAGGED:
            self.run.flag(f"An answer of {contender.agent or contender.task} counts as wrong. {trial.error}")
        return replace(trial, output=trial.output.rstrip("\r\n"), transcript="", seconds=0)

    def _after_crash(self, contender: AgentConfig, fixture: Fixture, crash: Trial) -> Trial:
        """A variant is to blame only if the baseline answers the same input between two of its crashes."""
        if contender.agent != self.baseline.agent:
            raise JumarError(f"{contender.agent} crashes, so it cannot be compared: mend it. {crash.error}")
        control = crash if contender == self.baseline else self.contenders.answer(self.baseline, fixture)
        if control.crashed:
            raise JumarError(
                f"{contender.task or contender.agent} crashes with the prompt that is in use, so nothing can be "
                f"compared with it: mend that, or run again if it was an outage. {control.error}"
            )
        if (again := self.contenders.answer(contender, fixture)).crashed:
            self._crashers.add(contender)
        return again

    def _mark(self, key: str, fixture: Fixture, trial: Trial) -> CaseScore:
        scorer = self.spec.score
        if trial.error:
            return CaseScore(0, trial.error)
        if scorer == "exact":
            return CaseScore(trial.output.strip() == fixture.expected.strip())
        if not isinstance(scorer, Scorer):
            return CaseScore(fixture.expected.strip().casefold() in trial.output.casefold())
        if scorer.command:
            return self.run.once(
                key, CaseScore, lambda: self.scoring.measured(scorer.command, fixture, trial)
            )
        # The judge reads the baseline's instructions, or a variant could lower the bar that it is held to.
        asked = self.contenders.asked(self.baseline, fixture)
        return self.run.once(key, CaseScore, lambda: self.scoring.judged(scorer.judge, asked, fixture, trial))
