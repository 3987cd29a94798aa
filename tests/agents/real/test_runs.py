"""Whole runs of `jumar run`, with each real program as the agent."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from jumar.core.agents import CODING_AGENTS
from tests.agents.cases import MODELS, shell, turns
from tests.agents.mock_server import Fail, MockServer, Say
from tests.agents.real.rig import environment
from tests.workspace.support import git, make_repo

pytestmark = pytest.mark.parametrize("name", CODING_AGENTS)
CONFIG = """\
[agents.coder]
use = "{name}"
model = "{model}"

[workflows.grow]
kind = "optimize"
goal = "Raise the number"
direction = "higher"
scope = ["number.txt"]
verify = "sh verify.sh"
agent = "coder"
"""
# It adds 1 only where it runs contained.
GROW = 'expr "$(cat number.txt)" + "$JUMAR_SANDBOX" > "$TMPDIR/next" && cat "$TMPDIR/next" > number.txt'


def run(name, folder, script, attempts):
    """The finished process, the run's summary, the statuses of its attempts, and its events."""
    config = CONFIG.format(name=name, model=MODELS[name])
    repo = make_repo(
        folder / "project", {"number.txt": "1\n", "verify.sh": "cat number.txt\n", "jumar.toml": config}
    )
    with MockServer(script) as server:
        env = environment(name, folder / "user", server.url) | {"JUMAR_HOME": str(folder / "home")}

        def jumar(*arguments):
            command = [Path(sys.executable).with_name("jumar"), "-C", repo, *arguments]
            return subprocess.run(command, env=env, capture_output=True, text=True)

        try:
            done = jumar("run", "grow", "--iterations", str(attempts), "--json")
            history = json.loads(jumar("history", "grow", "--json").stdout)["attempts"]
            return done, json.loads(done.stdout), [each["status"] for each in history], jumar("events").stdout
        finally:
            jumar("stop")


def test_it_completes_a_run(name, tmp_path):
    done, summary, statuses, _ = run(name, tmp_path, turns(shell(name, GROW), Say("Add one")), 2)
    assert done.returncode == 0, done.stderr
    assert statuses == ["baseline", "keep", "keep"]
    assert (summary["best"], summary["cost_usd"] > 0) == (3, True)
    assert git(tmp_path / "project", "show", "jumar/grow:number.txt") == "3"
    assert (tmp_path / "project/number.txt").read_text() == "1\n"


def test_a_bad_key_stops_the_run(name, tmp_path):
    done, summary, _, _ = run(name, tmp_path, turns(Fail(401, "The mock refuses this")), 5)
    assert (done.returncode, summary["status"]) == (1, "failed")
    assert "The mock refuses this" in done.stderr
    assert "in a row" not in done.stderr


def test_a_limit_is_waited_out_and_costs_no_attempt(name, tmp_path):
    refusals = [Fail(429, "Rate limit reached. Please try again in 2s.", {"Retry-After": "2"})]
    work = turns(shell(name, GROW), Say("Add one"))
    done, _, statuses, events = run(
        name, tmp_path, lambda seen: refusals.pop() if refusals else work(seen), 1
    )
    assert done.returncode == 0, done.stderr
    assert statuses == ["baseline", "keep"]
    assert "has reached a limit" in events


def test_a_broken_server_stops_the_run_after_a_few_tries(name, tmp_path):
    done, summary, _, _ = run(name, tmp_path, turns(Fail(500, "The mock is broken")), 5)
    assert (done.returncode, summary["status"]) == (1, "failed")
    assert "failures in a row" in done.stderr
