"""An operator's session in tmux at 80×24: eight commits in twelve files are reviewed, and a live search is steered.

python -m tests.bench.by_keys

The engine is killed while it measures the revision, and again while it measures the pick.
"""

import os
import re
import signal
from pathlib import Path

from jumar.core.engine.ipc import EngineChannel
from jumar.core.supervisor import Supervisor
from tests.bench.stage import scratch_repo, table
from tests.support import JUMAR, until
from tests.toy import search
from tests.tui.app.terminal import Terminal

SUM = "cat src/* | awk '{ sum += $1 } END { print sum }'"
MOVES = [f"echo {n} > src/a{n}" + (f"; echo 10 > src/b{n}" if n % 2 else "") for n in range(1, 9)]


def step(terminal, keys, *texts):
    terminal.press(*keys.split())
    return terminal.see(*texts, seconds=120)


def review(repo):
    """Each landed commit's title, the figures in its message, and what verify gives before and after it."""
    (signals := repo.root.parent / "signals").mkdir()
    guard = f"test ! -e {signals}/hold || {{ touch {signals}/held; sleep 600; }}"
    obey = "echo 2 > src/a6; echo A smaller six\n"
    search(
        repo,
        *MOVES,
        scope=["src/**"],
        verify=SUM,
        guard=guard,
        writable=[str(signals)],
        files={"obey.sh": obey},
    )
    repo.jumar("run", "up")
    repo.write({"jumar.toml": repo.read("jumar.toml").replace("agent.sh", "obey.sh")})
    with Supervisor(repo.root) as jumar, Terminal(JUMAR, cwd=repo.root, size=(80, 24)) as terminal:

        def killed_during(keys):
            (signals / "hold").touch()
            terminal.press(*keys.split())
            until((signals / "held").exists)
            for each in signals.iterdir():
                each.unlink()
            os.kill(int(Path(EngineChannel(jumar.project).engine_lock).read_text()), signal.SIGKILL)

        terminal.see("1 waiting")
        step(terminal, "2", "12 files")
        step(terminal, "c j j x", "[ ] #3 Move 3")
        print(step(terminal, "j j j", "#6 Move 6", "+ 6"))
        step(terminal, "m Enter", "Move 6")
        killed_during("Less Enter")
        terminal.see("10 → 82", seconds=120)
        step(terminal, "a", "These are left out", "#3 Move 3")
        killed_during("y")
        terminal.see("10 → 69", "10 files", seconds=120)
        step(terminal, "l Down Enter mine Enter", "It is on the branch mine")
        assert [each.status for each in jumar.store.proposals.find()] == ["superseded"] * 2 + ["published"]

    def total(commit):
        return sum(map(int, repo.git("grep", "-h", ".", commit, "--", "src").split()))

    for id in repo.git("rev-list", "--reverse", "main..mine").split():
        title, said = repo.git("log", "-1", "--format=%s|%(trailers:key=Metric,valueonly)", id).split("|")
        true = f"{total(f'{id}^')} → {total(id)}"
        assert re.match(rf"{true}\b", said), (title, said, true)
        yield title, said, true


def steer(repo):
    """Each request that the keys made, with what became of it."""
    moves = ("echo 500 > src/cheat", "echo -1 > src/less", "echo thinking; sleep 600", "echo 3 > src/a")
    search(
        repo, *moves, "true", "true", "echo pondering; sleep 600", scope=["src/**"], verify=SUM, iterations=3
    )
    repo.jumar("trust")
    with Supervisor(repo.root) as jumar, Terminal(JUMAR, cwd=repo.root, size=(80, 24)) as terminal:
        terminal.see("not run yet")
        step(terminal, "S Caches Enter", "thinking", "2/3 attempts")
        step(terminal, "L C-u 9 C-s", "2/9 attempts")
        step(terminal, "3", "Move 2")
        step(terminal, "j i Onward Enter", "Queued")
        step(terminal, "R", "Queued")
        step(terminal, "j = 0 Enter", "better, 10 → 510")
        step(terminal, "D y", "Dropped")
        terminal.press("X", "y")
        until(lambda: all(each.status == "done" for each in jumar.requests("up")))
        print(step(terminal, "I", "Onward", "Skip", "Drop", "Retest"))
        assert "Caches" in jumar.transcript(jumar.store.runs.last(workflow="up").id, 1).read_text()
        return [(each.title, each.outcome) for each in jumar.requests("up")]


if __name__ == "__main__":
    with scratch_repo() as repo:
        table(["Commit", "Its message", "Measured again"], list(review(repo)))
    with scratch_repo() as repo:
        table(["Request", "Outcome"], steer(repo))
