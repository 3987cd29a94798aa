"""Following a coding agent's output: what it said, did and spent, and when to stop waiting for it."""

import json
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from jumar.core.agents.failures import failure
from jumar.core.agents.prices import priced, total
from jumar.core.agents.protocol import AgentDead, AgentError, AgentTimeout, RateLimited, Reply, Usage
from jumar.core.config.specs import Price
from jumar.core.workspace.processes import Outcome

Event = dict[str, Any]

# These limits are judgements.
LONGEST_WAIT = 90  # seconds that an agent may sit out by itself, rather than lose work that was paid for
# The retries in a row at which a call is ended, and jumar does the waiting. An agent changes model after three.
RETRIES, RETRIES_AT_WORK, RETRIES_REFUSED = 4, 7, 2  # a refused login gets one, to refresh its token
_TELLING = ("command", "pattern", "file_path", "filePath", "path", "url", "query", "prompt")


class Stream:
    """One call. An adapter fills in `event`, and `log` if its standard error matters."""

    def __init__(self, name: str, model: str, price: Price | None, emit: Callable[[str], None]) -> None:
        self.name, self.model, self.price, self.emit = name, model, price, emit
        self.on_spent: Callable[[Usage], None] = lambda _: None
        self.text = ""  # what it said after its last tool call
        self.spent: dict[str, Usage] = {}  # priced, by request
        self.denied: list[str] = []
        self.done = False
        self.error: AgentError | None = None
        self._begun = False
        self._retries: list[AgentError] = []  # since its last step forward
        self._stderr: deque[str] = deque(maxlen=40)
        self._partial = {False: "", True: ""}

    def event(self, event: Event) -> None:
        raise NotImplementedError

    def log(self, line: str) -> None:
        """A line of standard error. An adapter holds back those that cannot explain a failure."""
        self._stderr.append(line)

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

    def retrying(
        self, words: str, status: int | None = None, wait: float | None = None, *, bounded: bool = False
    ) -> None:
        """The agent is about to try again. Unless that is `bounded`, it would go on for minutes, or for ever."""
        error = failure(self.name, words, status, wait)
        if type(error) is AgentError and self._retries:  # the agent itself takes it for a passing fault
            error = failure(self.name, words, 503)
        self._retries.append(error)
        self.emit(f"! {words}\n")
        if isinstance(error, RateLimited) and (not self._begun or (error.retry_after or 0) > LONGEST_WAIT):
            raise error
        allowed = RETRIES_AT_WORK if self._begun else RETRIES
        if isinstance(error, AgentDead):
            allowed = RETRIES_REFUSED
        if not bounded and len(self._retries) >= allowed:
            raise error

    def recovered(self) -> None:
        """What made it retry is over."""
        self._retries.clear()

    def spend(self, usage: Usage, request: str = "") -> None:
        """Count one request to a model, in place of what was known of the one with this id."""
        self.spent[request or f"#{len(self.spent)}"] = priced(usage, self.price)
        self.on_spent(self.usage() or usage)

    def spend_rest(self, whole: Usage, counted: Iterable[Usage]) -> None:
        """Count what the agent's final sum holds beyond the requests that were seen, as one more request."""
        seen = total([Usage(whole.model), *counted])
        rest = Usage(
            whole.model,
            max(whole.input_tokens - seen.input_tokens, 0),
            max(whole.output_tokens - seen.output_tokens, 0),
            max(whole.cached_tokens - seen.cached_tokens, 0),
        )
        if rest.tokens:
            self.spend(rest)

    def usage(self) -> Usage | None:
        if requests := [each for each in self.spent.values() if each.tokens]:
            return total(requests)
        return Usage(self.model) if self._begun else None

    def reply(self, outcome: Outcome) -> Reply:
        self.feed("\n", False)
        self.feed("\n", True)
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
        logged = "\n".join(self._stderr).strip()
        words = f"{logged[-1000:]}\n{outcome.hint}".strip()
        error = failure(self.name, words or f"it ended, with exit code {outcome.code}, before its reply")
        if type(error) is not AgentError or self._begun or not outcome.code or outcome.code > 127:
            raise error
        raise AgentDead(f"{self.name} did not start (exit {outcome.code}): {words or outcome.tail()}")

    def _advance(self) -> None:
        self._begun = True
        self.recovered()


def describe(tool: str, arguments: Event) -> str:
    """A tool call on one line."""
    telling = next((arguments[key] for key in _TELLING if key in arguments), json.dumps(arguments))
    return f"{tool} {' '.join(str(telling).split())}"[:400].strip()
