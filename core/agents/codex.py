"""Codex."""

import re
import tomllib
from collections.abc import Mapping

from jumar.core.agents.coding import CodingAgent, Launch, with_system
from jumar.core.agents.credentials import AWS, Credentials, Tokens
from jumar.core.agents.home import Home
from jumar.core.agents.protocol import BadReply, Request, Usage
from jumar.core.agents.stream import Event, Stream

_SETTINGS = ("*.toml", "*.md", ".env", "models_cache.json", "installation_id", "rules")
_TOKENS = Tokens(
    "tokens", "access_token", "refresh_token", account="account_id", more=("id_token",), stamp="last_refresh"
)
HOME = Home("CODEX_HOME", ".codex", settings=_SETTINGS, login="auth.json", tokens=_TOKENS)


class Events(Stream):
    def event(self, event: Event) -> None:
        match event:
            case {"type": "item.started", "item": {"type": "command_execution"} as item}:
                self.call("shell", item)
            case {"type": "item.completed", "item": item}:
                self._item(item)
            case {"type": "turn.completed", "usage": tokens}:
                counts = tokens["input_tokens"], tokens["output_tokens"], tokens["cached_input_tokens"]
                self.spent[self.model], self.done = Usage(self.model, *counts), True
            case {"type": "error", "message": words} if words.startswith("Reconnecting"):
                self.retrying(words, _status(words))
            case {"type": "turn.failed", "error": {"message": words}} if "max_output_tokens" in words:
                self.error = BadReply.cut_off()
            case {"type": "turn.failed", "error": {"message": words}}:
                self.fail(words, _status(words))

    def _item(self, item: Event) -> None:
        match item:
            case {"type": "agent_message", "text": text}:
                self.say_whole(text)
            case {"status": "declined"}:
                self.deny(str(item.get("command", item["type"])))
            case {"type": "file_change", "changes": changes}:
                self.call("edit", {"path": " ".join(change["path"] for change in changes)})
            case {"type": "web_search" | "mcp_tool_call" as tool}:
                self.call(item.get("tool") or tool, item.get("arguments") or item)

    def log(self, line: str) -> None:
        if refusal := re.search(r"tools::router: error=(unsupported .*call: .*|.*\brejected\b.*)", line):
            self.deny(refusal[1][:400])


def _status(words: str) -> int | None:
    found = re.search(r"status:? (\d{3})\b", words)
    return int(found[1]) if found else None


class Codex(CodingAgent):
    program = "codex"
    package = "@openai/codex"
    sign_in = "codex login"
    keys = ("CODEX_API_KEY",)
    homes = (HOME,)
    stream = Events

    def model(self, env: Mapping[str, str]) -> str:
        return self.spec.model or str(_settings(env).get("model", self.program))  # its events name none

    def configured(self, env: Mapping[str, str]) -> bool:
        return "model_provider" in _settings(env)

    def credentials(self, env: Mapping[str, str]) -> list[Credentials]:
        settings, arguments = _settings(env), " ".join(self.spec.args)
        names = ["CODEX_API_KEY", "CODEX_ACCESS_TOKEN", "CODEX_REFRESH_TOKEN_URL_OVERRIDE"]
        names += re.findall(r"env_key\W+(\w+)", arguments)
        for provider in settings.get("model_providers", {}).values():
            names += [provider.get("env_key", ""), *provider.get("env_http_headers", {}).values()]
        return [Credentials(tuple(names)), *([AWS] if "amazon-bedrock" in f"{settings} {arguments}" else [])]

    def launch(self, request: Request) -> Launch:
        # Its own sandbox cannot start inside jumar's, which does the same job.
        own = "workspace-write" if request.edits else "read-only"
        arguments = ["exec", "--json", "--ephemeral", "--skip-git-repo-check"]
        arguments += ["--sandbox", "danger-full-access" if request.folder.containment else own]
        arguments += ["--config", 'approval_policy="never"']
        arguments += ["--config", f'web_search="{"live" if request.web else "disabled"}"']
        return Launch(arguments, with_system(request))


def _settings(env: Mapping[str, str]) -> Event:
    try:
        return tomllib.loads((HOME.path(env) / "config.toml").read_text("utf-8"))
    except (OSError, ValueError):  # Codex says what is wrong with it
        return {}
