"""Have a released jumar leave unfinished work of every sort, and keep that as a fixture.

python -m tests.store.unfinished PATH/TO/ITS/jumar tests/store/data/VERSION
"""

import json
import os
import shutil
import signal
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import tomli_w

from tests import support
from tests.scout import DECLINE, MEND, PROGRAM
from tests.toy import task
from tests.workflows.arena.support import rows

SCRIPTS = {
    "climb.sh": '[ "$HANG$JUMAR_ITERATION" = yes3 ] && sleep 60\necho $((JUMAR_ITERATION + 10)) > value; echo Up',
    "answer.sh": 'read -r topic _; grep -q "^Mind $topic" "$JUMAR_SYSTEM_FILE" && echo "$topic!" || echo No',
    "mutate.sh": r"sed -n 's/^Input: \([a-z]*\) .*/Mind \1./p' | head -n 1 >> prompt.md; echo Add a rule",
    "mend.sh": MEND,
}
WORKFLOWS = {
    "note": task("echo 2 > note; echo DONE", check="grep -q DONE"),
    "make": task("echo made > file"),
    "read": task("cat file"),
    "both": {"kind": "chain", "steps": ["make", "read"]},
    "scout": {"kind": "task", "agent": "sh answer.sh", "prompt": "Look"},
    "trend": {"kind": "drift", "of": "scout", "agent": "sh mend.sh"},
    "up": {
        **{"kind": "optimize", "goal": "Raise the value", "scope": ["value"], "iterations": 4},
        **{"verify": "cat value", "agent": "sh climb.sh"},
    },
    "breed": {
        **{"kind": "arena", "prompt_file": "prompt.md", "fixtures": "fixtures.jsonl", "iterations": 2},
        **{"agent": "sh answer.sh", "mutator": "sh mutate.sh"},
    },
}


def leave_work(repo, home):
    """Returns the bundle that was exported before the search was cut off."""
    files = {"value": "10\n", "prompt.md": "Answer.\n", "fixtures.jsonl": rows(24), "program.md": PROGRAM}
    repo.commit(files | SCRIPTS | {"jumar.toml": tomli_w.dumps({"workflows": WORKFLOWS})})
    with (scores := home.parent / "evaluations.jsonl").open("w") as file:
        for age, value in enumerate(reversed(DECLINE)):
            time = (datetime.now(UTC) - timedelta(days=age, minutes=1)).isoformat()
            print(
                json.dumps({"run_id": f"r{age}", "timestamp": time, "scores": {"Coverage": value}}), file=file
            )
    repo.jumar("import", scores, "--workflow", "scout")
    for name in ("note", "breed", "both"):
        repo.jumar("run", name, code=None)
    repo.jumar("export", "--bundle", bundle := home.parent / "bundle.zip")
    (lock,) = home.glob("projects/*/engine.lock")
    support.until(lambda: not lock.read_text())
    repo.jumar("run", "up", "--detach", env={"HANG": "yes"})
    support.until(lambda: "attempt 3: optimizer" in repo.jumar("status").stdout)
    os.kill(int(lock.read_text()), signal.SIGKILL)
    return bundle


def main(jumar, out):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        support.JUMAR = jumar
        os.environ |= {"JUMAR_HOME": str(home), "GIT_CONFIG_GLOBAL": os.devnull}
        repo = support.Repo(Path(folder, "project"))
        out.mkdir()
        shutil.copy(leave_work(repo, home), out)
        shutil.copytree(repo.root / "proposals", out / "proposals")
        repo.git("bundle", "create", out / "repo.bundle", "--branches", "--glob=refs/jumar")
        with closing(sqlite3.connect(next(home.glob("projects/*/store.db")))) as store:
            version = "PRAGMA user_version = {};\n".format(*store.execute("PRAGMA user_version").fetchone())
            (out / "store.sql").write_text("\n".join([*store.iterdump(), version]), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())
