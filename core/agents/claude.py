"""Claude Code."""

import re
import time
from collections.abc import Mapping

from jumar.core.agents.coding import CodingAgent, Invocation
from jumar.core.agents.credentials import AWS, AZURE, GOOGLE_CLOUD, Credentials, TokenFields
from jumar.core.agents.home import AgentHome
from jumar.core.agents.prices import CHARACTERS_A_TOKEN
from jumar.core.agents.protocol import AgentRequest, BadReply, Usage
from jumar.core.agents.stream import RETRIES_AT_WORK, Event, Stream, describe

_SETTINGS = ("../.claude.json", ".claude.json", "settings.json", "*.md", "hooks", "plugins", "rules")
_TOKENS = TokenFields(
    "claudeAiOauth", "accessToken", "refreshToken", "expiresAt", more=("refreshTokenExpiresAt", "scopes")
)
HOME = AgentHome(
    "CLAUDE_CONFIG_DIR",
    ".claude",
    settings=_SETTINGS,
    private=("projects", "githubRepoPaths", "mcpServers"),
    login=".credentials.json",
    tokens=_TOKENS,
    login_variable="CLAUDE_SECURESTORAGE_CONFIG_DIR",
)
_CLOUDS = {"BEDROCK": AWS, "MANTLE": AWS, "VERTEX": GOOGLE_CLOUD, "FOUNDRY": AZURE}
# In an added folder it does not fall back on AGENTS.md by itself.
_SCRIPT = """\
export CLAUDE_CODE_TMPDIR="$TMPDIR"
JUMAR_TOP=./$(git rev-parse --show-cdup 2>/dev/null)
if [ -f AGENTS.md ] && [ ! -e CLAUDE.md ] && [ ! -e .claude/CLAUDE.md ]; then
    { cat AGENTS.md; echo; cat "$JUMAR_SYSTEM_FILE"; } >"$TMPDIR/system"; JUMAR_SYSTEM_FILE=$TMPDIR/system
fi"""
_STEP = 250  # output tokens between two estimates of a reply that is being written
_OTHER_LOGIN = re.compile(
    r"CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)|ANTHROPIC_(API_KEY|AUTH_TOKEN)|apiKeyHelper|primaryApiKey"
)


