"""A project with the program loop, whose agents are shell scripts."""

import json
import shlex

import tomli_w

from jumar.core.store.scores import Evaluations, scored
from jumar.core.text.units import DAY
from tests.formats.samples import PROGRAM as SAMPLE

PROGRAM = SAMPLE.replace("Top 3 depth", "Depth")
ECHO_JUDGE = "sed -n 's/^REPLY //p' | tail -1"  # a run's input says what the judge replies
MEND = "sed -i 's/the news first/the filings first/' program.md; echo 'Search the filings'; echo 'They are fuller.'"


def setup(repo, *, worker="cat", judge=ECHO_JUDGE, analyst=MEND, score=(), trend=(), files=(), **tables):
    agents = {"worker": worker, "judge": judge, "analyst": analyst}
    workflows = {
        "scout": {"kind": "task", "agent": "worker", "prompt": "{{input}}"} | dict(tables.pop("scout", ())),
        "score": {"kind": "evaluate", "of": "scout", "agent": "judge"} | dict(score),
        "trend": {"kind": "drift", "of": "scout", "agent": "analyst"} | dict(trend),
    }
    config = {"agents": {name: {"command": text} for name, text in agents.items()}, "workflows": workflows}
    return repo.commit({"jumar.toml": tomli_w.dumps(config | tables), "program.md": PROGRAM, **dict(files)})


def reply(coverage=0.8, depth=0.7, **more):
    return "REPLY " + json.dumps({"scores": {"Coverage": coverage, "Depth": depth}, "notes": "Seen."} | more)


def writes(text):
    """An analyst that puts this text in the program's place."""
    return f"printf %s {shlex.quote(text)} > program.md; echo Rewrite"


def rows(coverage, end=0.0, notes="", **fields):
    """One run a day, the last at `end`."""
    days = range(1 - len(coverage), 1)
    return [
        scored(
            "scout", f"day{day}", end + day * DAY, {"Coverage": value, "Depth": 0.8}, notes=notes, **fields
        )
        for day, value in zip(days, coverage, strict=True)
    ]


def wobble(level, days):
    return [round(level + (-0.02, 0.01, 0.02, -0.01)[day % 4], 2) for day in range(days)]


DECLINE = wobble(0.85, 23) + wobble(0.62, 7)


def add_scores(store, coverage, **fields):
    Evaluations(store.db).merge(rows(coverage, store.now() - 60, **fields))


def stored(driver):
    return Evaluations(driver.store.db).find()


def calls(driver, role):
    return driver.store.calls.count(role=role)


def transcript(driver, run):
    return driver.store.runs.transcript(run.id).read_text()


def tick(repo, file):
    text = repo.read(file)
    assert "- [ ] Approve" in text
    (repo.root / file).write_text(text.replace("- [ ] Approve", "- [x] Approve"))
