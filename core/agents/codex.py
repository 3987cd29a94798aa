"""Codex."""

import json
import re
import subprocess
import tomllib
from collections.abc import Mapping
from tempfile import TemporaryDirectory
from typing import Any

from msgspec.structs import replace

from jumar.core.agents.coding import CodingAgent, Invocation, with_system
from jumar.core.agents.credentials import AWS, Credentials, TokenFields
from jumar.core.agents.home import AgentHome
from jumar.core.agents.protocol import AgentRequest, BadReply, Reply, Usage
from jumar.core.agents.stream import Event, Stream
from jumar.core.workspace.processes import Outcome

_SETTINGS = ("*.toml", "*.md", ".env", "models_cache.json", "installation_id", "rules")
_TOKENS = TokenFields(
    "tokens", "access_token", "refresh_token", account="account_id", more=("id_token",), stamp="last_refresh"
)
HOME = AgentHome("CODEX_HOME", ".codex", settings=_SETTINGS, login="auth.json", tokens=_TOKENS)
# Its events name no model and count tokens only at the end. This log, which holds no prompt, has each request.
_TELEMETRY = "codex_otel.trace_safe"
_FIELD = re.compile(r'([\w.]+)=("(?:\\.|[^"\\])*"|\S+)')


class CodexStream(Stream):
    whole: Usage | None = None  # its sum over all requests

    def event(self, event: Event) -> None:
        match event:
            case {"type": "item.started", "item": {"type": "command_execution"} as item}:
                self.call("shell", item)
            case {"type": "item.completed", "item": item}:
                self._item(item)
            case {"type": "turn.completed", "usage": tokens}:
                counts = tokens["input_tokens"], tokens["output_tokens"], tokens["cached_input_tokens"]
                self.whole, self.done = Usage(self.model, *counts), True
            case {"type": "error", "message": words} if words.startswith("Reconnecting"):
                # Counted retries end by themselves, and the last over WebSockets leads on to HTTPS.
                self.retrying(words, _status(words), bounded=bool(re.match(r"\S+ \d+/\d+", words)))
            case {"type": "turn.failed", "error": {"message": words}} if "max_output_tokens" in words:
                self.error = BadReply.cut_off()
            case {"type": "turn.failed", "error": {"message": words}}:
                self.fail(words, _status(words))

    def _item(self, item: Event) -> None:
        match item:
            case {"type": "agent_message", "text": text}:
                self.say_whole(text)
            case {"type": "error", "message": words} if words.startswith("Falling back"):
                self.emit(f"! {words}\n")
                self.recovered()
            case {"status": "declined"}:
                self.deny(str(item.get("command", item["type"])))
            case {"type": "file_change", "changes": changes}:
                self.call("edit", {"path": " ".join(change["path"] for change in changes)})
            case {"type": "web_search" | "mcp_tool_call" as tool}:
                self.call(item.get("tool") or tool, item.get("arguments") or item)

    def log(self, line: str) -> None:
        if f" INFO {_TELEMETRY}: " in line:
            self._telemetry({name: value.strip('"') for name, value in _FIELD.findall(line)})
        elif refusal := re.search(r"tools::router: error=(unsupported .*call: .*|.*\brejected\b.*)", line):
            self.deny(refusal[1][:400])
        else:
            super().log(line)

    def _telemetry(self, fields: dict[str, str]) -> None:
        self.model = fields.get("model", self.model)
        kinds = ("input", "output", "cached", "cache_write")
        counts = (fields.get(f"{kind}_token_count", "") for kind in kinds)
        read, output, cached, written = (int(count) if count.isdecimal() else 0 for count in counts)
        if output:  # a request without any only warms up a connection
            self.spend(Usage(self.model, read, output, cached, None, written))
            self.recovered()

    def reply(self, outcome: Outcome) -> Reply:
        """Its two streams arrive in any order, so they are put together only at the end."""
        if self.whole:
            self.spend_rest(replace(self.whole, model=self.model), self.spent.values())
        return super().reply(outcome)


