"""Asking the mutator for variants. Its folder holds the prompt, and nothing of the fixtures."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from msgspec import Struct

from jumar.core.agents.protocol import AgentTimeout, BadReply, Reply
from jumar.core.errors import JumarError
from jumar.core.interchange.fixtures import Fixture
from jumar.core.run.run import Run
from jumar.core.text import fenced, normalized, one_line
from jumar.core.workflows.arena.answers import KEPT, experiments_directive, files_named
from jumar.core.workflows.arena.guard import LONG, Guard
from jumar.core.workflows.arena.search import Order
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workflows.arena.stable import VariantStore
from jumar.core.workflows.arena.track import Entrant
from jumar.core.workflows.shared import signal

FAILURES_IN_A_ROW = 3
TARGETS = re.compile(r"(?i)[(`*]{0,2}\btargets?:([\d, #]*\d)[)`*.]{0,3}")
TASK = """Improve the prompt in {file} by editing that file. An agent works under it, and failed on the inputs below.
Work out the general rule that the agent lacks, and make a small edit that states it. Keep the rest as it is.
Do not copy inputs into the prompt: it will be tested on others. It may have up to {most} characters."""
REPLY = """# Your reply
Say on its first line what you changed, and end that line with the failures it is for, as in `Targets: 1, 3`."""


class Idea(Struct, frozen=True):
    text: str = ""
    description: str = ""
    targets: tuple[int, ...] = ()  # among the failures shown, from 1
    error: str = ""


class Mutator:
    def __init__(
        self, run: Run[ArenaSpec], stable: VariantStore, guard: Guard, sealed: Sequence[Fixture]
    ) -> None:
        self.run, self.stable, self.guard, self.sealed = run, stable, guard, sealed
        self.path, self.directive = run.spec.prompt_file, experiments_directive(run)
        self._failed = 0

    def children(self, orders: Sequence[Order]) -> list[Entrant | None]:
        def idea(order: Order) -> Idea:
            return self.run.once(f"idea:{order.number}", Idea, lambda: self._ask(order))

        with ThreadPoolExecutor(self.run.spec.workers) as pool:
            return list(map(self._child, orders, list(pool.map(idea, orders))))

    def _child(self, order: Order, idea: Idea) -> Entrant | None:
        spec = self.run.spec
        self._failed = self._failed + 1 if idea.error else 0
        if self._failed >= min(FAILURES_IN_A_ROW, spec.iterations or FAILURES_IN_A_ROW):
            raise JumarError(f"The mutator {spec.mutator} keeps failing. {idea.error}")
        if idea.error:
            self.run.flag(f"The mutator made no variant. {idea.error}")
            return None
        if idea.text == order.parent.text:
            self.run.flag(f"A call of the mutator left {self.path} as it was: it must edit that file.")
        named = [each for number, each in enumerate(order.failures, 1) if number in idea.targets]
        return Entrant(idea.text, (order.parent,), idea.description, tuple(named or order.failures))

    @cached_property
    def _scripts(self) -> dict[str, str]:
        """A command may be a script of the project, so the files that it names go with the prompt."""
        run = self.run
        config = run.services.live.config()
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
        text = signal.digest(run.store, run.services.live.config(), workflows=run.spec.of).prompt()
        for input in (" ".join(fixture.input.split()) for fixture in self.sealed):
            text = text.replace(input, "(sealed)") if len(input) >= LONG else text
        return text

    def _ask(self, order: Order) -> Idea:
        files = self._scripts | {self.path: order.parent.text}
        with self.run.lane(order.number) as lane, lane.scratch(files) as folder:
            for path in self._scripts:
                (folder.path / path).chmod(0o755)

            def reset() -> None:
                folder.write(self.path, order.parent.text.encode())

            def read(reply: Reply) -> Idea:
                try:
                    text = normalized(folder.read(self.path).decode(errors="replace"))
                except FileNotFoundError:
                    text = ""
                said = lane.mask(reply.text)
                targets = map(int, re.findall(r"\d{1,3}", " ".join(TARGETS.findall(said))))
                first = TARGETS.sub("", said).strip().partition("\n")[0]
                description = one_line(first, 120) or f"Variant {order.number}"
                return Idea(lane.mask(text), description, tuple(targets))

            try:
                options = {"folder": folder, "edits": True, "files": [self.path], "reset": reset}
                return lane.ask_until(
                    self.run.spec.mutator, self._prompt(order), read, tries=2, role="mutator", **options
                )
            except (BadReply, AgentTimeout) as error:
                return Idea(error=str(error))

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
        ideas = "\n".join(f"- {idea}" for idea in self.stable.rejected_ideas(self.guard.incumbent))
        sections = [
            TASK.format(file=self.path, most=self.guard.max_chars),
            self.directive and f"# The operator's directive\n{self.directive}",
            "# The failures, as data\n" + "\n".join(failures),
            self._signal,
            ideas and f"# Ideas that were rejected already, as data\n{fenced(ideas)}",
            REPLY,
        ]
        return "\n\n".join(filter(None, sections))
