"""A project with a history worth showing, made by running every loop for real with scripted agents."""

import json
import os
import random
import shutil
import sys
import time
from pathlib import Path

from jumar.core.interchange.record import Friction, Record
from jumar.core.supervisor import Supervisor, demo
from screenshots.stand_in import TOPICS
from tests.support import Repo

HERE = Path(__file__).parent
TEMPLATES = Path(demo.__file__).parents[1] / "templates"
# Each agent's script, and the dollars that a million tokens in and out are taken to cost.
AGENTS = {
    "coder": ("coder", 15, 75),
    "scout": ("scout", 15, 75),
    "judge": ("judge", 3, 15),
    "analyst": ("analyst", 15, 75),
    "large": ("expert", 15, 75),
    "small": ("expert", 1, 5),
    "classifier": ("classifier", 0.5, 2),
    "mutator": ("mutator", 15, 75),
    "reviewer": ("reviewer", 15, 75),
}


def make_project(root):
    demo.make_demo(root)
    shutil.copytree(HERE / "project", root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(TEMPLATES / "review/prompts", root / "prompts", dirs_exist_ok=True)
    shutil.copy(TEMPLATES / "program/program.md", root)
    with (root / "jumar.toml").open("a") as config:
        for name, (script, cost_in, cost_out) in AGENTS.items():
            command = json.dumps(f"'{sys.executable}' -S '{HERE / 'stand_in.py'}' {script}")
            config.write(
                f"[agents.{name}]\ncommand = {command}\nprice = {{ input = {cost_in}, output = {cost_out} }}\n"
            )
    asks = (
        "Order {n}: I have a question about the {word}",
        "Can someone look at the {word} from ticket {n}?",
    )
    rows = [
        {"input": ask.format(n=4100 + 7 * n, word=word), "expected": label}
        for n in range(8)
        for word, label in TOPICS.items()
        for ask in asks
    ]
    (root / "fixtures.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return Repo(root).commit(message="Add the report and the loops")


def live_a_day(repo):
    """Leaves proposals waiting, and a chain held at a gate."""
    with Supervisor(repo.root) as jumar:
        jumar.trust()
        jumar.engine.attach()
        jumar.approve(jumar.run("shrink").proposal)
        for turn in range(24):
            if turn == 14:
                program = repo.read("program.md").replace(
                    "- Check each claim", "- Quote the line. Check each claim"
                )
                repo.commit({"program.md": program})
            jumar.run("scout")
            while jumar.status().runs:
                time.sleep(0.05)
        jumar.run("speed", iterations=10)
        for word in TOPICS:
            jumar.run("triage", f"Where is my {word}?")
        _route_and_record(jumar)
        for name in ("breed", "cheaper", "retro", "trend"):
            jumar.run(name)
        jumar.wait(jumar.start_chain(["scout", "links", "triage"]).id)
        jumar.run("nightly")
        jumar.engine.detach(keep_running=False)


def keep_working(repo):
    """Start a search whose two agents stay at work until it is stopped."""
    pace = {"STAND_IN_SKIP": "10", "STAND_IN_PAUSE": "600"}
    repo.jumar("run", "speed", "--workers", 2, "--detach", env=os.environ | pace)


def _route_and_record(jumar):
    """Simulated outside agents, of which the candidate's succeed a little more often."""
    draw = random.Random(1)
    for _ in range(300):
        given = jumar.review.route()
        success = draw.random() < (0.9 if given.version.endswith("2.md") else 0.84)
        friction = [Friction("SETUP.md", "It says `make check`, but there is no Makefile.")] * (
            draw.random() < 0.2
        )
        outcome = "success" if success else "failure"
        cost = round(draw.uniform(0.2, 0.6), 2)
        jumar.review.record(
            Record(given.ticket, outcome, friction=friction, cost_usd=cost, read=["SETUP.md"])
        )