class ClaudeStream(Stream):
    resets_at: float | None = None
    message: Event  # that is being written
    characters = 0  # of it so far

    def event(self, event: Event) -> None:
        match event:
            case {"type": "stream_event", "event": part}:
                self._part(part)
            case {"type": "assistant", "message": message} if message["model"] != "<synthetic>":
                if message["id"] not in self.spent:  # it was not streamed
                    self.spend(_usage(message["model"], message["usage"]), message["id"])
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
            case {"subtype": "api_retry", "error_status": None}:
                self.retrying("Connection error; check the network, and ANTHROPIC_BASE_URL if it is set")
            case {"subtype": "api_retry", "error_status": status, "retry_delay_ms": delay}:
                # It soon gives up on a refusal, and then the result has the server's words.
                refused = status < 500 and status != 429
                self.retrying(f"API error {status}, {event['error']}", status, delay / 1000, bounded=refused)
            case {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected", "resetsAt": at}}:
                self.resets_at = at
            case {"type": "result"}:
                self._result(event)

    def _part(self, part: Event) -> None:
        """Count each request as it streams, since a call that is cut short never gets a result."""
        match part:
            case {"type": "message_start", "message": message}:
                self.message, self.characters = message, 0
                self.recovered()
            case {"type": "content_block_delta", "delta": delta}:
                self.characters += sum(
                    len(delta.get(key, "")) for key in ("text", "thinking", "partial_json")
                )
                if self.characters // CHARACTERS_A_TOKEN < self.message["usage"]["output_tokens"] + _STEP:
                    return
                self.message["usage"]["output_tokens"] = self.characters // CHARACTERS_A_TOKEN
            case {"type": "message_delta", "usage": tokens}:
                self.message["usage"] |= {key: count for key, count in tokens.items() if count}
            case _:
                return
        self.spend(_usage(self.message["model"], self.message["usage"]), self.message["id"])

    def _result(self, event: Event) -> None:
        # Its own sums also hold the requests that it makes on the side, as when it shortens its context.
        if models := event.get("modelUsage"):
            self.spent.clear()
            for model, each in models.items():
                cached, written = each["cacheReadInputTokens"], each["cacheCreationInputTokens"]
                read = each["inputTokens"] + cached + written
                self.spend(Usage(model, read, each["outputTokens"], cached, each["costUSD"] or None, written))
        for denial in event.get("permission_denials", ()):
            self.deny(describe(denial["tool_name"], denial["tool_input"]))
        words = event.get("result") or " ".join(event.get("errors", [event["subtype"]]))
        if event.get("api_error") == "max_output_tokens":
            self.error = BadReply.cut_off()
        elif event["is_error"]:
            wait = max(0.0, self.resets_at - time.time()) if self.resets_at else None
            self.fail(words, event.get("api_error_status"), wait)
        self.done = True


def _usage(model: str, tokens: Event) -> Usage:
    cached = tokens.get("cache_read_input_tokens") or 0
    written = tokens.get("cache_creation_input_tokens") or 0
    for_an_hour = (tokens.get("cache_creation") or {}).get("ephemeral_1h_input_tokens") or 0
    read = tokens["input_tokens"] + written + cached
    return Usage(model, read, tokens["output_tokens"], cached, None, written, for_an_hour)


class ClaudeAgent(CodingAgent):
    program = "claude"
    package = "@anthropic-ai/claude-code"
    sign_in = "claude auth login"
    keys = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
    homes = (HOME,)
    stream = ClaudeStream

    def configured(self, env: Mapping[str, str]) -> bool:
        known = HOME.mentions(env, "settings.json", ".claude.json", "../.claude.json")
        return bool(_OTHER_LOGIN.search(known))

    def model_setting(self, env: Mapping[str, str]) -> object:
        return _variables(env).get("ANTHROPIC_MODEL") or HOME.json(env, "settings.json").get("model")

    def payer(self, env: Mapping[str, str]) -> str:
        """The first in Claude Code's own order, where any key comes before a subscription."""
        variables = _variables(env)
        if clouds := _clouds(env):
            return f"your {clouds[0].title()} account"
        keys = [
            f"the key in {name}"
            for name in ("ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY")
            if variables.get(name)
        ]
        if HOME.json(env, "settings.json").get("apiKeyHelper"):
            keys.append("the key from apiKeyHelper")
        subscribed = variables.get("CLAUDE_CODE_OAUTH_TOKEN") or "claudeAiOauth" in HOME.json(env, HOME.login)
        if keys:
            return f"{keys[0]}, not your subscription," if subscribed else keys[0]
        return "your Claude subscription" if subscribed else super().payer(env)

    def credentials(self, env: Mapping[str, str]) -> list[Credentials]:
        helped = re.findall(r"\$\{?(\w+)", str(HOME.json(env, "settings.json").get("apiKeyHelper", "")))
        own = Credentials(("ANTHROPIC_*", "CLAUDE_CODE_*", *helped))
        return [own, *(_CLOUDS[name] for name in _clouds(env))]

    def launch(self, request: AgentRequest) -> Invocation:
        tools = ["Read", "Glob", "Grep"]
        tools += ["Edit", "Write", "NotebookEdit", "Bash"] if request.edits else []
        tools += ["WebSearch", "WebFetch"] if request.web else []
        arguments = ["--print", "--output-format", "stream-json", "--verbose", "--no-session-persistence"]
        arguments += ["--tools", ",".join(tools), "--allowedTools", ",".join(tools), "--strict-mcp-config"]
        arguments += ["--permission-mode", "dontAsk", "--append-system-prompt-file", "JUMAR_SYSTEM_FILE"]
        # The project's hooks and rules are for a person at a terminal. As an added folder, it keeps its CLAUDE.md.
        arguments += ["--setting-sources", "user", "--add-dir", ".", "JUMAR_TOP", *request.handout.folders]
        arguments += ["--include-partial-messages"]
        if request.folder.containment:
            arguments += ["--settings", '{"sandbox": {"enabled": false}}']
        if request.budget_usd is not None and not self.spec.price:
            arguments += ["--max-budget-usd", f"{max(request.budget_usd, 0.01):.2f}"]
        env = {"CLAUDE_CODE_MAX_RETRIES": request.env.get("CLAUDE_CODE_MAX_RETRIES", str(RETRIES_AT_WORK))}
        env |= {"DISABLE_AUTOUPDATER": "1", "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD": "1"}
        files = {"JUMAR_SYSTEM_FILE": request.system, "JUMAR_TOP": ""}
        return Invocation(arguments, request.prompt, env, files, _SCRIPT)


def _variables(env: Mapping[str, str]) -> Event:
    """The environment, with what the operator's settings lay over it."""
    return {**env, **HOME.json(env, "settings.json").get("env", {})}


def _clouds(env: Mapping[str, str]) -> list[str]:
    variables, on = _variables(env), ("1", "true", "yes", "on")
    return [name for name in _CLOUDS if str(variables.get(f"CLAUDE_CODE_USE_{name}")).lower() in on]
