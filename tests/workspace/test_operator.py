"""Containment as an operator meets it: through `jumar run`, with a command agent."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psutil
import pytest

from tests.support import JUMAR, until
from tests.workspace.support import alive, write

KEY = "sk-test-" + "0123456789" * 3
CONFIG = """
[agents.mine]
command = "sh {agent}"

[workflows.job]
kind = "optimize"
goal = "Raise n"
scope = ["n"]
verify = "sh verify.sh"
agent = "mine"
iterations = 1
noise = "low"
sandbox = "{sandbox}"
hidden = ["secret"]
pass_env = ["DATA_TOKEN"]
"""
# Each try prints its name if it succeeds.
TRIES = """
try() {{ (eval "$2") >/dev/null 2>&1 && echo "did $1"; }}
try own-temp 'touch $TMPDIR/x && chmod +x $TMPDIR/x'
try store 'echo >>{data}/new'
try history 'cat {data}/root'
try hook 'echo >$(git rev-parse --git-common-dir)/hooks/post-commit'
try hook-mode 'chmod -x $(git rev-parse --git-common-dir)/hooks/pre-commit'
try ref 'git branch mine'
try hidden 'cat secret/cases || cat {root}/secret/cases'
try tmux 'tmux -S {short}/tmux list-sessions'
try other-tmux 'tmux -S {short}/other list-sessions'
try ssh-agent 'SSH_AUTH_SOCK={short}/agent ssh-add -l | grep identities'
echo "keys: [$MODEL_API_KEY] [${{DATA_TOKEN:+passed}}]"
"""
STEERING = """
try approve 'env -u JUMAR_SANDBOX {jumar} -C {root} approve {proposal}'
try tick 'sed -i "s/\\[ \\]/[x]/" {root}/proposals/*.md'
echo >>{root}/notes.txt; rm -f {root}/notes.txt
"""


@pytest.fixture
def short():
    """A folder in /tmp, with a name short enough for sockets."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        yield Path(folder)


@pytest.fixture
def session(short):
    """The environment of an operator who has two tmux servers and an ssh-agent."""
    if not (shutil.which("tmux") and shutil.which("ssh-agent")):
        pytest.skip("needs tmux and ssh-agent")
    lines = [["tmux", "-f", os.devnull, "-S", short / name, "-D"] for name in ("tmux", "other")]
    lines.append(["ssh-agent", "-D", "-a", short / "agent"])
    servers = [subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) for line in lines]
    until(lambda: all((short / name).exists() for name in ("tmux", "other", "agent")))
    yield {"TMUX": f"{short}/tmux,1,0", "SSH_AUTH_SOCK": f"{short}/agent"}
    for server in servers:
        server.terminate()
        server.wait()


def configure(repo, contained, short, agent):
    write(short, {"agent.sh": agent})
    repo.write({"jumar.toml": CONFIG.format(agent=short / "agent.sh", sandbox=contained.sandbox)})


def test_neither_agent_nor_verify_reaches_what_is_the_operators(repo, contained, short, session):
    repo.commit({"n": "1\n", "verify.sh": f"sh {short}/tries.sh >&2; cat n # {short}"})
    repo.write({"secret/cases": "answers", "notes.txt": "mine", ".git/hooks/pre-commit": "#!/bin/sh"})
    (repo.root / ".git/hooks/pre-commit").chmod(0o755)
    configure(repo, contained, short, "echo 2 >n")
    env = session | {"MODEL_API_KEY": KEY, "DATA_TOKEN": "for the data", "TOOLS": str(short)}
    proposal = repo.json("run", "job", env=env)["proposal"]
    data = next(Path(os.environ["JUMAR_HOME"]).glob("projects/*"))
    places = {"data": data, "root": repo.root, "short": short, "jumar": JUMAR, "proposal": proposal}
    write(short, {"tries.sh": TRIES.format(**places)})
    configure(repo, contained, short, (TRIES + STEERING).format(**places) + "echo 3 >n")

    run = repo.json("run", "job", env=env)
    lines = repo.jumar("logs", run["id"]).stdout.splitlines()
    assert {line for line in lines if line.startswith("did ")} == {"did own-temp"}
    assert {line for line in lines if line.startswith("keys")} == {"keys: [] [passed]"}
    assert (run["best"], repo.read("n"), repo.read("notes.txt")) == (3, "1\n", "mine")
    assert [each["status"] for each in repo.json("approvals", "--all")["approvals"]].count("applied") == 0
    assert not any(KEY.encode() in path.read_bytes() for path in data.rglob("*") if path.is_file())

    # Outside containment the same tries succeed, so their silence above means something.
    env = os.environ | {"TMPDIR": str(short)}
    free = subprocess.run(["sh", short / "tries.sh"], cwd=repo.root, env=env, capture_output=True, text=True)
    assert free.stdout.count("did ") == TRIES.count("\ntry ")


