"""The jobs that features.py times. Agents and measurements are instant scripts, so the time is jumar's own."""

import json
import re
import time
from datetime import UTC, datetime

SCENARIOS = {}
HOUR = 3600
PROGRAM = """\
# Scout
## Objective
Report what needs attention.
## Evaluation Criteria
- **Coverage**: it misses nothing.
"""
PROPOSAL = """\
# Say hello {0}
- [ ] Approve this proposal

```diff
--- a/value.txt
+++ b/value.txt
@@ -1 +1 @@
-0
+{0}1
```
"""


def scenario(usual, unit):
    """Register a job. It is played at its `usual` size and at ten times that, or once where that is 0."""

    def register(function):
        SCENARIOS[function.__name__] = function, usual, unit
        return function

    return register


def task(command, **keys):
    return {"kind": "task", "run": command, **keys}


def optimize(stage, agent="n=$JUMAR_ITERATION; echo $((n % 5 == 1 ? n : -n)) >value.txt", **others):
    """One attempt in five is kept."""
    stage.write("value.txt", "0\n")
    keys = {"goal": "Raise the value", "scope": ["value.txt", "out/**"], "verify": "cat value.txt"}
    budgets = dict.fromkeys(("budget_tokens", "daily_budget_tokens"), 10**9)
    stage.commit(speed={"kind": "optimize", "agent": agent, **keys, **budgets}, **others)


@scenario(0, "a new project")
def start(stage, _):
    stage.write("main.py", "print(1)\n")
    stage.git("add", "-A")
    stage.git("commit", "-qm", "First")
    stage.jumar("`init`", "init task")
    stage.git("add", "-A")
    stage.git("commit", "-qm", "Add jumar")
    for command in ("help", "trust", "status", "approvals", "directives", "pause", "resume"):
        stage.jumar(f"`{command}`", command)


@scenario(10, "attempts")
def search(stage, attempts):
    optimize(stage)
    run = stage.jumar("`run` of a search", f"run speed --iterations {attempts}")
    stage.jumar("`show` its proposal", f"show {run['proposal']}")
    stage.jumar("`compare`", f"compare speed {run['id']}:1 {run['id']}:6")
    stage.jumar("`export --bundle` of it", "export speed --bundle ../bundle")
    stage.jumar("`approve` its keeps", f"approve {run['proposal']}")
    stage.jumar("`undo`", f"undo {run['proposal']}")
    stage.jumar("`idea`", "idea speed Try-harder")
    stage.jumar("`gc`", "gc")


@scenario(2000, "files")
def repository(stage, files):
    for n in range(files):
        stage.write(f"src/{n // 50}/{n}.py", f"X = {n}\n")
    optimize(stage)
    run = stage.jumar("`run` of 5 attempts", "run speed --iterations 5")
    picked = stage.jumar("`pick`", f"pick {run['proposal']} 1")
    stage.jumar("`approve`", f"approve {picked['proposal']}")


@scenario(900, "new files")
def additions(stage, files):
    optimize(stage, f"echo 1 >value.txt; mkdir out; seq {files} | split -l 1 -a 5 - out/")
    stage.jumar("An attempt that adds files", "run speed --iterations 1")


@scenario(100, "files")
def proposals(stage, files):
    optimize(stage)
    stage.jumar("", "trust")
    for n in range(files):
        stage.write(f"proposals/{n}.md", PROPOSAL.format(n))
    stage.jumar("`approvals` of dropped-in files", "approvals")
    stage.jumar("`approvals` again", "approvals")
    stage.jumar("`status` with them", "status")
    stage.app("the approvals", ("", "quit"), ("2", "value.txt"))


@scenario(0, "past the limit")
def too_many_additions(stage, _):
    """The agent heeds the refusal. Most of the time goes into making the files, and deleting them."""
    flood = "mkdir out; seq 50000 | split -l 1 -a 5 - out/"
    optimize(stage, f"echo 1 >value.txt; grep -q 'edit was refused' || ({flood})")
    stage.jumar("An attempt that adds 50,000 files", "run speed --iterations 1")


@scenario(0, "past the limit")
def too_many_proposals(stage, _):
    optimize(stage)
    for n in range(10_000):
        stage.write(f"proposals/{n}.md", PROPOSAL.format(n))
    stage.jumar("`approvals` of 10,000 dropped-in files", "approvals")


