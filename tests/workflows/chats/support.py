"""Logs that Claude Code 2.1 and Codex 0.177 (the old ones: 2.0 and 0.98) wrote against the mock, cut down."""

import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path

import tomli_w

from jumar.core.text.units import DAY

DATA = Path(__file__).with_name("data")
RECORDED = datetime(2027, 1, 4, 19, tzinfo=UTC).timestamp()  # just after the last of them
PASSWORD = "planted-dummy-0001"
NAMES = ("Right first time", "Project knowledge", "Verification", "Scope")


def iso(time):
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Logs:
    def __init__(self, home, root, clock):
        self.home, self.root, self.clock, self.start = home, root, clock, clock()

    def lines(self, name, folder=None, days_ago=1):
        def moved(found):
            return iso(datetime.fromisoformat(found[0]).timestamp() - RECORDED + self.start - days_ago * DAY)

        text = re.sub(r"2027-01-04T[\d:.]+Z", moved, (DATA / f"{name}.jsonl").read_text())
        return text.replace('"/project', json.dumps(str(folder or self.root))[:-1]).splitlines(keepends=True)

    def put(self, name, lines=None, *, idle=3600, **options):
        """Write a log where its agent would. Its name begins with the agent's."""
        slug = re.sub(r"[^A-Za-z0-9]", "-", str(options.get("folder") or self.root))
        claude, codex = f".claude/projects/{slug}/{name}", f".codex/sessions/2027/01/04/rollout-{name}"
        path = self.home / f"{claude if name.startswith('claude') else codex}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(lines or self.lines(name, **options)))
        os.utime(path, (self.clock() - idle,) * 2)
        return path

    def chat(self, name, *turns, folder=None, time=None):
        """A chat of Claude Code, in which the user and the agent speak in turn."""
        records = (
            {
                "type": "assistant" if n % 2 else "user",
                "message": {"content": [{"type": "text", "text": text}] if n % 2 else text},
                "uuid": f"{name}-{n}",
                "cwd": str(folder or self.root),
                "timestamp": iso((time or self.start - DAY) + n),
            }
            for n, text in enumerate(turns or (name, "Done."))
        )
        return self.put(f"claude-{name}", [json.dumps(each) + "\n" for each in records], folder=folder)


def configure(
    repo, judge="", analyst="", instructions="# Shop\n\n## Commands\n- Test with `nosetests`.\n", **keys
):
    workflows = {"mine": {"kind": "chats", "from": ["claude", "codex"]} | keys}
    if judge:
        workflows["score"] = {"kind": "evaluate", "of": "mine", "agent": judge}
    if analyst:
        workflows["trend"] = {"kind": "drift", "of": "mine", "agent": analyst}
    repo.commit({"jumar.toml": tomli_w.dumps({"workflows": workflows}), "AGENTS.md": instructions})


def judge_of(words):
    """A judge that gives 0.2 to a chat with these words in it, and otherwise about 0.9."""
    scores = json.dumps({"scores": dict.fromkeys(NAMES, "%s")}).replace('"%s"', "$s").replace('"', '\\"')
    return f"""t=$(cat); s=9; case $t in *'{words}'*) s=2;; esac; s=0.$s$((${{#t}} % 3)); echo "{scores}" """


def chats(driver):
    return driver.store.runs.find(kind="chat")


def transcript(driver, run):
    return driver.store.runs.transcript(run.id).read_text()
