"""The app in a 200×60 pseudo-terminal, on a store of 100,000 runs and a million scores, beside harlequin.

python -m tests.bench.console [STARTS]
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from jumar.core.store.attempts import Attempt
from jumar.core.store.runs import RunRecord
from jumar.core.store.scores import Evaluations, scored
from jumar.core.supervisor import Supervisor
from tests.bench.stage import scratch_repo, table
from tests.support import JUMAR
from tests.toy import config, task
from tests.tui.app.wire import Wire

RUNS, CRITERIA, ATTEMPTS, YEAR = 100_000, 10, 20_000, 365 * 86400
SIZE = (200, 60)
PEER = Path(__file__).parents[2] / ".peers" / "harlequin"
CHATTER = """\
import itertools, time
began = time.monotonic()
for n in itertools.count():
    print(f"{n:>8} reading module_{n * 7919 % 1000}.py: {'the quick brown fox ' * (n % 5)}", flush=True)
    time.sleep(max(began + n / 1000 - time.monotonic(), 0))
"""
# On each page: scrolling, paging, to the ends, and on to other rows, workflows and dialogs.
KEYS = "jjjkkk" + "2JJJKKK}{ >" + "3jjjjj GgJKl" + "jjjjjj  Ggkh" + "4jjjkkk" + "5" + "6jjkkJK" + "1??"


def harlequin():
    if not PEER.exists():
        subprocess.run([sys.executable, "-m", "venv", PEER], check=True)
        subprocess.run([PEER / "bin/pip", "install", "-q", "harlequin"], check=True)
    return PEER / "bin/harlequin"


def fill(repo):
    """The history is made up, and so is most of the transcript. The diff comes from a real run."""
    rewrite = "seq -f 'value_%g = compute(items, 2)  # the new way' 25000 > big.py"
    workflows = {
        "speed": {"kind": "optimize", "goal": "Go", "scope": ["a"], "verify": "true", "agent": "tune"},
        "scout": task("true", on=[{"cron": "0 6 1 1 *"}]),
        "rewrite": task(rewrite),
        "flood": task("echo LAST >&2"),
        "chatter": {"kind": "task", "agent": f"{sys.executable} chatter.py", "prompt": "Talk"},
    }
    old = "".join(f"value_{n} = compute(items, 1)  # the old way\n" for n in range(1, 25001))
    repo.commit({"jumar.toml": config(**workflows), "big.py": old, "chatter.py": CHATTER})
    draw, now = random.Random(0), time.time()
    times = [now - YEAR * (1 - n / RUNS) for n in range(RUNS)]
    with Supervisor(repo.root) as jumar:
        store = jumar.store
        store.runs.merge(
            RunRecord(
                id=f"r{n:09}",
                workflow="scout",
                kind="task",
                status="failed" if n % 50 == 0 else "finished",
                error="It broke." * (n % 50 == 0),
                created=at,
                started=at,
                finished=at + 9,
                cost=0.01,
            )
            for n, at in enumerate(times)
        )
        Evaluations(store.db).merge(
            scored(
                "scout",
                f"r{n:09}",
                at,
                {f"Criterion {c}": round(draw.uniform(0.55, 1), 2) for c in range(CRITERIA)},
            )
            for n, at in enumerate(times)
        )
        store.attempts.merge(
            Attempt(
                id=f"r0:{n}",
                run_id="r0",
                workflow="speed",
                iteration=n,
                created=at,
                status="discard" if n % 9 else "keep",
                metric=n + draw.gauss(0, 9),
                delta=1,
                noise=9,
                description=f"Try idea {n}",
            )
            for n, at in enumerate(times[-ATTEMPTS:])
        )
        jumar.run("rewrite")
        run = jumar.run("flood")
        transcript = jumar.transcript(run.id)
        row = b"a line of a transcript, of the length that an agent prints\n"
        return transcript.write_bytes(row * (100_000_000 // len(row)) + transcript.read_bytes())


def first_frame(argv, repo, *texts):
    began = time.perf_counter()
    with Wire(*argv, cwd=repo.root, size=SIZE, env={"HOME": str(repo.root.parent)}) as wire:
        wire.see(*texts)
        return time.perf_counter() - began


def start_up(repo, starts):
    ours, theirs = [], []
    for _ in range(starts + 1):
        ours.append(first_frame([JUMAR], repo, "chatter", "Waiting for you", "quit"))
        repo.jumar("stop")
        theirs.append(first_frame([harlequin(), "--no-download-tzdata"], repo, "Data Catalog"))
    ours, theirs = median(ours[1:]), median(theirs[1:])
    return (
        "First frame",
        f"{ours * 1000:.0f} ms, {ours / theirs:.2f} of harlequin's {theirs * 1000:.0f} ms",
        "0.60",
    )


def answer(wire, key):
    """Seconds until the first paint, and until the last: that comes when the background reads are in."""
    began, times = time.perf_counter(), []
    wire.press(key)
    while data := wire.read(0.4):
        if any(wall.encode() in data for wall in "│┃▐"):  # a row of a panel, and not just a control sequence
            times.append(time.perf_counter() - began)
    return (times[0], times[-1]) if times else None


def until_shown(wire, key, *texts):
    wire.listen(1)
    began = time.perf_counter()
    wire.press(key)
    wire.see(*texts)
    return time.perf_counter() - began


def spread(seconds):
    return f"{quantiles(seconds, n=20)[-1] * 1000:.0f} ms (median {median(seconds) * 1000:.0f}, {len(seconds)} keys)"


def load(wire, seconds):
    """The share of a core, and the bytes a second."""
    before = sum(wire.process.cpu_times()[:2])
    sent = len(wire.listen(seconds))
    return (sum(wire.process.cpu_times()[:2]) - before) / seconds, sent / seconds


def rows(repo, starts):
    size = fill(repo)
    yield start_up(repo, starts)
    with Wire(JUMAR, cwd=repo.root, size=SIZE) as wire:
        wire.see("quit")
        wire.listen(3)
        share, rate = load(wire, 60)
        yield "Idle for a minute", f"{share:.2%} of a core, {rate:.0f} B/s", "1%, 200 B/s"
        yield "A 50,000-line diff opens", f"{until_shown(wire, '2', 'big.py', 'old') * 1000:.0f} ms", "300 ms"
        wire.press("1jjj")
        yield (
            f"A {size / 1e6:.0f} MB transcript opens",
            f"{until_shown(wire, 't', 'of the length') * 1000:.0f} ms",
            "300 ms",
        )
        wire.press("\r")
        yield "To its end", f"{until_shown(wire, 'G', 'LAST') * 1000:.0f} ms", ""
        wire.press("g")
        yield (
            "A search through all of it",
            f"{until_shown(wire, '/last' + chr(13), 'LAST') * 1000:.0f} ms",
            "",
        )
    with Wire(JUMAR, cwd=repo.root, size=SIZE) as wire:
        wire.see("quit")
        wire.listen(3)
        painted = list(filter(None, (answer(wire, key) for key in KEYS * 3)))
        yield "Key to paint, p95", spread([first for first, _ in painted]), "50 ms"
        yield "Key to the last panel, p95", spread([last for _, last in painted]), ""
        peak = next(
            row for row in Path(f"/proc/{wire.child.pid}/status").read_text().splitlines() if "VmHWM" in row
        )
        yield "Peak memory, after every page", f"{int(peak.split()[1]) * 1024 / 1e6:.0f} MB", "150 MB"
        repo.jumar("run", "chatter", "--detach")
        wire.see("reading module")
        share, rate = load(wire, 15)
        yield "1,000 lines a second", f"{rate / 1000:.1f} kB/s, {share:.0%} of a core", "25 kB/s"
        moves = []
        for key in "jk" * 20:
            wire.listen(random.uniform(0.1, 0.3))
            began = time.perf_counter()
            wire.press(key)
            wire.see("› ")
            moves.append(time.perf_counter() - began)
        yield "Key to paint meanwhile, p95", spread(moves), "50 ms"


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    with scratch_repo() as repo:
        table(["Measure", "Result", "Limit"], rows(repo, int(sys.argv[1]) if sys.argv[1:] else 11))
