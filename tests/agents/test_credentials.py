"""Which of the operator's secrets and files each agent gets. All of them are dummies."""

import json

import pytest

from jumar.core.agents.home import jsonc
from jumar.core.agents.protocol import AgentDead, AgentError
from tests.agents.support import open_desk
from tests.agents.test_coding import install
from tests.workspace.support import write

SECRETS = [
    "ANTHROPIC_API_KEY",
    "CODEX_API_KEY",
    "OPENAI_API_KEY",
    "GEMINI_API_KEY",
    "GROQ_API_KEY",
    "GITHUB_TOKEN",
    "MY_KEY",
    "AWS_SECRET_ACCESS_KEY",
    "GOOGLE_APPLICATION_CREDENTIALS",
    "PASSED_TOKEN",
]
MINE = '{"provider": {"mine": {"options": {"apiKey": "{env:MY_KEY}"}}}, // no model\n "mcp": "{env:GITHUB_TOKEN}"}'


def look(desk, agent, script):
    """What a script prints in the place of the agent."""
    install(desk, agent["use"], f"exec > seen 2>/dev/null\n{script}\nexit 1")
    with pytest.raises(AgentError):
        desk.ask(agent, pass_env=["PASSED_*"])
    return desk.read("seen")


@pytest.mark.parametrize(
    ("agent", "files", "own"),
    [
        ("claude", {}, "ANTHROPIC_API_KEY"),
        (
            "claude",
            {".claude/settings.json": '{"env": {"CLAUDE_CODE_USE_BEDROCK": "1"}}'},
            "ANTHROPIC_API_KEY AWS_SECRET_ACCESS_KEY",
        ),
        ("claude", {".claude/settings.json": '{"apiKeyHelper": "echo $MY_KEY"}'}, "ANTHROPIC_API_KEY MY_KEY"),
        ("codex", {}, "CODEX_API_KEY"),
        ("codex", {".codex/config.toml": 'model_providers.mine.env_key = "MY_KEY"'}, "CODEX_API_KEY MY_KEY"),
        ("gemini", {}, "GEMINI_API_KEY"),
        (
            "gemini",
            {".gemini/settings.json": '{"security": {"auth": {"selectedType": "vertex-ai"}}}'},
            "GEMINI_API_KEY GOOGLE_APPLICATION_CREDENTIALS",
        ),
        ("opencode groq/llama", {}, "GROQ_API_KEY"),
        ("opencode mine/model", {".config/opencode/opencode.jsonc": MINE}, "MY_KEY"),
    ],
)
def test_an_agent_gets_its_providers_keys_and_pass_env(desk, agent, files, own):
    write(desk.home, files)
    desk.env |= dict.fromkeys(SECRETS, "dummy-secret") | {"EDITOR": "vi"}
    seen = look(desk, dict(zip(("use", "model"), agent.split(), strict=False)), "env")
    assert {name for name in SECRETS if f"{name}=" in seen} == {*own.split(), "PASSED_TOKEN"}
    assert "EDITOR=vi" in seen


def test_settings_of_the_wrong_type_get_a_plain_error(desk):
    write(desk.home, {".codex/config.toml": "model_providers = 1"})
    install(desk, "codex", "")
    with pytest.raises(AgentDead, match="settings of codex"):
        desk.ask({"use": "codex"})


def test_a_dotenv_file_brings_no_other_secrets(backend, tmp_path):
    with open_desk(tmp_path, backend) as desk:
        write(desk.home, {".env": 'GEMINI_API_KEY=mine\nexport DB_PASSWORD="two\nlines"\nLANG=C\n'})
        seen = look(desk, {"use": "gemini"}, 'cat "$GEMINI_CLI_HOME/.gemini/.env"')
    assert seen.split() == ["GEMINI_API_KEY=mine", "LANG=C"]


def test_an_agent_reads_its_settings_but_no_history_and_no_other_login(backend, tmp_path):
    settings = {"apiKeyHelper": "sh ~/.claude/key.sh", "permissions": {"deny": ["Read(~/.ssh/id_rsa)"]}}
    closed = (".ssh/id_rsa", ".codex/auth.json", ".claude/history.jsonl", ".claude/projects/other/chat.jsonl")
    files = dict.fromkeys(closed, "closed") | {
        ".claude/settings.json": json.dumps(settings),
        ".claude/key.sh": "helper",
        ".claude/rules/style.md": "rule",
        ".claude.json": '{"theme": "dark", "projects": {"/other": "closed"}}',
    }
    script = f"""cd "$CLAUDE_CONFIG_DIR"; cat .claude.json rules/style.md history.jsonl
        cd "$HOME"; cat .claude.json .claude/key.sh {" ".join(closed)}"""
    with open_desk(tmp_path, backend) as desk:
        write(desk.home, files)
        assert look(desk, {"use": "claude"}, script) == '{"theme": "dark"}rulehelper'


def test_a_command_gets_a_key_only_through_pass_env_and_is_told_so(desk):
    desk.env |= {"MY_KEY": "dummy-secret", "GITHUB_TOKEN": "dummy-secret"}
    agent = {"command": 'echo "${MY_KEY:?}"'}
    with pytest.raises(AgentError, match=r"withheld MY_KEY: .*`pass_env`"):
        desk.ask(agent)
    assert desk.ask(agent, pass_env=["MY_KEY"]).text == "dummy-secret\n"
    with pytest.raises(AgentError, match=r"withheld GITHUB_TOKEN, MY_KEY: .*`pass_env`"):
        desk.ask({"command": "echo 'Error 401'; exit 1"})
    with pytest.raises(AgentError) as caught:
        desk.ask({"command": "echo 'Out of luck'; exit 1"})
    assert "pass_env" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('{"a": "http://b,}", /* c */ "d": [1,], // e\n}', {"a": "http://b,}", "d": [1]}),
        ("[]", {}),
        ("{", {}),
    ],
)
def test_settings_may_have_comments(text, found):
    assert jsonc(text) == found
