"""`jumar init --describe`: an agent drafts a workflow, jumar tries it, and the operator gets a proposal."""

import json
import tomllib
from collections.abc import Iterable

from msgspec import Struct

from jumar.core.config.appending import appended, saved
from jumar.core.config.parser import FILE, Config, Table
from jumar.core.config.specs import Settings
from jumar.core.errors import InputError, JumarError
from jumar.core.run.kind import Kind
from jumar.core.run.retry import Objection
from jumar.core.run.run import Result, Run
from jumar.core.run.task.spec import TaskSpec
from jumar.core.store.proposals import EditRules, Patch, Proposal
from jumar.core.text import digest
from jumar.core.text.fences import fenced, split_fences
from jumar.core.workflows import kind_of

KINDS = ("optimize", "task", "chain")
# A draft's commands run before anyone has read them, so it may widen neither containment nor budgets.
CLOSED = {*Settings.__struct_fields__, "hidden", "resources", "probe"} - {"timeout", "protect", "setup"}
FILES_SHOWN = 200
PROMPT = """\
Draft a workflow for jumar, which runs agents on this project. Look at the project, but edit nothing.

# What the operator wants
{description}

# The format
```toml
[workflows.NAME]
kind = "optimize"      # improves a number, one change at a time
goal = "one sentence"
scope = ["src/**"]     # the files that may change, as gitignore globs; never the benchmark
verify = "command"     # prints the number alone on its last line, and fails if it cannot measure
direction = "lower"    # or "higher"
guard = "command"      # must go on passing; leave it out only if there are no tests
agent = {agent}
# optional: target, iterations, max_time = "8h", min_delta = "2%", build = "command", setup = "command"

[workflows.OTHER]
kind = "task"          # one job; its edits are proposed
agent = {agent}
prompt = "what to do"  # or `run = "command"`, with no agent and no prompt
# optional: scope, check = "command", outputs = ["reports/**"]
```
`kind = "chain"` with `steps = ["NAME", "OTHER"]` runs workflows in order. Only if the operator asks for a \
schedule or a trigger, add `on = [{{ cron = "0 9 * * mon" }}]`, `{{ every = "1h" }}` or `{{ changed = "glob" }}`.

Commands run under `sh -c` in a clean checkout of the last commit, with .venv and node_modules read-only, \
and may write only there and in $TMPDIR. You cannot add files, so write any script into the command itself.

# Ready metrics for this project
{examples}

# Its files
{files}

# Your reply
Reply with one ```toml block that holds only the new [workflows.NAME] tables, with brief comments. \
These names are taken: {taken}."""


class DraftedTables(Struct, frozen=True):
    text: str
    names: list[str]
    report: list[str]


def run(run: Run[TaskSpec]) -> Result:
    """The run's input is the description, and the `prompt` of its spec holds the ready metrics."""
    draft = run.once("draft", DraftedTables, lambda: _draft(run))
    title, path = f"Add {', '.join(draft.names)} to {FILE}", run.project.prefix + FILE
    base, text = run.head, saved(run.project.root)
    if text and text != run.git.read(base, path):
        # In a commit of its own, which drops out once the operator has committed the same.
        base = run.git.write(base, {path: text}, f"Save {FILE}")
        run.flag(f"{FILE} has edits that are not committed: commit them before you approve the draft.")
    tip = run.git.write(base, {path: appended(text, draft.text, run.config().specs)[0]}, title)
    run.propose(
        Proposal(
            key=f"draft:{digest(run.input)}",
            title=title,
            body="\n".join(f"- {line}" for line in draft.report),
            rationale=f"It was asked for in these words:\n\n{fenced(run.input)}",
            effect=Patch(base=run.head, tip=tip, rules=EditRules(amends=FILE)),
        )
    )
    return Result(draft.text)


def _draft(run: Run[TaskSpec]) -> DraftedTables:
    files = run.project.files(run.head)
    shallowest = sorted(sorted(files, key=lambda path: path.count("/"))[:FILES_SHOWN])
    prompt = PROMPT.format(
        description=run.input,
        agent=json.dumps(run.spec.agent, ensure_ascii=False),
        examples=fenced(run.spec.prompt, "toml"),
        files=fenced("\n".join(shallowest)),
        taken=", ".join(run.config().workflows) or "none",
    )
    with run.worktree(run.head) as tree:
        try:
            return run.ask_until(
                run.spec.agent,
                prompt,
                lambda reply: _checked(run, run.mask(reply.text)),
                role="drafter",
                folder=tree,
            )
        except Objection as objection:
            raise JumarError(f"The agent made no draft that works. {objection}") from None


def _checked(run: Run[TaskSpec], reply: str) -> DraftedTables:
    blocks = [each.code for each in split_fences(reply) if each.label in ("", "toml") and not each.missing]
    text = next((code for code in reversed(blocks) if "[workflows." in code), reply).strip()
    try:
        names = _names(text, tomllib.loads(run.spec.prompt).get("workflows", {}).values())
        config = appended(saved(run.project.root), text, run.config().specs)[1]
        report = [line for name in names for line in _tried(run, config, name)]
    except JumarError as error:
        raise Objection(f"{error}\nThe draft was:\n{fenced(text[:4000], 'toml')}") from None
    return DraftedTables(text, names, report)


def _names(text: str, examples: Iterable[Table]) -> list[str]:
    """The workflows that a draft adds. It may borrow from the checkout only what the ready metrics do."""
    links = [each["link"] for each in examples if "link" in each]
    try:
        tables = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"The draft is not valid TOML: {error}.") from None
    workflows = tables.get("workflows")
    if list(tables) != ["workflows"] or not workflows or not isinstance(workflows, dict):
        raise InputError("A draft holds [workflows.NAME] tables, and nothing else.")
    for table in workflows.values():
        if not isinstance(table, dict) or table.get("kind") not in KINDS:
            raise InputError(f"Each workflow's kind must be one of {', '.join(KINDS)}.")
        allowed = {"link"} if table.get("link") in links else set()
        if closed := sorted(CLOSED.intersection(table) - allowed):
            raise InputError(f"Only the operator may set {', '.join(closed)}: leave that out.")
    return list(workflows)


def _tried(run: Run[TaskSpec], config: Config, name: str) -> list[str]:
    """What `jumar check` would say of a workflow that is not in the config yet."""
    spec = config.workflows[name]
    if spec.kind != "optimize":
        return [f"{name} is a valid {spec.kind}. It has not been run."]
    run.say(f"Trying the commands of {name}.")
    with run.for_attempt(1) as attempt:
        return [f"{name}: {line}" for line in kind_of(spec.kind).check(attempt.dry_run(name, spec))]


KIND = Kind(run)