@scenario(100, "workflows")
def config(stage, workflows):
    stage.commit(**{f"w{n}": task(f"echo {n}", on=[{"cron": "0 3 1 1 *"}]) for n in range(workflows)})
    stage.jumar("", "trust")
    stage.jumar("`check`", "check")
    stage.jumar("`status` of a large config", "status")
    stage.jumar("`run` of a task", "run w0")
    stage.app("first frame of a large config", ("", "w1"))


@scenario(5, "steps")
def chain(stage, steps):
    stage.commit(step=task("cat"), all={"kind": "chain", "steps": ["step"] * steps, "pass_output": True})
    stage.jumar("`run` of a chain", "run all --input hello")
    stage.jumar("`chains`", "chains")


@scenario(10_000, "runs, with 10 scores each")
def runs(stage, count):
    stage.write("program.md", PROGRAM)
    drift = {"kind": "drift", "of": "scout", "agent": "echo Nothing to change."}
    stage.commit(scout={"kind": "task", "agent": "echo done", "prompt": "Look"}, trend=drift)
    run = stage.jumar("", "run scout")
    times = {name: f"{name} - n * {HOUR}" for name in ("created", "started", "finished")}
    stage.multiply("runs", count, id="'r' || n", **times)
    stage.multiply("calls", count, id="'c' || n", run_id="'r' || n", time=f"time - n * {HOUR}")
    rows = (
        {
            "run_id": f"r{n}",
            "timestamp": time.time() - n * HOUR,
            "scores": {f"Criterion {c}": 0.6 + n * c % 7 / 20 for c in range(10)},
        }
        for n in range(1, count + 1)
    )
    stage.write("../evaluations.jsonl", (json.dumps(row) + "\n" for row in rows))
    stage.jumar("`import` of scores", "import ../evaluations.jsonl --workflow scout")
    for command in ("status", "runs", "scores scout", "signal", "report scout", "efficiency", "model-matrix"):
        stage.jumar(f"`{command.split()[0]}`", command)
    stage.jumar("`show` a run", f"show {run['id']}")
    stage.jumar("`events`", "events")
    stage.jumar("`export` of scores", "export scout --what scores -o ../scores.csv")
    stage.jumar("`run` of drift", "run trend", code=None)
    stage.python("`status()` and `runs()`", "jumar.status(), jumar.runs()")
    stage.python("`run()` of a task", "jumar.run('scout')")
    stage.app("first frame", ("", "scout"))


@scenario(5000, "attempts")
def history(stage, count):
    optimize(stage)
    rows = (f"{n}\t{n % 977}\t{'discard' if n % 9 else 'keep'}\tTry idea {n}\n" for n in range(count))
    stage.write("../log.tsv", "iteration\tmetric\tstatus\tdescription\n")
    stage.write("../log.tsv", rows)
    stage.jumar("`import` of a log", "import ../log.tsv --workflow speed --direction higher")
    stage.jumar("`history`", "history speed")
    stage.jumar("`report` of a search", "report speed")
    stage.jumar("`export` of attempts", "export speed -o ../attempts.csv")
    stage.jumar("`run` of 1 attempt after them", "run speed --iterations 1")
    stage.jumar("`export --bundle` of them", "export speed --bundle ../bundle")
    stage.jumar("`import` of that bundle, all known", "import ../bundle")
    stage.python("`history()`", "jumar.history('speed')")
    stage.app("the history", ("", "speed"), ("3", "Try idea"))


@scenario(1000, "tickets")
def routing(stage, tickets):
    for name in "ab":
        stage.write(f"prompts/{name}.md", f"Do the work in the {name} way.\n")
    track = {"weight": 1, "champion": "prompts/a.md", "candidate": "prompts/b.md"}
    stage.write("routing.json", json.dumps({"candidate_share": 0.5, "tracks": {"work": track}}))
    review = {"kind": "review", "agent": "echo {}", "routing": "routing.json", "every_runs": 10**6}
    stage.commit(retro=review)

    def draw_and_record(*labels):
        ticket = stage.jumar(labels[0], "route")["ticket"]
        stage.write(f"../{ticket}.json", json.dumps({"ticket": ticket, "outcome": "success", "pr": 1}))
        stage.jumar(labels[1], f"record ../{ticket}.json")

    draw_and_record("", "")
    version = "iif(n % 2, champion, candidate)"
    stage.multiply("tickets", tickets, id="'t' || n", version=version, issued=f"issued - n * {HOUR / 10}")
    stage.multiply("records", tickets, id="'t' || n", time=f"time - n * {HOUR / 10}")
    stage.multiply("merges", tickets, id="'t' || n")
    draw_and_record("", "")  # the review that this history has made due
    draw_and_record("`route`", "`record`")
    stage.jumar("`measure`", "measure")


