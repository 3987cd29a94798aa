"""Following a coding agent's output: what it said, did and spent, and when to stop waiting for it."""

import json
from collections.abc import Callable
from typing import Any

from jumar.core.agents.failures import failure
from jumar.core.agents.prices import priced, total
from jumar.core.agents.protocol import AgentDead, AgentError, AgentTimeout, RateLimited, Reply, Usage
from jumar.core.formats.specs import Price
from jumar.core.workspace.processes import Outcome

Event = dict[str, Any]

LONGEST_WAIT = 90  # seconds that an agent may sit out by itself, rather than lose work that was paid for
_TELLING = ("command", "pattern", "file_path", "filePath", "path", "url", "query", "prompt")


class Stream:
    """One call. An adapter fills in `event`, and `log` if its standard error matters."""

    def __init__(self, name: str, model: str, price: Price | None, emit: Callable[[str], None]) -> None:
        self.name, self.model, self.price, self.emit = name, model, price, emit
        self.on_spent: Callable[[Usage], None] = lambda _: None
        self.text = ""  # what it said after its last tool call
        self.spent: dict[str, Usage] = {}
        self.denied: list[str] = []
        self.done = False
        self.error: AgentError | None = None
        self._begun = False
        self._retries: list[AgentError] = []  # since its last step forward
        self._partial = {False: "", True: ""}

    def event(self, event: Event) -> None:
        raise NotImplementedError

    def log(self, line: str) -> None:
        """A line of standard error."""

    def feed(self, text: str, is_stderr: bool) -> None:
        *lines, self._partial[is_stderr] = (self._partial[is_stderr] + text).split("\n")
        for line in lines:
            if is_stderr:
                self.log(line)
            elif line.startswith("{"):
                try:
                    self.event(json.loads(line))
                except (ValueError, LookupError, TypeError, AttributeError):  # a newer version's, perhaps
                    self.emit(f"! an event that jumar cannot read: {line[:200]}\n")

    def say(self, text: str) -> None:
        self._advance()
        self.text += text
        self.emit(text)

    def say_whole(self, message: str) -> None:
        self.text = ""
        self.say(message.strip() + "\n")

    def call(self, tool: str, arguments: Event) -> None:
        self._advance()
        gap = "\n" if self.text and not self.text.endswith("\n") else ""
        self.text = ""
        self.emit(f"{gap}> {describe(tool, arguments)}\n")

    def deny(self, call: str) -> None:
        self.denied.append(call)
        self.emit(f"! denied: {call}\n")

    def fail(self, words: str, status: int | None = None, wait: float | None = None) -> None:
        self.error = failure(self.name, words, status, wait)

    def retrying(self, words: str, status: int | None = None, wait: float | None = None) -> None:
        """The agent is about to try again, which unwatched it would do for minutes, or for ever."""
        error = failure(self.name, words, status, wait)
        if type(error) is AgentError and self._retries:  # the agent itself takes it for a passing fault
            error = failure(self.name, words, 503)
        self._retries.append(error)
        self.emit(f"! {words}\n")
        if isinstance(error, RateLimited) and (not self._begun or (error.retry_after or 0) > LONGEST_WAIT):
            raise error
        # A refused login gets one retry, in which its token may be refreshed.
        if len(self._retries) >= (5 if self._begun and not isinstance(error, AgentDead) else 2):
            raise error

    def usage(self) -> Usage | None:
        """The sum over the models that it used, under the name of the one that did the most."""
        parts = [priced(each, self.price) for each in self.spent.values() if each.tokens]
        if not parts:
            return Usage(self.model) if self._begun else None
        return total(parts)

    def reply(self, outcome: Outcome) -> Reply:
        self.feed("\n", False)
        if self.text and not self.text.endswith("\n"):
            self.emit("\n")
        if self.error:
            raise self.error
        if self.done:  # even if it then hung or stumbled on its way out
            return Reply(self.text.strip(), self.usage() or Usage(self.model), tuple(self.denied))
        if self._retries:
            raise self._retries[-1]
        if outcome.timed_out:
            raise AgentTimeout(f"{self.name} was ended after {outcome.seconds:.0f} s; raise `timeout`.")
        words = f"{outcome.stderr.strip()[-1000:]}\n{outcome.hint}".strip()
        if self._begun or not outcome.code or outcome.code > 127:
            raise failure(self.name, words or f"it ended, with exit code {outcome.code}, before its reply")
        raise AgentDead(f"{self.name} did not start (exit {outcome.code}): {words or outcome.tail()}")

    def _advance(self) -> None:
        self._begun = True
        self._retries.clear()


def describe(tool: str, arguments: Event) -> str:
    """A tool call on one line."""
    telling = next((arguments[key] for key in _TELLING if key in arguments), json.dumps(arguments))
    return f"{tool} {' '.join(str(telling).split())}"[:400].strip()
