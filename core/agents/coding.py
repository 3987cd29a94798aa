"""What the adapters for coding agents share: starting the program, contained, and following its events."""

import os
import re
import sys
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from shlex import quote
from shutil import which
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.agents.credentials import Credentials, Json, login_secrets
from jumar.core.agents.home import AgentHome, read_json
from jumar.core.agents.login import Login
from jumar.core.agents.login_sync import LoginUse
from jumar.core.agents.prices import billing
from jumar.core.agents.protocol import Agent, AgentDead, AgentRequest, Reply, charging
from jumar.core.agents.stream import Stream
from jumar.core.config.specs import AgentSpec
from jumar.core.workspace.paths import remove
from jumar.core.workspace.processes import Command
from jumar.core.workspace.secrets import without_secrets


class Invocation(Struct, frozen=True):
    arguments: list[str]  # one that is a key of `files` stands for the path of that file
    stdin: str
    env: dict[str, str] = {}
    files: dict[str, str] = {}  # variable -> text
    script: str = ""  # shell lines to run first


class CodingAgent(Agent):
    program: ClassVar[str]
    package: ClassVar[str]  # on npm
    sign_in: ClassVar[str]  # the command that does so
    keys: ClassVar[tuple[str, ...]]  # endings of the variables that stand in for a login
    key_advice: ClassVar[str] = ""  # what to set, if not the first of them
    homes: ClassVar[tuple[AgentHome, ...]]
    stream: ClassVar[type[Stream]]

    def __init__(self, spec: AgentSpec) -> None:
        super().__init__(spec)
        self._unused: list[list[Json]] = []

    def launch(self, request: AgentRequest) -> Invocation:
        raise NotImplementedError

    def model(self, env: Mapping[str, str]) -> str:
        """The model that the operator has named, here or in the agent's settings. It may be empty."""
        flags = re.findall(r"(?:^| )(?:--model[ =]|-m )(\S+)", " ".join(self.spec.args))
        return str(flags[-1] if flags else self.spec.model or self.model_setting(env) or "")

    def model_setting(self, env: Mapping[str, str]) -> object:
        """What its own settings give as the model, if anything."""
        raise NotImplementedError

    def default_model(self, env: Mapping[str, str]) -> str:
        """The model that it uses where none is named, if that can be known without a call."""
        return ""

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
        return billing(self.model(env) or self.default_model(env), self.payer(env), self.spec.price)

    def missing(self, env: Mapping[str, str]) -> str | None:
        return self._absent(env) or self.missing_login(env)

    def missing_login(self, env: Mapping[str, str]) -> str | None:
        has_key = any(value and name.endswith(self.keys) for name, value in env.items())
        if has_key or any(home.logins(env) for home in self.homes) or self.configured(env):
            return None
        if sys.platform != "linux":
            return None  # the login may be in a keychain
        key = self.key_advice or self.keys[0]
        return f"{self.program} has no login that jumar can see; run `{self.sign_in}`, or set {key}."

    def ask(self, request: AgentRequest) -> Reply:
        if absent := self._absent(request.env):
            raise AgentDead(absent)
        model = self.model(request.env) or self.program  # until the events give a better name
        stream = self.stream(self.program, model, self.spec.price, request.emit)
        stream.on_spent = request.spent
        remove(root := f"{request.folder.slot}/home")
        try:
            with charging(stream.usage):
                return self._call(request, stream, Path(root))
        finally:
            remove(root)

    def _call(self, request: AgentRequest, stream: Stream, root: Path) -> Reply:
        """`root` is the folder for this call's homes."""
        provider = stream.model.partition("/")[0] if "/" in stream.model else ""
        store = request.folder.project.home
        logins = (home.rotating(request.env, store, root, provider) for home in self.homes)
        login = next(filter(None, logins), None)
        use = LoginUse(login, self._unused) if login else None
        files = [file for home in self.homes for file in home.logins(request.env)]
        files += [login.copy] if login else []

        def feed(text: str, is_stderr: bool) -> None:
            request.hide(secret for file in files for secret in login_secrets(read_json(file)))
            stream.feed(text, is_stderr)
            if use and stream.usage():
                use.answered()

        command = self._command(request, root, login)
        with use.during_call(request.stop) if use else nullcontext():
            command = replace(command, busy=use.busy if use else "")
            return stream.reply(request.folder.run(command, feed, request.stop))

    def _command(self, request: AgentRequest, root: Path, login: Login | None) -> Command:
        launch = self.launch(request)
        try:
            credentials = self.credentials(request.env)
        except (AttributeError, TypeError):
            raise AgentDead(
                f"A provider's entry in the settings of {self.program} has the wrong type; "
                f"run `{self.program}` to see which."
            ) from None
        words = [f'"${word}"' if word in launch.files else quote(word) for word in launch.arguments]
        words += map(quote, [*(["--model", self.spec.model] if self.spec.model else []), *self.spec.args])
        keep = [*request.pass_env, *(name for each in credentials for name in each.variables)]
        env = without_secrets(request.env, keep) | launch.env
        readable = [path for each in credentials for path in each.found(request.env)]
        writable = []
        if request.folder.containment:
            readable += self._installation(request.env)
            writable = [root, login.shared] if login else [root]
            for home in self.homes:
                readable += home.populate(root, request.env, keep)
                env |= home.log_in(root, request.env, login if home.tokens else None)
        return Command.shell(
            f"{launch.script}\n{self.program} {' '.join(words)}",
            env=env,
            stdin=f" {launch.stdin}" if launch.stdin.startswith("/") else launch.stdin,  # not a slash command
            timeout=request.timeout,
            files=launch.files,
            read_only=not request.edits,
            readable=(*filter(os.path.exists, readable), *request.handout.readable),
            writable=(*map(str, writable), *request.handout.writable),
        )

    def _installation(self, env: Mapping[str, str]) -> list[str]:
        """The program's files, which may lie in the operator's home folder."""
        program = os.path.realpath(which(self.program, path=env.get("PATH")) or self.program)
        prefix, packages, _ = program.partition("/node_modules/")
        return [prefix + packages.rstrip("/")]

    def _absent(self, env: Mapping[str, str]) -> str | None:
        if which(self.program, path=env.get("PATH")):
            return None
        return f"{self.program} is not on the PATH; install it with `npm install -g {self.package}`."


def with_system(request: AgentRequest) -> str:
    """The prompt for a program whose own system prompt can be replaced, but not added to."""
    if not request.system:
        return request.prompt
    return f"<instructions>\n{request.system}\n</instructions>\n\n{request.prompt}"
