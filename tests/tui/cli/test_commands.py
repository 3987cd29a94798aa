"""The commands as scripts use them: exit codes, JSON, and what goes to which stream."""

import json
import os
import pty
import subprocess
import sys

import pytest

from tests.support import JUMAR, Repo
from tests.toy import config, put, search, task

FLAGS = [
    "--goal",
    "Raise the value",
    "--scope",
    "src/value",
    "--verify",
    "cat src/value",
    "--agent",
    "sh agent.sh",
]


def test_the_demo_finds_a_real_gain_that_can_be_approved(repo, tmp_path):
    run = repo.json("demo", tmp_path / "demo", "--headless")
    repo.jumar("-C", tmp_path / "demo", "approve", run["proposal"])
    printed = subprocess.check_output([sys.executable, "bench.py"], cwd=tmp_path / "demo", text=True)
    assert float(printed.partition("=")[2]) == run["best"] < run["baseline"] / 2
    assert "not an empty folder" in repo.jumar("demo", tmp_path, "--headless", code=2).stderr


def test_a_search_from_flags_to_undo(repo):
    search(repo, put(12), put(11)).git("rm", "-q", "jumar.toml")
    run = repo.commit().json("optimize", *FLAGS, "--iterations", "2")
    name, id = run["workflow"], run["proposal"]
    wanted = {
        "status": "finished",
        "stopped": "iterations",
        "baseline": 10,
        "best": 12,
        "attempts": 2,
        "kept": 1,
    }
    assert (wanted | {"branch": f"jumar/{name}", "cost_usd": None}).items() <= run.items()
    assert [row["delta"] for row in repo.json("history", name)["attempts"]] == [None, 2, -1]
    (offered,) = repo.json("approvals")["approvals"]
    assert "+12" in offered["diff"] and offered["diff"] in repo.read(offered["file"])
    assert "+11" in repo.jumar("show", f"{run['id']}:2").stdout
    assert "Move 2" in repo.jumar("logs", run["id"]).stdout
    assert repo.json("approve", id[:5])["status"] == "applied"
    assert "is applied" in repo.json("approve", id, code=1)["error"]
    assert repo.json("undo", id)["status"] == "undone"
    assert (repo.json("approvals")["approvals"], repo.read("src/value")) == ([], "10\n")
    types = [json.loads(line)["type"] for line in repo.jumar("events").stdout.splitlines()]
    assert types.count("attempt.finished") == 3 and "proposal.undone" in types
    assert "from 10 to 12" in repo.jumar("report", name).stdout


def test_a_brief_on_standard_input(repo):
    search(repo, put(8))
    brief = "\ufeffGoal: Cut it\r\nScope: src/value\r\nVerify: cat src/value\r\nDirection: lower\r\nIterations: 1\r\n"
    assert repo.json("optimize", "--from", "-", "--agent", "sh agent.sh", input=brief)["best"] == 8


def test_what_is_missing_is_listed_together(repo):
    said = search(repo, "true").jumar("optimize", "--goal", "Cut latency", code=2).stderr
    assert all(flag in said for flag in ("--scope", "--verify", "--direction"))


def test_what_is_missing_is_asked_for_on_a_terminal(repo):
    search(repo, put(8))
    ours, theirs = pty.openpty()
    os.write(ours, b"Cut latency\nsrc/value\ncat src/value\nlower\n")
    argv = [JUMAR, "optimize", "--agent", "sh agent.sh", "--iterations", "1", "--json"]
    done = subprocess.run(argv, cwd=repo.root, stdin=theirs, capture_output=True, check=True)
    assert json.loads(done.stdout)["best"] == 8


def test_exit_codes(repo):
    repo.commit({"jumar.toml": config(bad=task("echo why >&2; false"), gated=task("true", approval=True))})
    assert "why" in repo.jumar("run", "bad", code=1).stderr
    assert "nearest is 'bad'" in repo.jumar("run", "bda", code=2).stderr
    assert repo.json("run", "gated", code=3)["proposal"] == repo.json("approvals")["approvals"][0]["id"]
    assert "not in a git repository" in repo.jumar("-C", "/", "status", code=2).stderr
    assert "needs a terminal" in repo.jumar(code=2).stderr


def test_escapes_in_output_never_reach_the_terminal(repo):
    repo.commit({"jumar.toml": config(job=task(r"printf '\033[8mhidden' | tee file"))})
    shown = repo.jumar("run", "job")
    (run,) = repo.json("runs")["runs"]
    texts = [
        repo.jumar(*args).stdout for args in (["logs", run["id"]], ["show", run["proposal"]], ["approvals"])
    ]
    assert all("\x1b" not in text and "hidden" in text for text in (shown.stdout, shown.stderr, *texts))


def test_outputs_directives_and_every_project(repo, tmp_path):
    repo.commit({"jumar.toml": config(job=task("cat > out", outputs=["out"]))})
    repo.jumar("show", repo.json("run", "job", "--input", "é")["id"], "--outputs", tmp_path / "got")
    assert (tmp_path / "got/out").read_text() == "é"
    repo.jumar("set-directives", "-", input='{"all": "Be brief."}')
    repo.jumar("set-directives", "-", input='{"all": ', code=2)
    assert repo.json("directives") == {"all": "Be brief."}
    other = Repo(tmp_path / "other")
    other.jumar("status")
    assert [each["project"] for each in repo.json("status", "--all")["projects"]] == [
        str(other.root),
        str(repo.root),
    ]


@pytest.mark.parametrize("agent", ["pythn agent.py", "sh nope.sh"])
def test_check_finds_an_agent_that_cannot_start(repo, agent):
    assert "cannot start" in search(repo, "true", agent=agent).jumar("check", code=1).stdout


def test_check_names_every_faulty_workflow_at_once(repo):
    repo.commit(
        {"jumar.toml": config(a=task("true", tmeout=1), b=task("true"), c=task("true", timeout="soon"))}
    )
    said = repo.jumar("check", code=2).stderr
    assert "workflows.a.tmeout" in said and "workflows.c.timeout" in said


def test_check_says_what_is_editable_and_calls_no_agent(repo):
    search(repo, "exit 1", scope=["**", "src/value"], guard="true", files={"tests/test_a.py": ""})
    said = repo.write({"directives.json": '{"upp": "Be bold."}'}).jumar("check")
    assert all(
        words in said.stdout
        for words in ("Editable: agent.sh, src/value", "tests/test_a.py", "JUMAR_SEED", "Forecast")
    )
    assert "'upp'" in said.stderr
    assert repo.json("runs")["runs"] == []


@pytest.mark.parametrize("command", ["status", "runs", "approvals", "--help"])
def test_a_headless_command_never_loads_textual(repo, command):
    imports = repo.jumar(command, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imports and "textual" not in imports
