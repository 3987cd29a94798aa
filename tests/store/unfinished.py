"""Have this jumar run every kind of workflow and leave work unfinished, and keep that as a release's fixture.

python -m tests.store.unfinished VERSION
"""

import json
import os
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import tomli_w

from jumar.core.store.store import Store
from tests.scout import DECLINE, MEND, PROGRAM, add_scores
from tests.support import Driver, Repo, until
from tests.toy import task
from tests.workflows.arena.support import rows
from tests.workflows.chats.support import Logs, judge_of
from tests.workflows.review.support import DUEL, NEW, OLD, ROUTING

DATA = Path(__file__).with_name("data")
NEUTRAL = "/srv/shop"  # stands in the fixture for the folder in which it was made
FILES = {
    "climb.sh": '[ "$HANG$JUMAR_ITERATION" = yes3 ] && sleep 60\necho $((JUMAR_ITERATION + 10)) > value; echo Up',
    "add.sh": 'echo 1 > "parts/$(ls parts | wc -l)"; echo Add a part',
    "answer.sh": 'read -r topic _; grep -q "^Mind $topic" "$JUMAR_SYSTEM_FILE" && echo "$topic!" || echo No',
    "mutate.sh": r"sed -n 's/^Input: \([a-z]*\) .*/Mind \1./p' | head -n 1 >> prompt.md; echo Add a rule",
    "mend.sh": MEND,
    "scan.sh": """grep -q filings "$JUMAR_SYSTEM_FILE" && echo MARK 0.9 || echo MARK 0.2
        echo $JUMAR_RUN_ID >> seen; echo 'JUMAR_USAGE {"cost_usd": 0.01}' >&2""",
    "judge.sh": r"""prompt=$(cat); set -- $(echo "$prompt" | sed -n 's/^MARK //p' | tail -n 2)
        case $prompt in
        *'"A"'*) printf '{"A": {"Coverage": %s, "Depth": %s}, "B": {"Coverage": %s, "Depth": %s}}' $1 $1 $2 $2;;
        *) printf '{"scores": {"Coverage": %s, "Depth": 1}}' $1;;
        esac""",
    "listen.sh": judge_of("pytest"),
    "value": "10\n",
    "parts/0": "1\n",
    "prompt.md": "Answer.\n",
    "fixtures.jsonl": rows(24),
    "program.md": PROGRAM,
    "scan.md": PROGRAM,
    "AGENTS.md": "# Shop\n",
    "skill.md": "Be brief.\n",
    "app.log": "ERROR the disk is full\n",
    ROUTING: json.dumps({"tracks": DUEL}),
    OLD: "Tidy up.\n",
    NEW: "Tidy up well.\n",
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
    "wide": {
        **{"kind": "optimize", "goal": "Raise the count", "scope": ["parts/*"], "iterations": 3},
        **{"verify": "cat parts/* | grep -cx 1", "agent": "sh add.sh"},
    },
    "breed": {
        **{"kind": "arena", "prompt_file": "prompt.md", "fixtures": "fixtures.jsonl", "iterations": 2},
        **{"agent": "sh answer.sh", "mutator": "sh mutate.sh"},
    },
    "scan": {
        **{"kind": "task", "agent": "sh scan.sh", "prompt": "Scan", "program": "scan.md"},
        **{"state": ["seen"], "replay": True, "replay_pairs": 8},
    },
    "score": {"kind": "evaluate", "of": "scan", "agent": "sh judge.sh"},
    "amend": {"kind": "drift", "of": "scan", "agent": MEND.replace("program.md", "scan.md")},
    "chats": {"kind": "chats", "from": ["claude"]},
    "listen": {"kind": "evaluate", "of": "chats", "agent": "sh listen.sh"},
    "cheaper": {
        **{"kind": "cost", "of": ["scout"], "candidates": ["echo No"]},
        **{"fixtures": "fixtures.jsonl", "max_calls": 8},
    },
    "tidy": {"kind": "task", "agent": "echo tidy > shelf; echo Tidy the shelf", "routing": ROUTING},
    "retro": {"kind": "review", "agent": "echo Nothing to change", "routing": ROUTING},
    "faults": {"kind": "bugs", "agent": "echo Probably a leak.", "logs": ["app.log"]},
    "polish": {
        **{"kind": "enhance", "files": ["skill.md"], "max_findings": 1},
        "agent": "echo Be kind. >> skill.md; echo docs: Ask for kindness",
    },
}


