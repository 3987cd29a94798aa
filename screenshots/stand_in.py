"""Scripted agents for the pictures. The runs are real; these stand in for the models."""

import json
import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path

TOPICS = {
    "refund": "billing",
    "invoice": "billing",
    "password": "account",
    "crash": "bug",
    "timeout": "bug",
    "parcel": "shipping",
    "export": "feature",
}
EDITS = [
    ("Name the status codes that count as errors", "int(status) >= 400", "int(status) in range(400, 600)"),
    (
        "Read each line once in slowest()",
        "(parse(line)[3], parse(line)[1]) for line in lines",
        "(size, path) for _, path, _, size in map(parse, lines)",
    ),
    ("Count each distinct path once", "for path in paths}", "for path in set(paths)}"),
    ("Drop the check for empty lines", " if line.strip()]", "]"),
    (
        "Keep the clients that were seen in a set",
        "seen = []\n    for client, *_ in map(parse, lines):\n"
        "        if client not in seen:\n            seen.append(client)\n    return len(seen)",
        "return len({client for client, *_ in map(parse, lines)})",
    ),
    (
        "Sort in place",
        "return sorted(sizes, reverse=True)[:10]",
        "sizes.sort(reverse=True)\n    return sizes[:10]",
    ),
    ("Parse a line once, and remember it", "def parse(line):", "@cache\ndef parse(line):"),
    ("Match from the start of the line", "re.search(", "re.match("),
    ("Sum the errors without a list", "len([status for", "sum([1 for"),
    ("Strip lines before they are parsed", "[line for line in", "[line.strip() for line in"),
    ("Take the ten largest without a full sort", "[:10]", "[0:10]"),
    ("Split the text on newlines alone", "text.splitlines()", 'text.split("\\n")'),
]


def coder(prompt):
    turn = int(os.environ["JUMAR_ITERATION"]) - 1 + int(os.environ.get("STAND_IN_SKIP", 0))
    title, old, new = EDITS[turn % len(EDITS)]
    path = Path("report.py")
    text = path.read_text().replace(old, new)
    if "@cache" in new:
        text = text.replace("import re\n", "import re\nfrom functools import cache\n")
    path.write_text(text)
    print(title)
    for command in (
        "git diff --stat",
        "git diff -U2 | tail -n +5",
        "python3 -m unittest -v test_report 2>&1 | sed 's/ (.*)//; /^---/d'",
    ):
        print(f"\n$ {command.split(' |')[0].removesuffix(' 2>&1')}", flush=True)
        subprocess.run(command, shell=True, check=False)
    time.sleep(float(os.environ.get("STAND_IN_PAUSE", 0)))


def scout(prompt):
    print("report.py parses each line several times, and squeeze.py has no test for empty input.")
    if "what it costs" in Path(os.environ["JUMAR_SYSTEM_FILE"]).read_text():
        print("The first costs most: it slows every nightly report.")


def judge(prompt):
    if "# Attempt A" in prompt:
        a, b = prompt.partition("# Attempt A")[2].split("# Attempt B")
        reply = {"A": _scores(a, True, random), "B": _scores(b, True, random)}
        reply["notes"] = "Only one of them says which point matters most."
    else:
        cited = "Quote the line" in prompt
        reply = {"scores": _scores(prompt, cited, random.Random(os.environ["JUMAR_RUN_ID"]))}
        reply["notes"] = "Both points name a file." if cited else "No line is quoted."
    print(json.dumps(reply))


def _scores(work, cited, draw):
    importance = 0.95 if "costs most" in work else 0.66
    levels = {"Evidence": 0.88 if cited else 0.5, "Importance": importance, "Clarity": 0.9}
    return {name: round(min(draw.gauss(level, 0.05), 1), 2) for name, level in levels.items()}


def analyst(prompt):
    path, rule = Path("program.md"), "- Say of each point what it costs, and put the costliest first.\n"
    path.write_text(path.read_text().replace("## Strategies\n", f"## Strategies\n{rule}"))
    print("Rank the points by what they cost\nThe reports list faults without saying which one matters.")


def classifier(prompt):
    rules = re.findall(r"mentions (\w+), answer (\w+)", Path(os.environ["JUMAR_SYSTEM_FILE"]).read_text())
    print(next((label for word, label in rules if word in prompt), "other"))


def expert(prompt):
    print(next(label for word, label in TOPICS.items() if word in prompt))


def mutator(prompt):
    path = Path("prompts/triage.md")
    missing = [word for word in TOPICS if word in prompt and word not in path.read_text()]
    word = random.choice(missing or list(TOPICS))
    path.write_text(f"{path.read_text()}If the message mentions {word}, answer {TOPICS[word]}.\n")
    print(f"Send messages about {word} to {TOPICS[word]}")


def reviewer(prompt):
    path = Path("SETUP.md")
    path.write_text(path.read_text().replace("make check", "python3 -m unittest"))
    print(
        "Name the command that really runs the tests\nThere is no Makefile, and runs lose time looking for one."
    )
    print("Recommend (success of upkeep): Split the upkeep prompt into one for code and one for docs")


if __name__ == "__main__":
    asked = sys.stdin.read()
    globals()[sys.argv[1]](asked)
    words = len(asked.split()) + len(Path(os.environ["JUMAR_SYSTEM_FILE"]).read_text().split())
    print("JUMAR_USAGE", json.dumps({"input_tokens": 2 * words, "output_tokens": 20}), file=sys.stderr)
