"""What the adapters for coding agents share: starting the program, contained, and following its events."""

import sys
from collections.abc import Mapping
from shlex import quote
from shutil import which
from typing import ClassVar

from msgspec import Struct

from jumar.core.agents.credentials import Credentials
from jumar.core.agents.home import PRELUDE, Home
from jumar.core.agents.prices import billing
from jumar.core.agents.protocol import AgentDead, AgentError, Interrupted, Reply, Request
from jumar.core.agents.stream import Stream
from jumar.core.errors import Stopped
from jumar.core.formats.specs import AgentSpec
from jumar.core.workspace.processes import Command


class Launch(Struct, frozen=True):
    arguments: list[str]  # one that is a key of `files` stands for the path of that file
    stdin: str
    env: dict[str, str] = {}
    files: dict[str, str] = {}  # variable -> text
    script: str = ""  # shell lines to run first


class CodingAgent:
    contained = True

    program: ClassVar[str]
    package: ClassVar[str]  # on npm
    sign_in: ClassVar[str]  # the command that does so
    keys: ClassVar[tuple[str, ...]]  # endings of the variables that stand in for a login
    homes: ClassVar[tuple[Home, ...]]
    stream: ClassVar[type[Stream]]

    def __init__(self, spec: AgentSpec) -> None:
        self.spec = spec

    def launch(self, request: Request) -> Launch:
        raise NotImplementedError

    def model(self, env: Mapping[str, str]) -> str:
        """The name to charge to, until the events give a better one."""
        return self.spec.model or self.program

    def configured(self, env: Mapping[str, str]) -> bool:
        """Whether its settings name a way in other than a login file or a key."""
        return False

    def credentials(self, env: Mapping[str, str]) -> list[Credentials]:
        """What it needs for the providers that it is set up to use. It gets no other secret."""
        return [Credentials(self.keys)]

    def payer(self, env: Mapping[str, str]) -> str:
        """What pays for its calls: a key, a subscription or a cloud account."""
        return "its login"

    def billing(self, env: Mapping[str, str]) -> str:
        model = self.model(env)
        return billing("" if model == self.program else model, self.payer(env), self.spec.price)

    def missing(self, env: Mapping[str, str]) -> str | None:
        if absent := self._absent(env):
            return absent
        has_key = any(value and name.endswith(self.keys) for name, value in env.items())
        if has_key or any(home.logins(env) for home in self.homes) or self.configured(env):
            return None
        if sys.platform != "linux":
            return None  # the login may be in a keychain
        return f"{self.program} has no login that jumar can see; run `{self.sign_in}`, or set {self.keys[0]}."

    def ask(self, request: Request) -> Reply:
        if absent := self._absent(request.env):
            raise AgentDead(absent)
        stream = self.stream(self.program, self.model(request.env), self.spec.price, request.emit)
        stream.on_spent = request.spent
        try:
            return stream.reply(request.folder.run(self._command(request), stream.feed, request.stop))
        except AgentError as error:
            error.usage = stream.usage()
            raise
        except Stopped as stopped:
            raise Interrupted(stopped, stream.usage()) from None

    def _command(self, request: Request) -> Command:
        launch = self.launch(request)
        words = [f'"${word}"' if word in launch.files else quote(word) for word in launch.arguments]
        words += map(quote, [*(["--model", self.spec.model] if self.spec.model else []), *self.spec.args])
        homes = self.homes if request.folder.containment else ()
        script = PRELUDE + "".join(home.script(request.env) for home in homes)
        return Command.shell(
            f"{script}{launch.script}\n{self.program} {' '.join(words)}",
            env=request.env | launch.env,
            stdin=f" {launch.stdin}" if launch.stdin.startswith("/") else launch.stdin,  # not a slash command
            timeout=request.timeout,
            files=launch.files,
            read_only=not request.edits,
            writable=tuple(login for home in homes for login in home.logins(request.env)),
        )

    def _absent(self, env: Mapping[str, str]) -> str | None:
        if which(self.program, path=env.get("PATH")):
            return None
        return f"{self.program} is not on the PATH; install it with `npm install -g {self.package}`."


def with_system(request: Request) -> str:
    """The prompt for a program whose own system prompt can be replaced, but not added to."""
    if not request.system:
        return request.prompt
    return f"<instructions>\n{request.system}\n</instructions>\n\n{request.prompt}"
