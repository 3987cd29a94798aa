"""Kill the engine at seeded random points, during attempts and approvals, and check what is left."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from jumar.core.errors import JumarError
from jumar.core.supervisor import Supervisor
from tests.support import until
from tests.toy import search

ATTEMPTS = 6
# Two attempts in three add a file, which is a gain. The agent leaves a child that ignores SIGTERM.
MOVE = """(trap '' TERM; setsid sleep 543.21 >/dev/null 2>&1 &); name=$JUMAR_RUN_ID-$JUMAR_ITERATION
if [ $((JUMAR_ITERATION % 3)) = 0 ]; then echo $name >> src/value; else echo $name > src/$name; fi"""


class Killer:
    def __init__(self, repo, seed):
        self.repo, self.draw, self.kills = repo, random.Random(seed), Counter()
        self.jumar = Supervisor(repo.root)

    def through(self, what, work, window, left):
        """Do `work`, killing each engine within `window` seconds of its start, up to `left` times."""
        with ThreadPoolExecutor(1) as pool:
            done = pool.submit(self._persist, work)
            while left and not done.done():
                if pid := self.jumar.engine.pid:
                    time.sleep(self.draw.uniform(0, window))
                    if not done.done() and self._kill(pid):
                        self.kills[what] += 1
                        left, window = left - 1, window * 1.1
                time.sleep(0.002)
            return done.result()

    def _persist(self, work):
        while True:
            with Supervisor(self.repo.root) as jumar:
                try:
                    return work(jumar)
                except JumarError as error:
                    if "keeps ending" not in str(error):
                        raise

    def _kill(self, pid):
        """Half of the kills take the engine's children too, as a power cut would."""
        with suppress(psutil.NoSuchProcess):
            engine = psutil.Process(pid)
            children = engine.children(recursive=True) if self.draw.random() < 0.5 else []
            engine.kill()
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            until(lambda: self.jumar.engine.pid != pid)
            return True
        return False


def torture(repo, kills, seed):
    """Returns the kills by phase, the runs, and the faults that were found."""
    search(repo, MOVE, iterations=ATTEMPTS, verify="ls src | wc -l", guard="true")
    killer = Killer(repo, seed)
    jumar = killer.jumar
    while (left := kills - killer.kills.total()) > 0:
        id = jumar.start("up").id
        run = killer.through("runs", lambda j, id=id: j.wait(id), 0.5, min(left, 4))
        assert run.proposal, run.error
        until(lambda: not jumar.engine.pid)
        left = kills - killer.kills.total()
        killer.through("approvals", lambda j, id=run.proposal: approve(j, id), 0.15, min(left, 3))
    jumar.control("stop")
    return killer.kills, jumar.runs("up", -1), list(faults(repo, jumar))


def approve(jumar, id):
    if jumar.store.proposals[id].status != "applied":
        jumar.approve(id)


def faults(repo, jumar):
    runs, attempts = jumar.runs("up", -1), jumar.store.attempts.find()
    wanted = ["baseline", *(["keep", "keep", "discard"] * (ATTEMPTS // 3))]
    for run in runs:
        rows = [(row.iteration, row.status) for row in attempts if row.run_id == run.id]
        if rows != list(enumerate(wanted)) or run.status != "finished":
            yield f"{run.id} is {run.status} with {rows}"
    ledger = [line.split("\t")[:2] for line in repo.read("loop-results.tsv").splitlines()[1:]]
    if ledger != [[str(row.iteration), row.commit[:7]] for row in attempts]:
        yield "the ledger differs from the store"
    if lost := {row.commit for row in attempts} - set(repo.git("rev-list", "--all").split()):
        yield f"unreachable: {lost}"
    landed = repo.git("log", "--reverse", "--format=%(trailers:key=Attempt,valueonly)", "main").split()
    kept = [row.id for row in attempts if row.status == "keep"]
    if landed != kept or repo.git("rev-list", "--count", "main").strip() != str(len(kept) + 1):
        yield "the branch does not hold each keep once"
    applied = Counter(e.data["proposal"] for e in jumar.events() if e.type == "proposal.applied")
    if applied != Counter(run.proposal for run in runs):
        yield f"applied: {applied}"
    if dirt := repo.git("status", "--porcelain", "--untracked-files=all", "src"):
        yield f"the checkout is not clean: {dirt}"
    repo.git("fsck", "--no-dangling")
    if (verdict := jumar.store.db.value("PRAGMA integrity_check")) != "ok":
        yield verdict
    for process in psutil.process_iter(["cmdline", "environ"]):
        if (process.info["environ"] or {}).get("JUMAR_RUN_ID") in {run.id for run in runs}:
            yield f"orphan: {process.info['cmdline']}"
