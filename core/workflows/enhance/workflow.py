"""Improvements to workflows, prompts and skills, as issues. A patch is tried in a worktree, and never applied."""

import re
from collections.abc import Iterator

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.gate.policy import Policy
from jumar.core.run import filing, signal
from jumar.core.run.amend import Revision, revision
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result, Run
from jumar.core.store.proposals import OPEN, EditRules, Proposal
from jumar.core.text import digest, one_line
from jumar.core.text.diffs import diffstat
from jumar.core.text.fences import as_data, fenced
from jumar.core.text.units import count, dollars
from jumar.core.workflows.enhance.spec import EnhanceSpec
from jumar.core.workspace.paths import matcher

EnhanceRun = Run[EnhanceSpec]
KINDS = ("robustness", "speed", "cost", "feature", "docs")
UNANSWERED = 10  # with this many findings open, no more are paid for
PATCH = 40_000  # characters, of the 65,536 that an issue holds
ASK = """Find the one improvement to these workflows, prompts and skills that is most worth making.
Where a small edit carries it out, make the edit. Where it takes more, or a change to jumar.toml
or to a program, describe it and edit nothing.
Begin the first line of your reply with its kind, one of {kinds}, as in `speed: Cache the index`.
If nothing is worth the trouble, reply with the word `none` alone.

# The files
{files}"""


class Known(Struct, frozen=True):
    titles: list[str]
    keys: list[str]
    open: int


def run(run: EnhanceRun) -> Result:
    filing.release(run)
    files = _files(run)
    known = run.once("known", Known, lambda: _known(list(filing.earlier(run).values())))
    if known.open >= UNANSWERED:
        return filing.conclude(
            run, f"{known.open} findings are open, so no more are sought: approve or reject some."
        )
    rules = EditRules(scope=run.spec.files, protect=run.spec.protect)
    policy = Policy(run.project, run.config(), rules)
    titles, keys = list(known.titles), list(known.keys)
    for turn in range(min(run.spec.max_findings, UNANSWERED - known.open)):
        prompt = _prompt(run, files, titles)
        made = revision(run, run.spec.agent, prompt, rules, key=str(turn), role="enhancer", files=files)
        title, diff = _title(run, made), run.git.diff(made.base, made.tip).text if made.tip else ""
        key = _key(title, diff)
        if not title or set(key.split()) & set(" ".join(keys).split()):
            break
        parts, evidence = [filing.prose(run, made.rationale.partition("\n")[2]) or title], "It has no patch."
        if made.tip and (reason := policy.refusal(made.base, made.tip, run.git.diff(made.base, made.tip))):
            evidence = f"Its patch was left out: {reason}"
        elif made.tip:
            parts, evidence = [*parts, *_tried(run, made, diff)], "It has a patch, tried in a worktree."
        filing.offer(run, key, title, "\n\n".join(parts), evidence)
        titles, keys = [*titles, title], [*keys, key]
    return filing.conclude(
        run, f"{count(len(keys) - len(known.keys), 'new finding')} in {count(len(files), 'file')}."
    )


def check(run: EnhanceRun) -> Iterator[str]:
    yield f"It looks at {count(len(_files(run)), 'file')}."
    yield from filing.describe(run)


def _files(run: EnhanceRun) -> list[str]:
    inside = (path for path in run.project.files(run.head) if not path.startswith("../"))
    matching = filter(matcher(run.spec.files), inside)
    if files := [path for path in matching if not (run.project.root / path).is_symlink()]:
        return files
    raise InputError(
        f"No committed file matches `files` of {run.name}: name the workflows, prompts or skills."
    )


def _known(earlier: list[Proposal]) -> Known:
    titles = [one_line(f"{each.title} ({each.status}) {each.reason}", 300) for each in earlier]
    return Known(titles, [each.key for each in earlier], sum(each.status in OPEN for each in earlier))


def _prompt(run: EnhanceRun, files: list[str], titles: list[str]) -> str:
    spend = [
        f"{each.workflow}, {each.role}: {count(each.calls, 'call')}, {each.seconds:.0f} s, {dollars(each.cost_usd)}"
        for each in sorted(run.store.calls.totals(), key=lambda each: (-each.cost, -each.seconds))[:20]
    ]
    sections = [
        ASK.format(kinds=", ".join(KINDS), files=fenced("\n".join(files[:500]))),
        signal.digest(run.store, run.config()).prompt(),
        as_data("What the workflows have cost", "\n".join(spend)),
        as_data("Found before: repeat none", "\n".join(titles[-50:])),
    ]
    return run.mask("\n\n".join(filter(None, sections)))


def _title(run: EnhanceRun, made: Revision) -> str:
    """Return the finding's title, which is empty where the agent has found nothing."""
    first = filing.scrubbed(run, made.rationale).strip().partition("\n")[0].strip("#*` ")
    if made.tip:
        return first or made.subject
    return "" if re.match(r"(none|nothing|no (edit|change|improvement)s?)\b", first, re.IGNORECASE) else first


def _key(title: str, diff: str) -> str:
    """A finding is an old one if either its title or its patch is."""
    parts = re.findall(r"\w+", title.lower()), re.findall(r"^[+-].*", diff, re.MULTILINE)
    return " ".join(digest(repr(part)) for part in parts if part)


def _tried(run: EnhanceRun, made: Revision, diff: str) -> list[str]:
    """The patch, and what it does to the tests, the lint and the size."""
    assert made.tip
    lines, outputs = [], []
    for name, command in (("Tests", run.spec.tests), ("Lint", run.spec.lint)):
        if not command:
            lines.append(f"- {name}: not run, as no command is set.")
            continue
        run.trace.phase(name.lower())
        (after,) = run.measure(run.command(command), [made.tip])
        result = "passes"
        if not after.ok:
            (before,) = run.measure(run.command(command), [made.base])
            result = f"fails, and {'passes' if before.ok else 'fails too'} without the patch"
            outputs += [f"{name}:", fenced(filing.scrubbed(run, after.tail()))]
        lines.append(f"- {name}: `{one_line(filing.scrubbed(run, command))}` {result}.")
    changes = run.git.diff(made.base, made.tip).changes
    old, new = (
        sum(len(run.git.read(commit, change.path) or "") for change in changes)
        for commit in (made.base, made.tip)
    )
    lines.append(f"- Size: {diffstat(diff)}, from {old:,} to {new:,} characters.")
    patch = fenced(filing.scrubbed(run, diff), "diff")
    if len(patch) > PATCH:
        patch = f"It is too long for an issue: see commit {made.tip[:12]} in the clone where jumar runs."
    return ["## Report from a worktree", "\n".join(lines), *outputs, "## Patch", patch]


KIND = Kind(run, check)