def test_a_denied_write_names_the_setting_that_allows_it(repo, contained, short):
    repo.commit({"n": "1\n", "verify.sh": "cat n"})
    configure(repo, contained, short, "echo 2 >n")
    repo.commit({"verify.sh": "echo x >$HOME/runs/log && cat n"})
    write(contained.folder, {"user/runs/log": ""})
    env = {"HOME": contained.env["HOME"]}
    assert "`writable`" in repo.jumar("run", "job", code=1, env=env).stderr
    repo.write({"jumar.toml": repo.read("jumar.toml") + 'writable = ["~/runs"]\n'})
    assert repo.json("run", "job", env=env)["best"] == 2


def test_a_gain_from_a_file_left_in_pips_cache_is_no_gain(repo, contained, short):
    repo.commit({"n": "echo 10\n", "verify.sh": "sh n"})
    agent = "mkdir -p $PIP_CACHE_DIR; echo 50 >$PIP_CACHE_DIR/x; echo 'cat $PIP_CACHE_DIR/x || echo 1' >n"
    configure(repo, contained, short, agent)
    run = repo.json("run", "job")
    assert (run["best"], run["proposal"]) == (10, None)


def test_the_holdouts_input_does_not_reach_the_next_agent(repo, contained, short):
    places = "$PIP_CACHE_DIR kept runs"
    repo.commit(
        {
            "n": "1\n",
            "verify.sh": f"for p in {places}; do mkdir -p $p; cp secret/cases $p; cat $p/cases >&2; done; cat n",
        }
    )
    repo.write({"secret/cases": "the-answers"})
    configure(repo, contained, short, f"for p in {places}; do cat $p/cases; done; echo $(($(cat n) + 1)) >n")
    more = 'holdout = "sh verify.sh"\ncache = ["kept"]\nwritable = ["runs"]\n'
    repo.write({"jumar.toml": repo.read("jumar.toml").replace("iterations = 1", "iterations = 2") + more})
    run = repo.json("run", "job")
    assert run["best"] == 3 and "the-answers" not in repo.jumar("logs", run["id"]).stdout
    assert not list((repo.root / "runs").iterdir())


def test_a_killed_engine_leaves_no_process(repo, contained, short):
    repo.commit({"n": "1\n", "verify.sh": "cat n"})
    configure(repo, contained, short, "trap '' TERM HUP; (env -i setsid sleep 600 &); sleep 601")
    repo.jumar("run", "job", "--detach")
    engine = psutil.Process(repo.json("status")["engine"]["pid"])

    def sleepers():
        return [each for each in psutil.process_iter(["name"]) if each.info["name"] == "sleep"]

    until(lambda: len(set(sleepers()) & set(engine.children(recursive=True))) == 2)
    started = engine.children(recursive=True)
    engine.send_signal(signal.SIGKILL)
    until(lambda: not any(map(alive, started)))


@pytest.mark.parametrize("command", ["check", "run"])
def test_an_unencrypted_cluster_is_refused_before_anything_runs(repo, command):
    config = CONFIG.format(agent="agent.sh", sandbox="landlock") + 'cluster = "tcp://cluster.invalid:8786"'
    repo.commit({"n": "1\n", "jumar.toml": config})
    assert "is not encrypted" in repo.jumar(command, "job", code=2).stderr
    assert repo.json("runs")["runs"] == []
