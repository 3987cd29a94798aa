"""A project whose agent answers a topic's questions only if its prompt holds that topic's rule."""

import json

import tomli_w

TOPICS = ("apples", "boats", "clocks", "drums")
ANSWER = """\
read -r topic rest
echo "$topic $rest" >> "$LOG/answers"
if grep -q "^Mind $topic" "$JUMAR_SYSTEM_FILE"; then echo "${topic}!"; else echo "no idea"; fi
"""
# It reads the first failure, and adds that topic's rule.
MUTATE = """\
cat > "$LOG/prompt-$JUMAR_ITERATION"
topic=$(sed -n 's/^Input: \\([a-z]*\\) .*/\\1/p' "$LOG/prompt-$JUMAR_ITERATION" | head -n 1)
echo "Mind $topic." >> prompt.md
echo "Add the rule for $topic. Targets: 1"
"""


def rows(count, topics=TOPICS):
    cases = ((topics[n % len(topics)], n) for n in range(count))
    return "".join(
        json.dumps({"input": f"{t} question number {n} of the set", "expected": f"{t}!"}) + "\n"
        for t, n in cases
    )


class Log:
    """A folder that the scripts may write, as $LOG."""

    def __init__(self, repo):
        self.path = repo.root.parent / "log"
        self.path.mkdir(exist_ok=True)

    def script(self, text):
        return f"LOG={self.path}\n{text}"

    def read(self, name):
        return (self.path / name).read_text()

    def lines(self, name):
        return self.read(name).splitlines() if (self.path / name).exists() else []

    def prompts(self):
        return "\n".join(path.read_text() for path in self.path.glob("prompt-*"))


def arena(repo, mutate=MUTATE, answer=ANSWER, fixtures=24, files=(), others=(), **keys):
    """Commit the arena `breed`."""
    log = Log(repo)
    table = {
        "kind": "arena",
        "prompt_file": "prompt.md",
        "fixtures": "fixtures.jsonl",
        "agent": "sh answer.sh",
        "mutator": "sh tools/mutate.sh",
        "max_calls": 200,
    } | keys
    config = {"settings": {"writable": [str(log.path)]}, "workflows": {"breed": table, **dict(others)}}
    repo.commit(
        {
            "prompt.md": "Answer briefly.\n",
            "fixtures.jsonl": rows(fixtures),
            "answer.sh": log.script(answer),
            "tools/mutate.sh": log.script(mutate),
            "jumar.toml": tomli_w.dumps(config),
            **{
                name: log.script(text) if name.endswith(".sh") else text for name, text in dict(files).items()
            },
        }
    )
    return log
