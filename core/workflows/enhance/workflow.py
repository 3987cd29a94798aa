"""Improvements to workflows, prompts and skills, as patches to approve, or else as issues."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.gate.policy import Policy
from jumar.core.run import filing, signal
from jumar.core.run.amend import Revision, revision
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result, Run
from jumar.core.store.aims import Measure
from jumar.core.store.proposals import OPEN, EditRules, Patch, Proposal
from jumar.core.text import digest, one_line
from jumar.core.text.diffs import diffstat
from jumar.core.text.fences import as_data, fenced
from jumar.core.text.units import count, dollars
from jumar.core.workflows.enhance.spec import EnhanceSpec
from jumar.core.workflows.review.entries import entries
from jumar.core.workflows.review.report import friction_text
from jumar.core.workflows.review.router import Router, routing_files
from jumar.core.workflows.review.stats import friction_of
from jumar.core.workflows.review.targets import Target
from jumar.core.workspace.git import Diff
from jumar.core.workspace.paths import matcher

EnhanceRun = Run[EnhanceSpec]
KINDS = ("robustness", "speed", "cost", "feature", "docs")
UNANSWERED = 10  # with this many findings open, no more are paid for
FRICTION = 5  # files whose friction the agent is shown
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


class PatchCheck(Struct, frozen=True):
    """What a patch does to the tests, the lint and the size."""

    report: str
    breaks: bool  # a command fails with it, and passes without
    check: str  # the tests if they pass, which they must again on whatever lands


def run(run: EnhanceRun) -> Result:
    filing.release(run)
    files = _files(run)
    known = run.once("known", Known, lambda: _known(run.store.proposals.find(workflow=run.name)))
    if known.open >= UNANSWERED:
        return filing.conclude(
            run, f"{known.open} findings are open, so no more are sought: approve or reject some."
        )
    rules = EditRules(scope=run.spec.files, protect=run.spec.protect)
    policy = Policy(run.project, run.config(), rules)
    friction = _friction(run, files)
    titles, keys = list(known.titles), list(known.keys)
    for turn in range(min(run.spec.max_findings, UNANSWERED - known.open)):
        prompt = _prompt(run, files, titles, friction)
        made = revision(run, run.spec.agent, prompt, rules, key=str(turn), role="enhancer", files=files)
        title, diff = _title(run, made), run.git.diff(made.base, made.tip or made.base)
        key = _key(title, diff.text)
        if not title or set(key.split()) & set(" ".join(keys).split()):
            break
        changed = list(map(run.project.local, diff.paths))
        aim = next((Measure.of(target) for target in friction if target.subject in changed), None)
        _offer(run, Proposal(key=key, title=title, measure=aim), made, diff, policy)
        titles, keys = [*titles, title], [*keys, key]
    return filing.conclude(
        run, f"{count(len(keys) - len(known.keys), 'new finding')} in {count(len(files), 'file')}."
    )


def check(run: EnhanceRun) -> Iterator[str]:
    yield f"It looks at {count(len(_files(run)), 'file')}."
    yield from filing.describe(run)


def _offer(run: EnhanceRun, found: Proposal, made: Revision, diff: Diff, policy: Policy) -> None:
    """Propose a patch that keeps the rules and breaks nothing. Any other finding becomes an issue."""
    parts = [filing.prose(run, made.rationale.partition("\n")[2]) or found.title]
    evidence = "It has no patch."
    if made.tip:
        if reason := policy.refusal(made.base, made.tip, diff):
            evidence = f"Its patch was left out: {reason}"
        elif (trial := _tried(run, made, diff)).breaks:
            parts += ["## Report from a worktree", trial.report]
            parts += ["## Patch", _quoted(run, made.tip, diff.text)]
            evidence = "Its patch breaks the tests or the lint, so it is not offered to apply."
        else:
            patch = Patch(base=made.base, tip=made.tip, rules=policy.rules, check=trial.check)
            run.propose(replace(found, body=trial.report, rationale=parts[0], flags=made.flags, effect=patch))
            return
    filing.offer(run, found.key, found.title, "\n\n".join(parts), evidence)


def _files(run: EnhanceRun) -> list[str]:
    inside = (path for path in run.project.files(run.head) if not path.startswith("../"))
    matching = filter(matcher(run.spec.files), inside)
    if files := [path for path in matching if not (run.project.root / path).is_symlink()]:
        return files
    raise InputError(
        f"No committed file matches `files` of {run.name}: name the workflows, prompts or skills."
    )


def _friction(run: EnhanceRun, files: list[str]) -> dict[Target, str]:
    """What routed runs hold against these files, the worst first, by the measure that a patch should move."""
    found: dict[Target, str] = {}
    for routing in routing_files(run.config()):
        router = Router.of(run.project, run.store, run.config(), routing)
        worst = [each for each in friction_of(router, entries(router)) if each.file in files][:FRICTION]
        found |= {Target(routing, "friction", each.file): friction_text(each) for each in worst}
    return found


def _known(earlier: list[Proposal]) -> Known:
    earlier = list({each.key: each for each in earlier}.values())  # the latest stands for those it replaced
    titles = [one_line(f"{each.title} ({each.status}) {each.reason}", 300) for each in earlier]
    return Known(titles, [each.key for each in earlier], sum(each.status in OPEN for each in earlier))


def _prompt(run: EnhanceRun, files: list[str], titles: list[str], friction: dict[Target, str]) -> str:
    spend = [
        f"{each.workflow}, {each.role}: {count(each.calls, 'call')}, {each.seconds:.0f} s, {dollars(each.cost_usd)}"
        for each in sorted(run.store.calls.totals(), key=lambda each: (-each.cost, -each.seconds))[:20]
    ]
    sections = [
        ASK.format(kinds=", ".join(KINDS), files=fenced("\n".join(files[:500]))),
        signal.digest(run.store, run.config()).prompt(),
        as_data("Where runs say that the files misled them, the worst first", "\n\n".join(friction.values())),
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


def _tried(run: EnhanceRun, made: Revision, diff: Diff) -> PatchCheck:
    assert made.tip
    lines, outputs, failing, breaks = [], [], [], False
    for name, command in (("Tests", run.spec.tests), ("Lint", run.spec.lint)):
        if not command:
            lines.append(f"- {name}: not run, as no command is set.")
            continue
        run.trace.phase(name.lower())
        (after,) = run.measure(run.command(command), [made.tip])
        result = "passes"
        if not after.ok:
            (before,) = run.measure(run.command(command), [made.base])
            failing.append(command)
            breaks |= before.ok
            result = f"fails, and {'passes' if before.ok else 'fails too'} without the patch"
            outputs += [f"{name}:", fenced(filing.scrubbed(run, after.tail()))]
        lines.append(f"- {name}: `{one_line(filing.scrubbed(run, command))}` {result}.")
    old, new = (
        sum(len(run.git.read(commit, change.path) or "") for change in diff.changes)
        for commit in (made.base, made.tip)
    )
    lines.append(f"- Size: {diffstat(diff.text)}, from {old:,} to {new:,} characters.")
    report = "\n\n".join(["\n".join(lines), *outputs])
    return PatchCheck(report, breaks, "" if run.spec.tests in failing else run.spec.tests)


def _quoted(run: EnhanceRun, tip: str, diff: str) -> str:
    if len(patch := fenced(filing.scrubbed(run, diff), "diff")) > PATCH:
        return f"It is too long for an issue: see commit {tip[:12]} in the clone where jumar runs."
    return patch


KIND = Kind(run, check)
