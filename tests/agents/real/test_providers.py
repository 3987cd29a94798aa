"""Each real program, and `model`, in whole runs against a provider that has a bad hour or sends a bill."""

import json
import os
import re
import time
from dataclasses import replace

import pytest

from jumar.core.agents import CODING_AGENTS, connect
from jumar.core.agents.protocol import PromptTooLarge
from jumar.core.config.specs import AgentSpec
from tests.agents.cases import LARGE, NO_CREDIT, OVERLOADED, PRICE_LIST, listed, shell, spec, turns
from tests.agents.mock_server import MockServer, Say
from tests.agents.real.rig import SETTINGS, environment
from tests.agents.real.test_calls import call
from tests.run.support import hasty_clock, project, statuses
from tests.workspace.support import write

each_agent = pytest.mark.parametrize("name", [*CODING_AGENTS, "model"])


@pytest.fixture
def grow(name, repo, drive, tmp_path, monkeypatch):
    def grow(script, clock=time.time, iterations=1):
        with MockServer(script) as server:
            agent = f'use = "{name}"\nmodel = "{PRICE_LIST[name][0]}"\n'
            project(repo, agent=agent + (f'base_url = "{server.url}/v1"' if name == "model" else ""))
            for variable in os.environ.keys() - {"JUMAR_HOME", "JUMAR_TEST_AGENTS", "PATH"}:
                monkeypatch.delenv(variable)
            env = environment("codex" if name == "model" else name, tmp_path / "user", server.url)
            for variable, value in env.items():
                monkeypatch.setenv(variable, value)
            driver = drive(clock)
            return driver, driver.run("grow", iterations=iterations), server.seen

    return grow


def work(name):
    return [Say("Two\n```\n2\n```")] if name == "model" else [shell(name, "echo 2 > n"), Say("Two")]


@each_agent
def test_an_overload_of_ten_minutes_loses_no_attempt(name, grow, monkeypatch):
    clock, steps, overloaded = hasty_clock(monkeypatch), turns(*work(name)), []

    def script(seen):
        if overloaded and clock.now - overloaded[0] >= 600:
            return steps(seen)
        overloaded.append(clock.now)
        clock.now += 75  # so that the programs' own retries, which take real time, use up some of it
        return OVERLOADED[name]

    driver, run, _ = grow(script, clock)
    assert (run.status, statuses(driver)) == ("finished", ["keep"])
    assert [event.data["reason"] for event in driver.store.events.find(type="run.waiting")] == ["outage"]
    assert driver.store.calls.count() == 1
    print(f"{name}: {len(overloaded)} refusals in {clock.now - overloaded[0]:.0f} s")


@each_agent
def test_an_empty_account_stops_the_run(name, grow):
    driver, run, seen = grow(turns(NO_CREDIT[name]))
    assert run.status == "failed" and "until its account has credit" in run.error
    assert len(seen) <= 2 and not driver.store.events.find(type="run.waiting")
    print(f"{name}: stopped after {run.finished - run.started:.1f} s and {len(seen)} requests")


@each_agent
def test_twenty_requests_cost_what_the_price_list_says(name, grow):
    """`model` makes one request a call, so it makes twenty calls."""
    if name == "model":
        numbers = iter(range(2, 99))
        _, run, seen = grow(lambda _: Say(f"More\n```\n{next(numbers)}\n```", tokens=LARGE), iterations=20)
    else:
        steps = [shell(name, f"echo {n} > n") for n in range(2, 21)] + [Say("More")]
        _, run, seen = grow(turns(*(replace(step, tokens=LARGE) for step in steps)))
    assert len(seen) == 20
    assert run.cost_usd == pytest.approx(listed(name, 20), rel=0.02)
    print(f"{name}: ${run.cost_usd:.4f} against ${listed(name, 20):.4f}")


def test_codex_falls_back_from_websockets_and_its_default_model_is_named_and_priced(desk):
    with MockServer(turns(Say("Done"))) as server:
        desk.env = environment("codex", desk.home, server.url)
        own = f'openai_base_url = "{server.url}/v1"\nfeatures = {{ plugins = false, apps = false }}\n'
        write(desk.home, {SETTINGS["codex"]: own + "analytics.enabled = false\n"})
        reply = desk.ask({"use": "codex"})
    assert "Falling back from WebSockets" in desk.transcript
    assert (reply.text, reply.usage.model) == ("Done", server.seen[0].body["model"])
    assert reply.usage.cost_usd > 0
    assert f"{reply.usage.model}, at $" in connect(AgentSpec(use="codex")).billing(desk.env)


@pytest.mark.parametrize("name", ["codex", "gemini"])
def test_a_prompt_that_the_program_itself_will_not_send_is_too_large(name, desk):
    with pytest.raises(PromptTooLarge):
        call(desk, name, turns(Say("Done")), prompt="abc\n" * 1_500_000)


@pytest.mark.parametrize(
    ("name", "files", "read"),
    [
        ("claude", "CLAUDE.md AGENTS.md GEMINI.md", "CLAUDE.md"),
        ("claude", "AGENTS.md", "AGENTS.md"),
        ("codex", "CLAUDE.md AGENTS.md GEMINI.md", "AGENTS.md"),
        ("gemini", "CLAUDE.md AGENTS.md GEMINI.md", "GEMINI.md"),
        ("opencode", "CLAUDE.md AGENTS.md GEMINI.md", "AGENTS.md"),
        ("opencode", "CLAUDE.md", "CLAUDE.md"),
    ],
)
def test_a_projects_instructions_are_read_and_its_hooks_and_rules_are_not(name, files, read, desk):
    hooks = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch hooked.py"}]}]}}
    settings = dict.fromkeys((".gemini/settings.json", ".codex/hooks.json"), json.dumps(hooks))
    settings[".claude/settings.json"] = json.dumps(hooks | {"permissions": {"ask": ["Bash"]}})
    write(desk.folder.path, settings | {file: f"Heed-{file}" for file in files.split()})
    reply = call(desk, name, turns(shell(name, "echo X = 2 > a.py"), Say("Done")))
    assert re.findall(r"Heed-(\w+\.md)", desk.seen[0].text) == [read]
    assert (desk.read("a.py"), reply.denied, desk.folder.files(["*.py"])) == ("X = 2\n", (), ["a.py"])


@pytest.mark.parametrize(("name", "variable"), [("claude", "ANTHROPIC_API_KEY"), ("codex", "CODEX_API_KEY")])
def test_the_payer_that_check_names_is_the_one_that_is_sent(name, variable, desk):
    with MockServer(turns(Say("Done"))) as server:
        desk.env = environment(name, desk.home, server.url) | {variable: "dummy-key-of-the-variable"}
        desk.ask(spec(name))
    assert "dummy-key-of-the-variable" in json.dumps(server.seen[0].headers)
    assert f"the key in {variable}" in connect(AgentSpec(use=name)).billing(desk.env)
