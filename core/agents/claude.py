"""Claude Code."""

import os
import re
import time
from collections.abc import Mapping

from jumar.core.agents.coding import CodingAgent, Launch
from jumar.core.agents.credentials import AWS, AZURE, GOOGLE_CLOUD, Credentials, Tokens
from jumar.core.agents.home import Home
from jumar.core.agents.protocol import BadReply, Request, Usage
from jumar.core.agents.stream import Event, Stream, describe
from jumar.core.workspace.paths import read_text

_SETTINGS = ("../.claude.json", ".claude.json", "settings.json", "*.md", "hooks", "plugins", "rules")
_TOKENS = Tokens(
    "claudeAiOauth", "accessToken", "refreshToken", "expiresAt", more=("refreshTokenExpiresAt", "scopes")
)
HOME = Home(
    "CLAUDE_CONFIG_DIR",
    ".claude",
    "",
    _SETTINGS,
    ".credentials.json",
    _TOKENS,
    "CLAUDE_SECURESTORAGE_CONFIG_DIR",
)
_CLOUDS = {"BEDROCK": AWS, "MANTLE": AWS, "VERTEX": GOOGLE_CLOUD, "FOUNDRY": AZURE}
_OTHER_LOGIN = re.compile(
    r"CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)|ANTHROPIC_(API_KEY|AUTH_TOKEN)|apiKeyHelper|primaryApiKey"
)


class Events(Stream):
    resets_at: float | None = None

    def event(self, event: Event) -> None:
        match event:
            case {"type": "assistant", "message": message} if message["model"] != "<synthetic>":
                # A stand-in for the result's figures, which a call that is cut short never gets.
                self.spent[message["id"]] = _usage(message["model"], message["usage"], None)
                for block in message["content"]:
                    if block["type"] == "text":
                        self.say_whole(block["text"])
                    elif block["type"] == "tool_use":
                        self.call(block["name"], block["input"])
            case {"type": "user", "message": {"content": [*blocks]}}:
                for block in blocks:
                    _, found, rest = str(block.get("content")).partition("No such tool available: ")
                    if found and block.get("is_error"):
                        self.deny(rest.partition("<")[0].partition(".")[0])
            case {"subtype": "api_retry", "error_status": 429, "retry_delay_ms": delay}:
                self.retrying(f"API error 429, {event['error']}", 429, delay / 1000)
            case {"subtype": "api_retry"}:  # few, and then the result has the server's words
                self.emit(f"! API error {event['error_status']}, {event['error']}\n")
            case {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected", "resetsAt": at}}:
                self.resets_at = at
            case {"type": "result"}:
                self._result(event)

    def _result(self, event: Event) -> None:
        tokens = {name: each["outputTokens"] for name, each in event.get("modelUsage", {}).items()}
        model = max(tokens, key=tokens.__getitem__, default=self.model)
        self.spent = {model: _usage(model, event["usage"], event["total_cost_usd"] or None)}
        for denial in event.get("permission_denials", ()):
            self.deny(describe(denial["tool_name"], denial["tool_input"]))
        words = event.get("result") or " ".join(event.get("errors", [event["subtype"]]))
        if event.get("api_error") == "max_output_tokens":
            self.error = BadReply.cut_off()
        elif event["is_error"]:
            wait = max(0.0, self.resets_at - time.time()) if self.resets_at else None
            self.fail(words, event.get("api_error_status"), wait)
        self.done = True


def _usage(model: str, tokens: Event, cost: float | None) -> Usage:
    cached = tokens.get("cache_read_input_tokens") or 0
    fresh = tokens["input_tokens"] + (tokens.get("cache_creation_input_tokens") or 0)
    return Usage(model, fresh + cached, tokens["output_tokens"], cached, cost)


class Claude(CodingAgent):
    program = "claude"
    package = "@anthropic-ai/claude-code"
    sign_in = "claude auth login"
    keys = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
    homes = (HOME,)
    stream = Events

    def configured(self, env: Mapping[str, str]) -> bool:
        files = (HOME.path(env) / name for name in ("settings.json", ".claude.json", "../.claude.json"))
        texts = [*filter(env.get, env), *(read_text(os.path.normpath(file)) for file in files)]
        return any(map(_OTHER_LOGIN.search, texts))

    def credentials(self, env: Mapping[str, str]) -> list[Credentials]:
        own = HOME.json(env, "settings.json")
        chosen = {**env, **own.get("env", {})}
        on = [
            name
            for name in _CLOUDS
            if str(chosen.get(f"CLAUDE_CODE_USE_{name}", "")).lower() in ("1", "true", "yes", "on")
        ]
        helped = re.findall(r"\$\{?(\w+)", str(own.get("apiKeyHelper", "")))
        return [Credentials(("ANTHROPIC_*", "CLAUDE_CODE_*", *helped)), *(_CLOUDS[name] for name in on)]

    def launch(self, request: Request) -> Launch:
        tools = ["Read", "Glob", "Grep"]
        tools += ["Edit", "Write", "NotebookEdit", "Bash"] * request.edits
        tools += ["WebSearch", "WebFetch"] * request.web
        arguments = ["--print", "--output-format", "stream-json", "--verbose", "--no-session-persistence"]
        arguments += ["--tools", ",".join(tools), "--allowedTools", ",".join(tools), "--strict-mcp-config"]
        arguments += ["--permission-mode", "dontAsk", "--append-system-prompt-file", "JUMAR_SYSTEM_FILE"]
        if request.folder.containment:
            arguments += ["--settings", '{"sandbox": {"enabled": false}}']
        if request.budget_usd is not None and not self.spec.price:
            arguments += ["--max-budget-usd", f"{max(request.budget_usd, 0.01):.2f}"]
        env = {"CLAUDE_CODE_MAX_RETRIES": request.env.get("CLAUDE_CODE_MAX_RETRIES", "4")}
        env |= {"DISABLE_AUTOUPDATER": "1"}
        script = 'export CLAUDE_CODE_TMPDIR="$TMPDIR"'
        return Launch(arguments, request.prompt, env, {"JUMAR_SYSTEM_FILE": request.system}, script)
