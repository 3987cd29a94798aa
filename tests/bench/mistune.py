"""A real job: cut ruff's findings in mistune 3.4.0, one rule an attempt, with its own tests as the guard.

python -m tests.bench.mistune
"""

import shutil
import subprocess
import sys
import tarfile
import time
from collections import Counter

from tests.bench.stage import scratch_repo, table
from tests.toy import config

RUFF = f"{sys.executable} -m ruff check --isolated --no-cache --select ALL --ignore D,ANN -q"
GUARD = f"PYTHONPATH=src PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {sys.executable} -m pytest -q"
AGENT = f"""
import json, subprocess, sys
from collections import Counter

ruff, prompt = {RUFF.split()!r}, sys.stdin.read()
if "fails the guard. Repair it" in prompt:
    sys.exit()
found = json.loads(subprocess.run([*ruff, "--output-format", "json", "src"], capture_output=True).stdout)
fixable = Counter(each["code"] for each in found if each["fix"])
for rule in [rule for rule, _ in fixable.most_common() if f"Fix {{rule}} [" not in prompt][:1]:
    subprocess.run([*ruff, "--fix-only", "--unsafe-fixes", "--fixable", rule, "src"])
    print("Fix", rule)
"""


def fetch(repo):
    download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--no-binary", "mistune"]
    subprocess.run([*download, "mistune==3.4.0", "-d", repo.root.parent], check=True)
    with tarfile.open(repo.root.with_name("mistune-3.4.0.tar.gz")) as archive:
        archive.extractall(repo.root.parent, filter="data")
    shutil.copytree(repo.root.with_name("mistune-3.4.0"), repo.root, dirs_exist_ok=True)


def shell(repo, command):
    return subprocess.run(
        command, shell=True, cwd=repo.root, check=True, capture_output=True, text=True
    ).stdout


def main(repo):
    fetch(repo)
    verify = f"{RUFF} --exit-zero --output-format json-lines src | wc -l"
    lint = {"kind": "optimize", "goal": "Cut ruff findings", "direction": "lower", "scope": ["src/**/*.py"]}
    lint |= {"verify": verify, "guard": GUARD, "agent": f"{sys.executable} fix_rule.py", "iterations": 15}
    repo.write({"fix_rule.py": AGENT, "jumar.toml": config(lint=lint)}).commit()
    head, began = repo.git("rev-parse", "HEAD"), time.monotonic()
    run = repo.json("run", "lint")
    seconds = time.monotonic() - began
    untouched = repo.git("rev-parse", "HEAD") == head and not repo.git("diff", "HEAD")
    repo.jumar("approve", run["proposal"])
    statuses = Counter(row["status"] for row in repo.json("history", "lint")["attempts"][1:])
    facts = {
        "Findings": f"{run['baseline']:g} → {shell(repo, verify).strip()}",
        "Attempts": ", ".join(f"{times} {status}" for status, times in statuses.items()),
        "Time": f"{seconds:.0f} s",
        "Checkout untouched until approval": untouched,
        "mistune's tests afterwards": shell(repo, GUARD).splitlines()[-1],
    }
    table(list(facts), [facts.values()])
    assert untouched and run["best"] < run["baseline"]


if __name__ == "__main__":
    with scratch_repo() as scratch:
        main(scratch)