def _status(words: str) -> int | None:
    found = re.search(r"status:? (\d{3})\b", words)
    return int(found[1]) if found else None


class CodexAgent(CodingAgent):
    program = "codex"
    package = "@openai/codex"
    sign_in = "codex login"
    keys = ("CODEX_API_KEY",)
    homes = (HOME,)
    stream = CodexStream

    def model_setting(self, env: Mapping[str, str]) -> object:
        return _settings(env).get("model")

    def default_model(self, env: Mapping[str, str]) -> str:
        """The first in the list that Codex last fetched, or else in the one that it came with."""
        try:
            models = HOME.json(env, "models_cache.json").get("models") or _bundled_models(env)
            listed = [(each["priority"], each["slug"]) for each in models if each["visibility"] == "list"]
            return str(min(listed)[1])
        except (OSError, ValueError, LookupError, TypeError, subprocess.TimeoutExpired):  # another version's
            return ""

    def payer(self, env: Mapping[str, str]) -> str:
        settings, login = _settings(env), HOME.json(env, HOME.login)
        name = settings.get("model_provider", "openai")
        provider = settings.get("model_providers", {}).get(name, {})
        if key := provider.get("env_key"):
            return f"the key in {key}"
        if name != "openai" and not provider.get("requires_openai_auth"):
            return f"your account with the provider {name}, if any,"
        subscribed = login.get("tokens") and login.get("auth_mode") != "apikey"
        if env.get("CODEX_API_KEY"):
            return "the key in CODEX_API_KEY" + (", not your subscription," if subscribed else "")
        if subscribed:
            return "your ChatGPT subscription"
        return "the key that it is logged in with" if login.get("OPENAI_API_KEY") else super().payer(env)

    def configured(self, env: Mapping[str, str]) -> bool:
        return "model_provider" in _settings(env)

    def credentials(self, env: Mapping[str, str]) -> list[Credentials]:
        settings, arguments = _settings(env), " ".join(self.spec.args)
        names = ["CODEX_API_KEY", "CODEX_ACCESS_TOKEN", "CODEX_REFRESH_TOKEN_URL_OVERRIDE"]
        names += re.findall(r"env_key\W+(\w+)", arguments)
        for provider in settings.get("model_providers", {}).values():
            names += [provider.get("env_key", ""), *provider.get("env_http_headers", {}).values()]
        return [Credentials(tuple(names)), *([AWS] if "amazon-bedrock" in f"{settings} {arguments}" else [])]

    def launch(self, request: AgentRequest) -> Invocation:
        # Its own sandbox cannot start inside jumar's, which does the same job.
        own = "workspace-write" if request.edits else "read-only"
        arguments = ["exec", "--json", "--ephemeral", "--skip-git-repo-check"]
        arguments += ["--sandbox", "danger-full-access" if request.folder.containment else own]
        arguments += [word for folder in request.handout.writable for word in ("--add-dir", folder)]
        arguments += ["--config", 'approval_policy="never"']
        arguments += ["--config", f'web_search="{"live" if request.web else "disabled"}"']
        logged = f"{request.env.get('RUST_LOG') or 'error'},{_TELEMETRY}=info"
        return Invocation(arguments, with_system(request), {"RUST_LOG": logged})


def _settings(env: Mapping[str, str]) -> Event:
    try:
        return tomllib.loads((HOME.path(env) / "config.toml").read_text("utf-8"))
    except (OSError, ValueError):  # Codex says what is wrong with it
        return {}


def _bundled_models(env: Mapping[str, str]) -> Any:
    with TemporaryDirectory() as home:
        own = {"PATH": env.get("PATH", ""), "HOME": home, "CODEX_HOME": home}
        listing = ["codex", "debug", "models", "--bundled"]
        done = subprocess.run(listing, env=own, input=b"", capture_output=True, timeout=30, check=False)
    return json.loads(done.stdout)["models"]
