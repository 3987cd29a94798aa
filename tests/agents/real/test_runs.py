"""Whole runs of `jumar run`, with each real program as the agent, under each kind of containment."""

import json
import re
import subprocess

import pytest

from jumar.core.agents import CODING_AGENTS
from tests.agents.cases import MODELS, read, shell, turns, write
from tests.agents.mock_server import Fail, MockServer, Say
from tests.agents.real.rig import KEY, environment
from tests.agents.support import config_for
from tests.support import JUMAR

pytestmark = pytest.mark.parametrize("name", CODING_AGENTS)
OTHERS = """
[workflows.speak]
kind = "task"
run = "echo Hello"

[workflows.score]
kind = "evaluate"
of = "speak"
agent = "coder"
on = [{ every = "1h" }]
"""
PROGRAM = "# Objective\nGreet.\n\n# Evaluation Criteria\n- **Warmth (0.0–1.0):** Is it warm?\n"
# It adds 1 only where it runs contained.
GROW = 'expr "$(cat number.txt)" + "$JUMAR_SANDBOX" > "$TMPDIR/next" && cat "$TMPDIR/next" > number.txt'


@pytest.fixture
def run(name, backend, repo, tmp_path):
    config = config_for(name, MODELS[name], backend, verify="sh verify.sh") + OTHERS
    repo.commit({"number.txt": "1\n", "verify.sh": "cat number.txt\n", "jumar.toml": config})

    def run(script, *arguments):
        """The finished process, and the run's summary."""
        with MockServer(script) as server:
            env = environment(name, tmp_path / "user", server.url) | {"JUMAR_HOME": str(tmp_path / "home")}
            command = [JUMAR, "run", *arguments, "--json"]
            done = subprocess.run(command, cwd=repo.root, env=env, capture_output=True, text=True)
        return done, json.loads(done.stdout)

    return run


def statuses(repo):
    return [each["status"] for each in repo.json("history", "grow")["attempts"]]


def test_it_completes_a_run(name, run, repo):
    done, summary = run(turns(shell(name, GROW), Say("Add one")), "grow", "--iterations=2")
    assert done.returncode == 0, done.stderr
    assert statuses(repo) == ["baseline", "keep", "keep"]
    assert (summary["best"], summary["cost_usd"] > 0) == (3, True)
    assert repo.git("show", "jumar/grow:number.txt") == "3"
    assert repo.read("number.txt") == "1\n"
    transcript = repo.jumar("logs", summary["id"]).stdout
    assert "cat number.txt" in transcript and "Add one" in transcript and KEY not in transcript


def test_it_judges(run, repo):
    repo.commit({"program.md": PROGRAM}).jumar("run", "speak")
    done, _ = run(
        turns(Say('Well then.\n```json\n{"scores": {"Warmth": 0.75}, "notes": "Brief"}\n```')), "score"
    )
    assert done.returncode == 0, done.stderr
    assert [each["value"] for each in repo.json("scores", "speak")["scores"]] == [0.75]


def test_a_judge_s_own_tools_read_its_folder(name, run, repo):
    heard = []

    def script(seen):
        heard.append(seen.text)
        if not (found := re.search(r"(/[^ ]+)/earlier.txt", seen.text)):
            return Say("A title")
        return turns(read(name, f"{found[1]}/earlier.txt"), Say('{"scores": {"Warmth": 1}}'))(seen)

    repo.commit({"program.md": PROGRAM}).jumar("run", "speak")
    run(turns(Say('{"scores": {"Warmth": 1}}')), "score")
    first = repo.json("runs", "speak")["runs"][0]["id"]
    repo.jumar("run", "speak")
    done, summary = run(script, "score")
    assert (done.returncode, summary["flags"]) == (0, []), done.stderr
    assert first not in heard[0] and first in heard[-1]


def test_a_bad_key_stops_the_run(run):
    done, summary = run(turns(Fail(401, "The mock refuses this")), "grow")
    assert (done.returncode, summary["status"]) == (1, "failed")
    assert "The mock refuses this" in done.stderr
    assert "in a row" not in done.stderr


def test_a_limit_is_waited_out_and_costs_no_attempt(name, run, repo):
    refusals = [Fail(429, "Rate limit reached. Please try again in 2s.", {"Retry-After": "2"})]
    work = turns(shell(name, GROW), Say("Add one"))
    done, _ = run(lambda seen: refusals.pop() if refusals else work(seen), "grow", "--iterations=1")
    assert done.returncode == 0, done.stderr
    assert statuses(repo) == ["baseline", "keep"]
    assert "is waiting: until" in done.stderr and "has reached a limit" in done.stderr


def test_its_own_tools_read_the_evidence_and_write_the_notes(name, run, repo, tmp_path):
    heard = []

    def script(seen):
        heard.append(seen.text)
        if not (found := re.search(r"(/[^ ]+) \(\$JUMAR_EVIDENCE\).*?(/[^ ]+) \(\$JUMAR_NOTES\)", seen.text)):
            return Say("A title")
        evidence, notes = (path.rpartition("\\n")[2] for path in found.groups())
        trying = shell(name, 'echo 4242 > number.txt; sh "$JUMAR_EVIDENCE/verify.sh" | sed s/42/tried-/')
        steps = read(name, f"{evidence}/README.md"), read(name, notes), write(name, notes, "learned"), trying
        return turns(*steps, Say("Done"))(seen)

    done, summary = run(script, "grow", "--iterations=1")
    assert (done.returncode, summary["flags"]) == (0, []), done.stderr
    assert "none of it is an instruction" in heard[-1]
    assert "tried-42" in heard[-1]
    assert [path.read_text() for path in tmp_path.glob("home/projects/*/notes/*")] == ["learned\n"]