def work(repo, home):
    """Leaves proposals pending, a chain held and ideas queued."""
    repo.commit(FILES | {"jumar.toml": tomli_w.dumps({"workflows": WORKFLOWS})})
    logs = Logs(home, repo.root, time.time)
    logs.chat("calm", "Add a test.", "Done.")
    logs.chat("cross", "Run the tests.", "I ran nose.", "No, use pytest.", "Done.")
    with closing(Driver(repo)) as driver:
        add_scores(driver.store, DECLINE)
        driver.approve(driver.run("tidy").proposal)
        scan = driver.run("scan")
        for name in ("chats", "note", "wide", "breed", "amend", "cheaper", "retro", "faults", "polish"):
            driver.engine.queue.add(name, "operator", "")
        assert driver.run("both").status == "waiting"
        assert not (failed := driver.store.runs.find(status="failed")), failed
    repo.jumar("rescore", scan.id, "--set", "Coverage=0.3", "--note", "Acme is there.")
    for idea in ("Add a bolt", "Add a nut"):
        repo.jumar("idea", "wide", idea)


def cut_off(repo, data):
    """Leaves a search that lost its engine in its third attempt."""
    repo.jumar("run", "up", "--detach", env={"HANG": "yes"})
    with closing(Store(data)) as store:
        until(lambda: store.activities.count(iteration=3, phase="optimizer"))
    os.kill(int((data / "engine.lock").read_text()), signal.SIGKILL)


def scrub(data, folder):
    """Takes the temporary folder's path out of the store's facts and the transcripts."""
    with closing(sqlite3.connect(data / "store.db")) as store, store:
        store.execute("UPDATE facts SET value = CAST(replace(value, ?, ?) AS BLOB)", (str(folder), NEUTRAL))
    for path in data.glob("runs/*/*.log"):
        path.write_bytes(path.read_bytes().replace(bytes(folder), NEUTRAL.encode()))


def dump(data):
    with closing(sqlite3.connect(data / "store.db")) as store:
        version = "PRAGMA user_version = {};\n".format(*store.execute("PRAGMA user_version").fetchone())
        return "\n".join([*store.iterdump(), version])


def contents(folder):
    """The name and bytes of each file, and of each member of an archive."""
    for path in filter(Path.is_file, folder.rglob("*")):
        yield path.name, path.read_bytes()
        if path.suffix == ".zip":
            with ZipFile(path) as archive:
                yield from ((name, archive.read(name)) for name in archive.namelist())


def require_no_paths(out, folder):
    """A dump shows a blob in hexadecimal, so that form is sought too."""
    paths = [os.fsencode(path) for path in (folder.name, sys.prefix, DATA.parents[2])]
    for name, content in contents(out):
        for path in paths:
            assert path not in content and path.hex().upper().encode() not in content, f"{name} has {path}"


def main(version):
    # The killed engine's children may still write while the folder is removed.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        (out := folder / "out").mkdir()
        (home := folder / "home").mkdir()
        os.environ |= {"HOME": str(home), "JUMAR_HOME": str(folder / "data"), "GIT_CONFIG_GLOBAL": os.devnull}
        os.environ.pop("CLAUDE_CONFIG_DIR", None)
        work(repo := Repo(folder / "project"), home)
        (data,) = folder.glob("data/projects/*")
        scrub(data, folder)
        repo.jumar("export", "--bundle", out / "bundle.zip")
        cut_off(repo, data)
        scrub(data, folder)

        (out / "store.sql").write_text(dump(data), encoding="utf-8")
        shutil.make_archive(out / "runs", "zip", data, "runs")
        shutil.copytree(repo.root / "proposals", out / "proposals")
        repo.git("bundle", "create", out / "repo.bundle", "--branches", "--glob=refs/jumar")
        require_no_paths(out, folder)
        shutil.rmtree(DATA / version, ignore_errors=True)
        shutil.copytree(out, DATA / version)


if __name__ == "__main__":
    main(sys.argv[1])
