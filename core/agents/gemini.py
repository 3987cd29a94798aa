"""Gemini CLI."""

import json
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

from jumar.core.agents.coding import CodingAgent, Invocation, with_system
from jumar.core.agents.credentials import GOOGLE_CLOUD, Credentials
from jumar.core.agents.home import AgentHome
from jumar.core.agents.protocol import AgentRequest, BadReply, Reply, Usage
from jumar.core.agents.stream import Event, Stream
from jumar.core.workspace.processes import Outcome

_SETTINGS = ("../.env", ".env", "*.json", "*.md", "installation_id", "extensions", "policies", "skills")
_PRIVATE = ("projects.json", "mcp-oauth-tokens.json", "a2a-oauth-tokens.json")
HOME = AgentHome("GEMINI_CLI_HOME", "", ".gemini", _SETTINGS, "oauth_creds.json", private=_PRIVATE)
_TELEMETRY = {
    "GEMINI_TELEMETRY_ENABLED": "true",
    "GEMINI_TELEMETRY_TARGET": "local",
    "GEMINI_TELEMETRY_LOG_PROMPTS": "false",
    "OTEL_BLRP_SCHEDULE_DELAY": "100",  # milliseconds for which a record may be held back
}
# Only a .toml file is read as a policy, and naming one drops the operator's unless named too.
# Only its telemetry shows single requests and how they ended. That file is followed, for a line on each.
_SCRIPT = r"""
cp "$JUMAR_POLICY" "$TMPDIR/jumar.toml"; JUMAR_POLICY=$TMPDIR/jumar.toml
responses() {
    awk '/^    "event.name": "gemini_cli.api_response"/ { on = 1; fields = "" }
        on && /^  }/ { print "JUMAR_RESPONSE {" fields "}"; on = 0 }
        on { fields = fields $0 }'
}
gemini() {
    log=$TMPDIR/telemetry; : >"$log"
    { until [ -e "$log.end" ]; do responses; sleep 0.2; done; responses; } <"$log" >&2 &
    GEMINI_TELEMETRY_OUTFILE=$log command gemini "$@"
    code=$?; : >"$log.end"; wait $!; return $code
}"""
_POLICY = """\
[[rule]]
toolName = {tools}
decision = "allow"
priority = 2
allowRedirection = true
allowCommandSubstitution = true

[[rule]]
toolName = "*"
decision = "deny"
priority = 1
"""


class GeminiStream(Stream):
    words = ""  # of its final error
    status: int | None = None  # of that error too, but on standard error
    sums: Sequence[Usage] = ()  # over all requests, by model
    cut_off = False  # whether its latest reply ended at the token limit

    def event(self, event: Event) -> None:
        match event:
            case {"type": "message", "role": "assistant", "content": text}:
                self.say(text)
            case {"type": "tool_use", "tool_name": tool, "parameters": arguments}:
                self.call(tool, arguments)
            case {"type": "tool_result", "error": {"type": "policy_violation" | "tool_not_registered"}}:
                self.deny(event["tool_id"].partition("__")[0])
            case {"type": "result"}:
                self.sums = [
                    _usage(model, tokens["input_tokens"], tokens["total_tokens"], tokens["cached"])
                    for model, tokens in event.get("stats", {}).get("models", {}).items()
                ]
                self.done = event["status"] == "success"
                self.words = event.get("error", {}).get("message", "")

    def log(self, line: str) -> None:
        if line.startswith("JUMAR_RESPONSE "):
            with suppress(ValueError, LookupError, TypeError):  # `spend_rest` makes up for one that is lost
                self._response(json.loads(line.partition(" ")[2]))
            return
        super().log(line)
        if re.match(r"Attempt \d+ failed", line):
            status = re.search(r"failed with (?:status )?(\d{3})", line)
            self.retrying(line, int(status[1]) if status else 429 if "Retrying after" in line else None)
        elif line.startswith("Error when talking to"):
            self.status = None
        elif status := re.match(r" +(?:status|code): (\d{3})\b", line):
            self.status = int(status[1])

    def _response(self, fields: Event) -> None:
        counts = (fields[f"{kind}_token_count"] for kind in ("input", "total", "cached_content"))
        self.spend(_usage(fields["model"], *counts))
        if fields.get("role", "main") == "main":
            self.cut_off = "length" in fields["finish_reasons"]

    def reply(self, outcome: Outcome) -> Reply:
        for whole in self.sums:
            self.spend_rest(whole, [each for each in self.spent.values() if each.model == whole.model])
        if self.done and self.cut_off:
            self.error = BadReply.cut_off()
        if outcome.ok and not self.usage():  # so it ends on a prompt that it found too large to send
            self.fail("It sent no request, as the prompt exceeds the model's context.")
        if self.words and not outcome.timed_out:
            self.fail(self.words, self.status)
        return super().reply(outcome)


