"""Asking the mutator for variants. It sees the prompt and the evidence, and nothing of the sealed fixtures."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from msgspec import Struct

from jumar.core.agents.protocol import AgentTimeout, BadReply
from jumar.core.errors import JumarError
from jumar.core.gate.policy import Policy
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run import signal
from jumar.core.run.edit import edit, first_line
from jumar.core.run.run import Run
from jumar.core.search.fixtures.contenders import files_named
from jumar.core.search.fixtures.evaluator import KEPT
from jumar.core.search.fixtures.scoring import experiments_directive
from jumar.core.store.proposals import EditRules
from jumar.core.text.fences import fenced
from jumar.core.workflows.arena.evidence import ArenaEvidence
from jumar.core.workflows.arena.guard import LONG, VariantRules
from jumar.core.workflows.arena.individual import Individual, Order
from jumar.core.workflows.arena.prompt_file import PromptFile, PromptFolder
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workflows.arena.variants import VariantStore

FAILURES_IN_A_ROW = 3
TARGETS = re.compile(r"(?i)[(`*]{0,2}\btargets?:([\d, #]*\d)[)`*.]{0,3}")
TASK = """Improve the prompt in {file} by editing it in place. An agent works under it, and failed on the inputs below.
Work out the general rule that the agent lacks, and make a small edit that states it. Keep the rest as it is.
Do not copy inputs into the prompt: it will be tested on others. It may have up to {most} characters."""
REPLY = """# Your reply
Say on its first line what you changed, and end that line with the failures it is for, as in `Targets: 1, 3`."""


class Idea(Struct, frozen=True):
    text: str = ""
    description: str = ""
    targets: tuple[int, ...] = ()  # among the failures shown, from 1
    error: str = ""
    commit: str | None = None


class Mutator:
    def __init__(
        self, run: Run[ArenaSpec], variants: VariantStore, guard: VariantRules, sealed: Sequence[Fixture]
    ) -> None:
        self.run, self.variants, self.guard, self.sealed = run, variants, guard, sealed
        self.path, self.directive = run.spec.label, experiments_directive(run)
        self.evidence, self._failed = ArenaEvidence(run, variants), 0

    def children(self, orders: Sequence[Order]) -> list[Individual | None]:
        def idea(order: Order) -> Idea:
            return self.run.once(f"idea:{order.number}", Idea, lambda: self._ask(order))

        with ThreadPoolExecutor(self.run.spec.workers) as pool:
            return list(map(self._child, orders, list(pool.map(idea, orders))))

    def _child(self, order: Order, idea: Idea) -> Individual | None:
        spec = self.run.spec
        self._failed = self._failed + 1 if idea.error else 0
        if self._failed >= min(FAILURES_IN_A_ROW, spec.iterations or FAILURES_IN_A_ROW):
            raise JumarError(f"The mutator {spec.mutator} keeps failing. {idea.error}")
        if idea.error:
            self.run.flag(f"The mutator made no variant. {idea.error}")
            return None
        if idea.text == order.parent.text:
            self.run.flag(f"A call of the mutator left {self.path} as it was: it must edit in place.")
        named = [each for number, each in enumerate(order.failures, 1) if number in idea.targets]
        return Individual(
            idea.text, (order.parent,), idea.description, tuple(named or order.failures), idea.commit
        )

    @cached_property
    def _scripts(self) -> dict[str, str]:
        """A command may be a script of the project, so the files that it names go with the prompt."""
        run = self.run
        config = run.config()
        agent = config.agent(run.spec.mutator)
        fixtures = {getattr(spec, "fixtures", "") for spec in config.workflows.values()}
        closed = {(run.project.root / path).resolve() for path in fixtures}
        files = files_named(run, [agent.command, *agent.args] if agent.command else [])
        return {
            path: text for path, text in files.items() if (run.project.root / path).resolve() not in closed
        }

    @cached_property
    def _signal(self) -> str:
        """A real run's error may quote its input, which may have been harvested and sealed."""
        run = self.run
        text = signal.digest(run.store, run.config(), workflows=run.spec.of).prompt()
        for input in (" ".join(fixture.input.split()) for fixture in self.sealed):
            text = text.replace(input, "(sealed)") if len(input) >= LONG else text
        return text

    def _ask(self, order: Order) -> Idea:
        assert order.parent.commit
        prompt, file = self._prompt(order), PromptFile(self.run)

        def ask(feedback: str, reset: Callable[[], None]) -> str:
            asked, files = prompt + feedback, file.paths
            return run.ask(
                run.spec.mutator,
                asked,
                role="mutator",
                folder=folder,
                edits=True,
                files=files,
                handout=self.evidence.folder.handout,
                reset=reset,
            ).text

        def describe(reply: str) -> str:
            return first_line(TARGETS.sub("", reply), 120) or f"Variant {order.number}"

        with self.run.for_attempt(order.number) as run, run.scratch(self._scripts) as folder:
            for path in self._scripts:
                (folder.path / path).chmod(0o755)
            policy = Policy(run.project, run.config(), EditRules(protect=run.spec.protect))
            try:
                made = edit(
                    run,
                    PromptFolder(file, folder, order.parent.commit),
                    ask,
                    policy,
                    rounds=2,
                    subject=describe,
                )
            except (BadReply, AgentTimeout) as error:
                return Idea(error=str(error))
        targets = map(int, re.findall(r"\d{1,3}", " ".join(TARGETS.findall(made.reply))))
        text = file.text(made.commit or made.parent)
        if made.commit:
            self.evidence.reply(text, made.reply)
        return Idea(text, made.subject, tuple(targets), made.objection, made.commit)

    def _prompt(self, order: Order) -> str:
        failures = []
        for number, fixture in enumerate(order.failures, 1):
            answer = order.parent.answers[fixture]
            parts = {
                "Input": fixture.input[: 2 * KEPT],
                "Expected": fixture.expected[:KEPT],
                "Output": answer.output or "(nothing)",
                "Feedback": answer.feedback,
            }
            case = "\n".join(f"{name}: {text}" for name, text in parts.items() if text)
            failures.append(f"## Failure {number}, which scored {answer.score:.2g}\n{fenced(case)}")
        ideas = "\n".join(f"- {idea}" for idea in self.variants.rejected_ideas(self.guard.incumbent))
        sections = [
            TASK.format(file=self.path, most=self.guard.max_chars),
            self.directive and f"# The operator's directive\n{self.directive}",
            "# The failures, as data\n" + "\n".join(failures),
            self._signal,
            ideas and f"# Ideas that were rejected already, as data\n{fenced(ideas)}",
            self.evidence.pointer if self.run.agent(self.run.spec.mutator).explores else "",
            REPLY,
        ]
        return "\n\n".join(filter(None, sections))