@scenario(5, "MB of log")
def bugs(stage, megabytes):
    def lines(count):
        for n in range(count):
            what = (
                f"ERROR cannot reach shard {n}" if n % 12 == 0 else f"INFO served /items/{n} in {n % 90} ms"
            )
            yield f"2027-01-04 09:{n % 60:02}:00 {what} for session={n * 7919:x}".ljust(99) + "\n"

    stage.commit(faults={"kind": "bugs", "agent": "echo A shard is down.", "logs": ["../app.log"]})
    stage.write("../app.log", lines(megabytes * 10_000))
    stage.jumar("`run` of bugs", "run faults")
    stage.write("../app.log", lines(1000))
    stage.jumar("The same, after the log has grown", "run faults")


@scenario(10, "MB of transcript")
def transcript(stage, megabytes):
    stage.commit(
        talk=task(f"yes 'a line of the length that an agent prints' | head -c {megabytes}000000 >&2")
    )
    stage.jumar("`run` of a talkative task", "run talk")
    stage.jumar("`logs`", "logs talk")


@scenario(20, "fixtures")
def arena(stage, fixtures):
    stage.write("prompt.md", "Sort the ticket.\n")
    rows = ({"input": f"ticket {n}", "expected": "yes" if n % 2 else "no"} for n in range(fixtures))
    stage.write("cases.jsonl", (json.dumps(row) + "\n" for row in rows))
    agents = {"agent": "echo yes", "mutator": "date +%N >>prompt.md; echo Add a rule."}
    keys = {
        "prompt_file": "prompt.md",
        "fixtures": "cases.jsonl",
        "score": "exact",
        "max_calls": 4 * fixtures,
    }
    cost = {
        "kind": "cost",
        "of": ["sort"],
        "candidates": ["echo no"],
        "fixtures": "cases.jsonl",
        "score": "exact",
    }
    sort = {"kind": "task", "agent": "echo yes", "prompt": "Sort {{input}}"}
    polish = {"kind": "enhance", "agent": "echo docs: Name the teams", "files": ["prompt.md"]}
    stage.commit(breed={"kind": "arena", **agents, **keys}, sort=sort, cheaper=cost, polish=polish)
    stage.jumar("`run` of an arena", "run breed")
    stage.jumar("`leaderboard`", "leaderboard breed")
    stage.jumar("`run` of a cost probe", "run cheaper")
    stage.jumar("`run` of enhance", "run polish")


@scenario(20, "chats")
def chats(stage, count):
    folder = f"../home/.claude/projects/{re.sub(r'[^A-Za-z0-9]', '-', str(stage.root))}"
    for chat in range(count):
        turns = (
            {
                "type": "assistant" if n % 2 else "user",
                "message": {"content": [{"type": "text", "text": f"Turn {n} of chat {chat}. " * 20}]},
                "uuid": f"{chat}-{n}",
                "cwd": str(stage.root),
                "timestamp": datetime.fromtimestamp(time.time() - (chat + 1) * HOUR + n, UTC).isoformat(),
            }
            for n in range(100)
        )
        stage.write(f"{folder}/{chat}.jsonl", (json.dumps(turn) + "\n" for turn in turns))
    stage.write("AGENTS.md", "# Shop\n")
    stage.commit(mine={"kind": "chats", "from": ["claude"]})
    stage.jumar("`run` of chats", "run mine")
    stage.jumar("The same, with no new chat", "run mine")


@scenario(6, "past runs")
def judging(stage, count):
    stage.write("program.md", PROGRAM)
    scores = {"Coverage": 0.8}
    reply = json.dumps({"scores": scores, "notes": "Seen.", "A": scores, "B": scores})
    scout = {"kind": "task", "agent": "cat -", "prompt": "Look at {{input}}"}
    stage.commit(scout=scout)
    runs = f"[jumar.run('scout', f'topic {{n}}') for n in range({count})]"
    stage.python(
        "`run()` of each, on one engine", f"jumar.engine.attach(), {runs}, jumar.engine.detach(False)"
    )
    score = {"kind": "evaluate", "of": "scout", "agent": f"echo '{reply}'"}
    stage.commit(scout=scout, score=score)
    stage.jumar("`run` of evaluate", "run score")
    stage.commit(scout=scout | {"replay": True}, score=score)
    stage.write("program.md", "## Strategies\n- Search the filings first.\n")
    stage.jumar("`compare`, by replay", "compare scout HEAD")
