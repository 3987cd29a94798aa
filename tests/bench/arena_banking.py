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
# Left to itself, so small a model chats on and names no intent. A grammar holds it to the three words.
ANSWER = """\
import json, os, sys, urllib.request

said = {"system": open(os.environ["JUMAR_SYSTEM_FILE"]).read(), "user": sys.stdin.read()}
body = {
    "messages": [{"role": role, "content": text} for role, text in said.items()],
    "grammar": 'root ::= "missing" | "estimate" | "order"',
    "temperature": 0,
}
request = urllib.request.Request(sys.argv[1] + "/chat/completions", json.dumps(body).encode())
print(json.load(urllib.request.urlopen(request))["choices"][0]["message"]["content"])
"""
CONFIG = """\
[agents.answers]
command = "{python} -S answer.py {url}"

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
max_calls = 300
iterations = 8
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
        files = {"prompt.md": PROMPT, "fixtures.jsonl": fixtures, "answer.py": ANSWER, "jumar.toml": config}
        repo = Repo(f"{scratch}/project").commit(files)
        for command in ("run breed", "leaderboard breed --all", "efficiency"):
            done = repo.jumar(*command.split(), code=None)
            print(f"$ jumar {command}\n{done.stderr}{done.stdout}", flush=True)
        for proposal in repo.json("approvals")["approvals"]:
            print(proposal["diff"])
        repo.jumar("stop")


if __name__ == "__main__":
    main(*sys.argv[1:])
