"""Points a real coding agent, with a home of its own and a dummy login, at a mock server."""

import json
import os
import shutil
from pathlib import Path

from tests.workspace.support import write

KEY = "dummy-key-for-the-mock"
LOGINS = {
    "claude": ".claude/.credentials.json",
    "codex": ".codex/auth.json",
    "gemini": ".gemini/oauth_creds.json",
    "opencode": ".local/share/opencode/auth.json",
}
SETTINGS = {
    "claude": ".claude/settings.json",
    "codex": ".codex/config.toml",
    "gemini": ".gemini/settings.json",
    "opencode": ".config/opencode/opencode.json",
}
CODEX = """\
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features = {{ plugins = false, apps = false }}
model_providers.mock = {{ name = "mock", base_url = "{url}/v1", requires_openai_auth = true }}
"""


def environment(name, home, url):
    """The whole environment. The key is in a login file, but for Gemini, whose login only Google takes."""
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1"},
        "models": {"gpt-5": {}},
    }
    token = {"accessToken": KEY, "expiresAt": 4 * 10**12, "scopes": ["user:inference"]}
    settings, login, env = {
        "claude": (
            {"env": {"ANTHROPIC_BASE_URL": url}},
            {"claudeAiOauth": token},
            {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "ANTHROPIC_BASE_URL": url},
        ),
        "codex": (CODEX.format(url=url), {"auth_mode": "apikey", "OPENAI_API_KEY": KEY}, {}),
        "gemini": (
            {
                "security": {"auth": {"selectedType": "gemini-api-key"}},
                "privacy": {"usageStatisticsEnabled": False},
                "general": {"enableAutoUpdate": False},
            },
            {},
            {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": url},
        ),
        "opencode": (
            {"enabled_providers": ["mock"], "provider": {"mock": provider}},
            {"mock": {"type": "api", "key": KEY}},
            {"OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"},
        ),
    }[name]
    settings = settings if isinstance(settings, str) else json.dumps(settings)
    write(home, {SETTINGS[name]: settings, LOGINS[name]: json.dumps(login)})
    (home / LOGINS[name]).chmod(0o600)
    (home / SETTINGS[name]).with_name("plugins").mkdir(exist_ok=True)
    folders = [Path(os.environ["JUMAR_TEST_AGENTS"]).absolute(), Path(shutil.which("node")).parent]
    return env | {"HOME": str(home), "PATH": ":".join([*map(str, folders), "/usr/bin", "/bin"])}
