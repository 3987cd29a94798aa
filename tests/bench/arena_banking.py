"""A real arena: SmolLM2-135M-Instruct answers, and mutates, on three easily confused intents of BANKING77.

    python -m tests.bench.arena_banking banking77-test.csv

The data is PolyAI's (Casanueva et al., 2020; CC BY 4.0). See local_model.py for what serving the model needs.
"""

import csv
import json
import os
import sys
import tempfile
from pathlib import Path

from tests.bench.local_model import serving
from tests.support import Repo

INTENTS = {"card_arrival": "missing", "card_delivery_estimate": "estimate", "order_physical_card": "order"}
PROMPT = """\
You sort the messages of a bank's customers.
Reply with one word: missing, estimate or order.
"""
SCORE = f"""\
import json, sys

case = json.load(sys.stdin)
named = [word for word in {list(INTENTS.values())} if word in case["output"].lower()]
feedback = "The one word to say was " + case["expected"]
print(json.dumps({{"score": named == [case["expected"]], "feedback": feedback}}))
"""
CONFIG = """\
[agents.answers]
use = "model"
model = "smollm2"
base_url = "{url}"
max_tokens = 60
temperature = 0

[agents.edits]
use = "model"
model = "smollm2"
base_url = "{url}"
max_tokens = 200
temperature = 0.7

[workflows.breed]
kind = "arena"
prompt_file = "prompt.md"
fixtures = "fixtures.jsonl"
agent = "answers"
mutator = "edits"
score = {{ command = "{python} -S score.py" }}
max_calls = 300
iterations = 12
workers = 1
"""


def main(data):
    with Path(data).open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["category"] in INTENTS]
    fixtures = "".join(
        json.dumps({"input": row["text"], "expected": INTENTS[row["category"]]}) + "\n" for row in rows
    )
    with serving() as url, tempfile.TemporaryDirectory() as scratch:
        os.environ["JUMAR_HOME"] = f"{scratch}/home"
        config = CONFIG.format(url=url, python=sys.executable)
        files = {"prompt.md": PROMPT, "fixtures.jsonl": fixtures, "score.py": SCORE, "jumar.toml": config}
        repo = Repo(f"{scratch}/project").commit(files)
        for command in ("run breed", "leaderboard breed --all", "efficiency"):
            done = repo.jumar(*command.split(), code=None)
            print(f"$ jumar {command}\n{done.stderr}{done.stdout}", flush=True)
        for proposal in repo.json("approvals")["approvals"]:
            print(proposal["diff"])
        repo.jumar("stop")


if __name__ == "__main__":
    main(*sys.argv[1:])
