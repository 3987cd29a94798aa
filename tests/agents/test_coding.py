"""The adapters, against recordings of the real programs and against stand-ins for them."""

import json
import shlex

import pytest

from jumar.core.agents import CODING_AGENTS, connect, installed
from jumar.core.agents.claude import ClaudeStream
from jumar.core.agents.protocol import AgentDead, AgentError, AgentTimeout, RateLimited
from jumar.core.config.specs import AgentSpec, Price
from jumar.core.errors import InputError
from tests.agents.cases import CASES, spec
from tests.agents.support import DATA, replay
from tests.toy import config
from tests.workspace.support import write

DONE = {"type": "result", "subtype": "success", "is_error": False, "total_cost_usd": 0}
DONE |= {"usage": {"input_tokens": 0, "output_tokens": 0}}


def install(desk, name, script):
    write(desk.home, {f"bin/{name}": f"#!/bin/sh\n{script}\n"})
    (desk.home / "bin" / name).chmod(0o755)
    desk.env["PATH"] = f"{desk.home}/bin:/usr/bin:/bin"


def prints(*events):
    return "\n".join(f"printf '%s\\n' {shlex.quote(json.dumps(event))}" for event in events)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("name", CODING_AGENTS)
def test_a_recording(name, case, desk):
    install(desk, name, replay(f"{name}-{case.__name__}.txt"))
    case(name, lambda script, model=None, **fields: desk.ask(spec(name, model), **fields), desk)


def test_output_may_arrive_in_any_pieces_among_lines_that_are_no_events():
    lines = (DATA / "claude-edit.txt").read_text().splitlines()
    text = 'Update available\n{broken\n{"type": "assistant", "message": {}}\n'
    text += "".join(line[2:] + "\n" for line in lines if line[0] == "1")
    stream = ClaudeStream("claude", "", None, lambda _: None)
    for start in range(0, len(text), 7):
        stream.feed(text[start : start + 7], False)
    assert stream.done
    assert stream.text.startswith("Double X")


def test_a_call_that_is_cut_short_reports_what_it_had_spent(desk):
    install(desk, "claude", replay("claude-edit.txt", keep=8).replace("sleep 600", "kill -9 $$"))
    with pytest.raises(AgentError) as caught:
        desk.ask(spec("claude"))
    assert type(caught.value) is AgentError
    assert caught.value.usage.tokens == 1050
    assert caught.value.usage.cost_usd == pytest.approx((600 * 3 + 400 * 0.3 + 50 * 15) / 1e6)


def test_the_operators_price_comes_before_the_agents_figure(desk):
    install(desk, "claude", replay("claude-edit.txt"))
    reply = desk.ask(spec("claude") | {"price": Price(10, 100, 1)})
    assert reply.usage.cost_usd == pytest.approx((1200 * 10 + 100 * 100 + 800) / 1e6)


