"""Each recipe's files and commands as they stand, on a small project, with a script in Claude Code's place."""

import json
import sys
import tomllib
from pathlib import Path

from tests.docs.pages import blocks
from tests.support import Clock
from tests.workflows.chats.support import Logs


def test_a_speed_up_is_kept_only_with_the_same_answers_and_memory(reader):
    recipe = "Make a program faster"
    slow = "def summarize(text):\n    sum(range(500_000))\n    return len(text)\n"
    test = "import unittest\nclass Report(unittest.TestCase):\n    def test_it(self): import src.report\n"
    reader.repo.commit({"src/report.py": slow, "data/sample.log": "a b\n", "test_report.py": test})
    reader.repo.write({"private/real.log": "c d e\n"})
    reader.save(*blocks("recipes", "python", recipe), *blocks("recipes", "toml", recipe))
    reader.claude("""
        if grep -q range src/report.py; then echo 'def summarize(text): return 0'
        elif grep -q 'return 0' src/report.py; then echo 'held = b"x" * 30_000_000; summarize = len'
        else echo 'summarize = len'; fi > "$TMPDIR/new"
        cp "$TMPDIR/new" src/report.py; echo Count once""")
    reader.follow(*blocks("recipes", "sh", recipe), once=True)
    (attempt,), proposal, diff = reader.result("speed")
    assert attempt.status == "keep" and "+summarize = len\n" in diff and "held" not in diff
    assert "holdout" in proposal.sealed.lower()


def test_a_training_run(reader):
    recipe = "Improve a training run"
    train = "from prepare import FLOOR\nRATE = 3\nprint(f'---\\nval_bpb:  {FLOOR + 1 / RATE:.6f}\\nnum_steps: 953')\n"
    prepare = "import os\nFLOOR = float(open(os.path.expanduser('~/.cache/autoresearch/floor')).read())\n"
    reader.repo.commit(
        {"train.py": train, "prepare.py": prepare, "program.md": "# autoresearch\n", ".gitignore": ".venv\n"}
    )
    reader.shell("mkdir -p ~/.cache/autoresearch && echo 0.5 > ~/.cache/autoresearch/floor")
    reader.shell("python3 -m venv --without-pip .venv")
    reader.claude("sed -i 's/RATE = 3/RATE = 4/' train.py; echo Raise the rate")
    printed = reader.follow(*blocks("recipes", "sh", recipe))
    (attempt,), _, _ = reader.result("val_bpb")
    assert (attempt.status, attempt.metric) == ("keep", 0.75) and "# val_bpb" in printed
    (shown,) = blocks("recipes", "toml", recipe)
    assert tomllib.loads(shown)["workflows"] == tomllib.loads(reader.repo.read("jumar.toml"))["workflows"]


def test_coverage(reader):
    reader.env["PATH"] = f"{Path(sys.executable).parent}:{reader.env['PATH']}"
    reader.env |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "pytest_cov.plugin"}  # for speed
    test = "import shop\ndef test_it(): assert shop\n"
    reader.repo.commit({"shop.py": "def total():\n    return 1\n", "test_shop.py": test})
    reader.claude("echo 'def test_total(): assert shop.total() == 1' >> test_shop.py; echo Test the total")
    reader.follow(*blocks("recipes", "sh", "Raise test coverage"), once=True)
    (attempt,), _, diff = reader.result("coverage")
    assert (attempt.metric, attempt.delta) == (100, 50) and "+def test_total" in diff


def test_chats_are_set_up_and_counted(reader):
    reader.repo.commit()
    Logs(reader.home, reader.repo.root, Clock()).chat("one", "Go", "Done.")
    printed = reader.follow(*blocks("recipes", "sh", "Improve AGENTS.md from your chats"))
    assert "Claude Code: 1 chat " in printed and reader.repo.git("ls-files") == "AGENTS.md\njumar.toml"


def test_a_prompt(reader):
    recipe = "Improve a prompt"
    (fixture,) = map(json.loads, blocks("recipes", "json", recipe))
    rows = (json.dumps(fixture | {"input": f"{fixture['input']}, on order {n}"}) + "\n" for n in range(8))
    reader.repo.commit({"prompts/triage.md": "Name the team.\n", "tickets.jsonl": "".join(rows)})
    reader.save(*blocks("recipes", "toml", recipe))
    reader.claude("""
        if ! echo "$*" | grep -q haiku; then echo 'Charges go to billing.' >> prompts/triage.md; echo Name billing
        elif grep -q billing "$JUMAR_SYSTEM_FILE"; then echo billing; else echo sales; fi""")
    printed = reader.follow(*blocks("recipes", "sh", recipe))
    assert "+Charges go to billing." in reader.result("triage")[2] and "SEALED" in printed