def _usage(model: str, read: int, total: int, cached: int) -> Usage:
    """Thinking is billed as output, and shows only in the total."""
    return Usage(model, read, total - read, cached)


class GeminiAgent(CodingAgent):
    program = "gemini"
    package = "@google/gemini-cli"
    sign_in = "gemini"
    keys = ("GEMINI_API_KEY",)
    homes = (HOME,)
    stream = GeminiStream

    def missing_login(self, env: Mapping[str, str]) -> str | None:
        known = HOME.mentions(env, ".env", "../.env")
        way = _auth_type(env)
        if way == "oauth-personal" and "GOOGLE_CLOUD_PROJECT" not in known:
            return (
                "Gemini CLI no longer serves personal Google accounts: set GEMINI_API_KEY and choose it with "
                "`/auth` in `gemini`, or set GOOGLE_CLOUD_PROJECT for an organization's licence."
            )
        stored = (HOME.path(env) / "gemini-credentials.json").is_file() or sys.platform != "linux"
        has_key = re.search("GEMINI_API_KEY|GOOGLE_GENAI_USE_", known)
        if stored or has_key or way not in ("", "gemini-api-key"):
            return None
        return (
            "gemini has no login that jumar can see; set GEMINI_API_KEY. "
            "It reads GOOGLE_API_KEY only with GOOGLE_GENAI_USE_VERTEXAI=true."
        )

    def model_setting(self, env: Mapping[str, str]) -> object:
        chosen = HOME.json(env, "settings.json").get("model")
        return env.get("GEMINI_MODEL") or (chosen.get("name") if isinstance(chosen, dict) else chosen)

    def payer(self, env: Mapping[str, str]) -> str:
        payers = {"oauth-personal": "your Gemini Code Assist licence", "gateway": "your gateway's account"}
        payers |= dict.fromkeys(("", "gemini-api-key"), "your Gemini API key")
        return payers.get(_auth_type(env), "your Google Cloud account")

    def credentials(self, env: Mapping[str, str]) -> list[Credentials]:
        chosen = str(HOME.json(env, "settings.json").get("security", ""))
        on_cloud = (
            "vertex-ai" in chosen or env.get("GOOGLE_GENAI_USE_VERTEXAI") or env.get("GOOGLE_GENAI_USE_GCA")
        )
        return [Credentials(("GEMINI_*", "GOOGLE_API_KEY")), *([GOOGLE_CLOUD] if on_cloud else [])]

    def launch(self, request: AgentRequest) -> Invocation:
        tools = ["read_file", "read_many_files", "list_directory", "glob", "grep_search", "update_topic"]
        if request.edits:
            tools += ["replace", "write_file", "run_shell_command", "read_background_output"]
        tools += ["google_web_search", "web_fetch"] if request.web else []
        arguments = ["--output-format", "stream-json", "--skip-trust", "--approval-mode", "default"]
        arguments += ["--policy", "JUMAR_POLICY", "--policy", str(HOME.path(request.env) / "policies")]
        for folder in request.handout.folders:
            arguments += ["--include-directories", folder]
        env = _TELEMETRY | {"NO_BROWSER": "true"}
        env |= {"GEMINI_SANDBOX": "false"} if request.folder.containment else {}
        files = {"JUMAR_POLICY": _POLICY.format(tools=json.dumps(tools))}
        return Invocation(arguments, with_system(request), env, files, _SCRIPT)


def _auth_type(env: Mapping[str, str]) -> str:
    """How Gemini CLI will authenticate, in its own word: its settings come before the environment."""
    match HOME.json(env, "settings.json"):
        case {"security": {"auth": {"selectedType": str(way)}}}:
            return way
    if env.get("GOOGLE_GENAI_USE_GCA") == "true":
        return "oauth-personal"
    if env.get("GOOGLE_GENAI_USE_VERTEXAI") == "true":
        return "vertex-ai"
    return "gateway" if env.get("GOOGLE_GEMINI_BASE_URL") else ""