def test_a_subscription_limit_gives_its_reset(desk):
    event = {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected", "resetsAt": 4 * 10**9}}
    install(desk, "claude", prints(event, DONE | {"is_error": True, "result": "You've hit your limit"}))
    with pytest.raises(RateLimited) as caught:
        desk.ask(spec("claude"))
    assert caught.value.retry_after > 10**8


def test_a_silent_agent_times_out(desk):
    install(desk, "codex", "sleep 600")
    with pytest.raises(AgentTimeout):
        desk.ask(spec("codex"), timeout=0.2)


def test_an_agent_that_will_not_start_is_dead_in_its_own_words(desk):
    install(desk, "gemini", "echo 'Please set an Auth method' >&2; exit 41")
    with pytest.raises(AgentDead, match="Please set an Auth method"):
        desk.ask(spec("gemini"))


def test_arguments_stay_text(desk):
    install(desk, "claude", "printf '%s\\n' \"$@\" > arguments\n" + prints(DONE))
    desk.ask({"use": "claude", "model": "$(false); x", "args": ("--name", "a 'b' $HOME")}, budget_usd=1.5)
    assert desk.read("arguments").endswith("-usd\n1.50\n--model\n$(false); x\n--name\na 'b' $HOME\n")


@pytest.mark.parametrize("name", CODING_AGENTS)
def test_what_is_missing_is_named(name, desk):
    agent, desk.env["PATH"] = connect(AgentSpec(use=name)), str(desk.home)
    assert "npm install" in agent.missing(desk.env)
    with pytest.raises(AgentDead, match="npm install"):
        desk.ask(agent)
    install(desk, name, "")
    env = desk.env | {"PATH": str(desk.home / "bin")}
    assert installed(env) == [name]
    assert "no login" in agent.missing(env)
    keys = {f"{maker}_API_KEY": "dummy" for maker in ("ANTHROPIC", "CODEX", "GEMINI")}
    assert agent.missing(env | keys) is None


@pytest.mark.parametrize("file", [".claude/settings.json", ".claude.json"])
def test_a_login_in_the_settings_counts(desk, file):
    install(desk, "claude", "")
    agent = connect(AgentSpec(use="claude"))
    write(desk.home, {file: '{"theme": "dark"}'})
    assert agent.missing(desk.env)
    write(desk.home, {file: '{"apiKeyHelper": "echo dummy"}'})
    assert agent.missing(desk.env) is None


def test_a_server_that_would_be_ignored_is_refused():
    with pytest.raises(InputError, match="`base_url` is only for"):
        connect(AgentSpec(use="claude", base_url="http://127.0.0.1:8080"))


def test_a_reply_that_is_killed_midway_is_charged_for_its_text_and_its_cache_writes(desk):
    tokens = {"input_tokens": 0, "output_tokens": 1, "cache_creation_input_tokens": 100_000}
    tokens["cache_creation"] = {"ephemeral_1h_input_tokens": 40_000}
    start = {"type": "message_start", "message": {"id": "m", "model": "claude-sonnet-4-5", "usage": tokens}}
    text = {"type": "content_block_delta", "delta": {"thinking": "word" * 2000}}
    events = ({"type": "stream_event", "event": part} for part in (start, text))
    install(desk, "claude", prints(*events) + "\nkill -9 $$")
    with pytest.raises(AgentError) as caught:
        desk.ask(spec("claude"))
    assert caught.value.usage.cost_usd == pytest.approx((60_000 * 3.75 + 40_000 * 6 + 2000 * 15) / 1e6)


def test_codex_is_left_to_go_through_its_counted_retries(desk):
    retries = [
        {"type": "error", "message": f"Reconnecting... {n}/5 (unexpected status 403)"} for n in range(1, 6)
    ]
    install(desk, "codex", prints(*retries) + "\n" + replay("codex-edit.txt"))
    assert desk.ask({"use": "codex"}).usage.model == "gpt-5"


def test_codex_is_charged_its_sum_where_its_log_shows_no_request(desk):
    lines = replay("codex-edit.txt").splitlines()
    install(desk, "codex", "\n".join(line for line in lines if "codex_otel" not in line))
    assert desk.ask(spec("codex")).usage.tokens == 2100


SUBSCRIBED = {
    ".claude/.credentials.json": '{"claudeAiOauth": {}}',
    ".codex/auth.json": '{"tokens": {"a": 1}}',
}


@pytest.mark.parametrize(
    ("name", "variables", "said"),
    [
        ("claude", {}, "; your Claude subscription pays."),
        ("claude", {"ANTHROPIC_API_KEY": "dummy"}, "in ANTHROPIC_API_KEY, not your subscription, pays."),
        ("claude", {"CLAUDE_CODE_USE_BEDROCK": "1"}, "your Bedrock account"),
        ("codex", {}, "gpt-5, at $1.25 in and $10 out per million tokens; your ChatGPT subscription"),
        ("codex", {"CODEX_API_KEY": "dummy"}, "in CODEX_API_KEY, not your subscription, pays."),
        ("gemini", {"GOOGLE_GENAI_USE_VERTEXAI": "true"}, "your Google Cloud account"),
        ("opencode", {}, "your key for mock"),
    ],
)
def test_the_model_and_the_payer_are_named(name, variables, said, tmp_path):
    write(tmp_path, SUBSCRIBED)
    assert said in connect(AgentSpec(**spec(name))).billing({"HOME": str(tmp_path)} | variables)


@pytest.mark.parametrize(
    "args", [("--model", "deepseek/chat"), ("--model=deepseek/chat",), ("-m", "deepseek/chat")]
)
def test_a_model_in_the_arguments_is_named_and_gets_its_providers_key(args, tmp_path):
    agent, env = connect(AgentSpec(use="opencode", args=args)), {"HOME": str(tmp_path)}
    assert "The model is deepseek/chat" in agent.billing(env)
    assert "DEEPSEEK_API_KEY" in agent.credentials(env)[0].variables


def test_check_names_the_default_model_once_it_has_answered(repo, drive, tmp_path, monkeypatch):
    write(tmp_path, {"bin/claude": f"#!/bin/sh\n{replay('claude-edit.txt')}\n"})
    (tmp_path / "bin/claude").chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:/usr/bin:/bin")
    for name in ("ANTHROPIC_MODEL", "CLAUDE_CONFIG_DIR"):
        monkeypatch.delenv(name, raising=False)
    repo.commit({"jumar.toml": config(greet={"kind": "task", "agent": "claude", "prompt": "Hello"})})
    assert drive().run("greet").status == "finished"
    said = " ".join(repo.jumar("check", env={"ANTHROPIC_API_KEY": "dummy"}).stdout.split())
    assert "It chooses its own model" in said and "last call here went to claude-sonnet-4-5, at $3 in" in said


def test_gemini_is_not_promised_a_login_that_fails(desk):
    install(desk, "gemini", "")
    agent = connect(AgentSpec(use="gemini"))
    assert "set GEMINI_API_KEY" in agent.missing(desk.env | {"GOOGLE_API_KEY": "dummy"})
    write(desk.home, {".gemini/settings.json": '{"security": {"auth": {"selectedType": "oauth-personal"}}}'})
    assert "personal Google accounts" in agent.missing(desk.env)
    assert agent.missing(desk.env | {"GOOGLE_CLOUD_PROJECT": "ours"}) is None
