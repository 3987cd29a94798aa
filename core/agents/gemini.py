"""Gemini CLI."""

import json
import re
from collections.abc import Mapping

from jumar.core.agents.coding import CodingAgent, Launch, with_system
from jumar.core.agents.credentials import GOOGLE_CLOUD, Credentials
from jumar.core.agents.home import Home
from jumar.core.agents.protocol import Reply, Request, Usage
from jumar.core.agents.stream import Event, Stream
from jumar.core.workspace.processes import Outcome

_SETTINGS = ("../.env", ".env", "*.json", "*.md", "installation_id", "extensions", "policies", "skills")
HOME = Home("GEMINI_CLI_HOME", "", ".gemini", _SETTINGS, "oauth_creds.json")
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


class Events(Stream):
    words = ""  # of its final error
    status: int | None = None  # of that error too, but on standard error

    def event(self, event: Event) -> None:
        match event:
            case {"type": "message", "role": "assistant", "content": text}:
                self.say(text)
            case {"type": "tool_use", "tool_name": tool, "parameters": arguments}:
                self.call(tool, arguments)
            case {"type": "tool_result", "error": {"type": "policy_violation" | "tool_not_registered"}}:
                self.deny(event["tool_id"].partition("__")[0])
            case {"type": "result"}:
                for model, tokens in event.get("stats", {}).get("models", {}).items():
                    # Thinking is billed as output, and shows only in the total.
                    output = tokens["total_tokens"] - tokens["input_tokens"]
                    self.spent[model] = Usage(model, tokens["input_tokens"], output, tokens["cached"])
                self.done = event["status"] == "success"
                self.words = event.get("error", {}).get("message", "")

    def log(self, line: str) -> None:
        if re.match(r"Attempt \d+ failed", line):
            status = re.search(r"failed with (?:status )?(\d{3})", line)
            self.retrying(line, int(status[1]) if status else 429 if "Retrying after" in line else None)
        elif line.startswith("Error when talking to"):
            self.status = None
        elif status := re.match(r" +(?:status|code): (\d{3})\b", line):
            self.status = int(status[1])

    def reply(self, outcome: Outcome) -> Reply:
        if self.words and not outcome.timed_out:
            self.fail(self.words, self.status)
        return super().reply(outcome)


class Gemini(CodingAgent):
    program = "gemini"
    package = "@google/gemini-cli"
    sign_in = "gemini"
    keys = ("GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENAI_USE_VERTEXAI")
    homes = (HOME,)
    stream = Events

    def configured(self, env: Mapping[str, str]) -> bool:
        return any((HOME.path(env) / name).is_file() for name in ("gemini-credentials.json", ".env"))

    def credentials(self, env: Mapping[str, str]) -> list[Credentials]:
        chosen = str(HOME.json(env, "settings.json").get("security", ""))
        on_cloud = (
            "vertex-ai" in chosen or env.get("GOOGLE_GENAI_USE_VERTEXAI") or env.get("GOOGLE_GENAI_USE_GCA")
        )
        return [Credentials(("GEMINI_*", "GOOGLE_API_KEY")), *([GOOGLE_CLOUD] if on_cloud else [])]

    def launch(self, request: Request) -> Launch:
        tools = ["read_file", "read_many_files", "list_directory", "glob", "grep_search", "update_topic"]
        tools += ["replace", "write_file", "run_shell_command", "read_background_output"] * request.edits
        tools += ["google_web_search", "web_fetch"] * request.web
        # Only a .toml file is read as a policy, and naming one drops the operator's unless named too.
        script = 'cp "$JUMAR_POLICY" "$TMPDIR/jumar.toml"; JUMAR_POLICY=$TMPDIR/jumar.toml'
        arguments = ["--output-format", "stream-json", "--skip-trust", "--approval-mode", "default"]
        arguments += ["--policy", "JUMAR_POLICY", "--policy", str(HOME.path(request.env) / "policies")]
        env = {"GEMINI_SANDBOX": "false"} if request.folder.containment else {}
        files = {"JUMAR_POLICY": _POLICY.format(tools=json.dumps(tools))}
        return Launch(arguments, with_system(request), env | {"NO_BROWSER": "true"}, files, script)
