"""opencode."""

import json
import re
from collections.abc import Mapping

from jumar.core.agents.coding import CodingAgent, Invocation
from jumar.core.agents.credentials import AWS, AZURE, GOOGLE_CLOUD, Credentials, TokenFields
from jumar.core.agents.home import AgentHome, jsonc
from jumar.core.agents.protocol import AgentDead, AgentRequest, BadReply, Usage
from jumar.core.agents.stream import Event, Stream, describe

CONFIG = AgentHome("XDG_CONFIG_HOME", ".config", "opencode", ("*",))
CACHE = AgentHome("XDG_CACHE_HOME", ".cache", "opencode", ("*",))
STATE = AgentHome("XDG_STATE_HOME", ".local/state", "opencode", ("model.json",))
_TOKENS = TokenFields("*", "access", "refresh", "expires", "accountId")
DATA = AgentHome("XDG_DATA_HOME", ".local/share", "opencode", login="auth.json", tokens=_TOKENS)
_CLOUDS = {"amazon-bedrock": AWS, "google-vertex": GOOGLE_CLOUD, "azure": AZURE}
_KEYS = {"google": ["GEMINI_API_KEY", "GOOGLE_*_KEY"]}  # where a key is not named after its provider
_ASKING = re.compile(
    r'message=("stream error"|stream) .*?modelID=(\S+) .*?small=false(?:.*error\.error=(.*))?'
)


class OpencodeStream(Stream):
    def event(self, event: Event) -> None:
        match event:
            case {"type": "text", "part": {"text": text}}:
                self.say_whole(text)
            case {"type": "tool_use", "part": {"tool": "invalid", "state": {"input": asked}}}:
                if "unavailable tool" in asked["error"]:
                    self.deny(asked["tool"])
            case {"type": "tool_use", "part": {"tool": tool, "state": state}}:
                self.call(tool, state["input"])
                if re.search("rejected permission|rule which prevents", state.get("error", "")):
                    self.deny(describe(tool, state["input"]))
            case {"type": "step_finish", "part": {"tokens": tokens} as step}:
                cached, output = tokens["cache"]["read"], tokens["output"] + tokens["reasoning"]
                written = tokens["cache"]["write"]
                read = tokens["input"] + written + cached
                # It says 0 for a model whose price it does not know.
                self.spend(Usage(self.model, read, output, cached, step["cost"] or None, written), step["id"])
                self.done = step["reason"] != "tool-calls"
                self.error = BadReply.cut_off() if step["reason"] == "length" else None
            case {"type": "error", "error": error}:
                data = error.get("data", {})
                self.fail(f"{data.get('message', '')} ({error['name']})", data.get("statusCode"))

    def log(self, line: str) -> None:
        """Its events show neither the model nor a retry."""
        if asking := _ASKING.search(line):
            self.model = asking[2]
            if asking[3]:
                self.retrying(asking[3].strip('"').removeprefix("AI_APICallError: "))
        elif unknown := re.search(r"ProviderModelNotFoundError: ([^\"\\]*)", line):
            raise AgentDead(f"opencode cannot work until its model is mended: {unknown[1]}")
        elif "level=INFO" not in line:
            super().log(line)


class OpencodeAgent(CodingAgent):
    program = "opencode"
    package = "opencode-ai"
    sign_in = "opencode auth login"
    keys = ("_API_KEY", "OPENCODE_CONFIG", "OPENCODE_CONFIG_CONTENT")
    key_advice = "a provider's API key"
    homes = (CONFIG, DATA, STATE, CACHE)
    stream = OpencodeStream

    def configured(self, env: Mapping[str, str]) -> bool:
        return any(CONFIG.path(env).glob("opencode.json*"))

    def model_setting(self, env: Mapping[str, str]) -> object:
        """It reads PROVIDER/NAME."""
        return next((each["model"] for each in reversed(_configs(env)) if "model" in each), "")

    def payer(self, env: Mapping[str, str]) -> str:
        if not (provider := self.model(env).partition("/")[0]):
            return "the provider that it picks"
        if DATA.json(env, DATA.login).get(provider, {}).get("type") == "oauth":
            return f"your subscription with {provider}"
        return f"your key for {provider}, if it takes one,"

    def credentials(self, env: Mapping[str, str]) -> list[Credentials]:
        """Those of its model's provider. With no model named, it picks among the providers whose keys it finds."""
        configs, provider = _configs(env), self.model(env).partition("/")[0]
        names = ["OPENCODE_*"]
        for each in [provider] if provider else ["anthropic", "openai", "google", "openrouter"]:
            names += _KEYS.get(each, [f"{each.upper().replace('-', '_')}_API_KEY"])
        for table in (CACHE.json(env, "models.json"), *(each.get("provider", {}) for each in configs)):
            entry = table.get(provider, {})
            names += [*entry.get("env", ()), *re.findall(r"\{env:(\w+)\}", str(entry))]
        clouds = [cloud for name, cloud in _CLOUDS.items() if provider.startswith(name)]
        return [Credentials(tuple(names)), *clouds]

    def launch(self, request: AgentRequest) -> Invocation:
        tools = ["read", "glob", "grep", "list", "todowrite", "external_directory", "invalid"]
        tools += ["edit", "bash"] if request.edits else []
        tools += ["webfetch", "websearch"] if request.web else []
        role = {"mode": "primary", "permission": {"*": "deny"} | dict.fromkeys(tools, "allow")}
        try:
            config = json.loads(request.env.get("OPENCODE_CONFIG_CONTENT") or "{}")
            config.setdefault("agent", {})["jumar"] = role
            config.setdefault("instructions", []).append("{env:JUMAR_SYSTEM_FILE}")
        except (ValueError, AttributeError, TypeError):
            raise AgentDead("OPENCODE_CONFIG_CONTENT is not a plain JSON config; mend or unset it.") from None
        config |= {"snapshot": False, "share": "disabled", "autoupdate": False}
        env = {"OPENCODE_CONFIG_CONTENT": json.dumps(config)}
        env |= {"OPENCODE_ENABLE_EXA": "1"} if request.web else {}
        arguments = ["run", "--format", "json", "--agent", "jumar", "--title", "jumar"]
        arguments += ["--pure", "--print-logs", "--log-level", "INFO"]
        return Invocation(arguments, request.prompt, env, {"JUMAR_SYSTEM_FILE": request.system})


def _configs(env: Mapping[str, str]) -> list[Event]:
    """The operator's configs, of which a later one overrides an earlier."""
    files = ("config.json", "opencode.json", "opencode.jsonc", env.get("OPENCODE_CONFIG", ""))
    return [*(CONFIG.json(env, file) for file in files), jsonc(env.get("OPENCODE_CONFIG_CONTENT", ""))]
