"""Any program as an agent: the prompt on standard input, the reply on standard output."""

import re
import shlex
import subprocess
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from jumar.core.agents.failures import failure
from jumar.core.agents.prices import priced
from jumar.core.agents.protocol import Agent, AgentDead, AgentRequest, AgentTimeout, Reply, Temporary, Usage
from jumar.core.config.specs import AgentSpec
from jumar.core.workspace.processes import Command
from jumar.core.workspace.secrets import without_secrets

USAGE_MARK = "JUMAR_USAGE "
_PLAIN = re.compile(r"([\w./-]+)(?: +([\w./-]+\.(?:py|sh|js|rb)))?(?: |$)")
_WANTS_KEY = re.compile(
    r"key|token|auth|credential|secret|password|log(ged)?[ -]?in|\b40[13]\b", re.IGNORECASE
)
Tokens = Annotated[int, Meta(ge=0, lt=10**12)]


class Reported(Struct, frozen=True, forbid_unknown_fields=True):
    """What a command may say of its own spend, on a line of standard error."""

    model: str = ""
    input_tokens: Tokens = 0
    output_tokens: Tokens = 0
    cached_tokens: Tokens = 0
    cost_usd: Annotated[float, Meta(ge=0)] | None = None


class CommandAgent(Agent):
    def __init__(self, spec: AgentSpec) -> None:
        super().__init__(spec)
        self.text = f"{spec.command} {shlex.join(spec.args)}" if spec.args else spec.command or ""

    def missing(self, env: Mapping[str, str]) -> str | None:
        """Only a plain first word, and a script after it, can be looked for without running the line."""
        if not (found := _PLAIN.match(self.text)):
            return None
        folder, (program, script) = Path(env.get("PWD", ".")), found.groups("")
        lookup = ["sh", "-c", 'command -v "$0"', program]
        if subprocess.run(lookup, cwd=folder, env=env, capture_output=True, check=False).returncode:
            return f"The agent `{self.text}` cannot start: there is no program {program}."
        if script and not (folder / script).exists():
            return f"The agent `{self.text}` cannot start: there is no file {script}."
        return None

    def billing(self, env: Mapping[str, str]) -> str:
        return "Its cost is what it reports, and is otherwise unknown."

    def ask(self, request: AgentRequest) -> Reply:
        env = without_secrets(request.env, request.pass_env)
        command = Command.shell(
            self.text,
            env=env,
            stdin=request.prompt,
            timeout=request.timeout,
            files={"JUMAR_SYSTEM_FILE": request.system},
            read_only=not request.edits,
            readable=request.handout.readable,
            writable=request.handout.writable,
        )
        outcome = request.folder.run(command, lambda text, _: request.emit(text), request.stop)
        usage, name = self._usage(outcome.stderr), f"The agent `{self.text}`"
        if outcome.timed_out:
            raise AgentTimeout(f"{name} took more than {request.timeout:g} s; raise `timeout`.", usage)
        if outcome.code in (126, 127):
            raise AgentDead(f"{name} could not be started: {outcome.tail()}", usage)
        if not outcome.ok:
            error = failure(f"{name} (exit {outcome.code})", outcome.tail())
            advice = _withheld(request.env.keys() - env.keys(), f"{self.text} {outcome.tail()}")
            error.usage = usage
            if not isinstance(error, Temporary):
                error.args = (f"{error}{advice}",)
            raise error
        return Reply(outcome.stdout, usage)

    def _usage(self, stderr: str) -> Usage:
        lines = [line for line in stderr.splitlines() if line.startswith(USAGE_MARK)]
        try:
            said = msgspec.json.decode(lines[-1].removeprefix(USAGE_MARK) if lines else "{}", type=Reported)
        except msgspec.DecodeError as error:
            raise AgentDead(f"Mend the {USAGE_MARK}line that `{self.text}` prints: {error}.") from None
        model = said.model or self.spec.model or "command"
        usage = Usage(model, said.input_tokens, said.output_tokens, said.cached_tokens, said.cost_usd)
        return priced(usage, self.spec.price)


def _withheld(names: Collection[str], words: str) -> str:
    """Advice for a command that may have failed for want of one of these variables, going by its `words`."""
    named = sorted(set(re.findall(r"\w+", words)).intersection(names))
    if not named and _WANTS_KEY.search(words):
        named = sorted(names, key=lambda name: ("API_KEY" not in name, name))[:5]
    return f"\njumar withheld {', '.join(named)}: list what it needs under `pass_env`." if named else ""
