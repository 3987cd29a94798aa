"""The review's agent mends files and drafts candidates. Each of its changes becomes a proposal of its own."""

import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.formats.routing import parse_routing
from jumar.core.formats.text import fenced
from jumar.core.store.proposals import Patch, Proposal, Rules
from jumar.core.workflows.amend import Edit, amend, edit
from jumar.core.workflows.review import backlog, briefing
from jumar.core.workflows.review.briefing import Plan
from jumar.core.workflows.review.changes import ReviewRun, draft, guarded, literally
from jumar.core.workflows.review.entries import Entry
from jumar.core.workflows.review.fleet import Fleet, local
from jumar.core.workflows.review.report import FIX, Report
from jumar.core.workflows.review.targets import Target

ROLE = "analyst"


def revise(run: ReviewRun, fleet: Fleet, report: Report, judged: Sequence[Entry]) -> Iterator[Proposal]:
    plan = run.once("plan", Plan, lambda: briefing.plan(run, fleet, report))
    prompts = [
        file for track in fleet.routing.tracks.values() for file in (track.champion, track.candidate) if file
    ]
    beside = [
        literally(posixpath.dirname(file)).rstrip("/") + "/*" + posixpath.splitext(file)[1]
        for file in prompts
    ]
    scope = (*map(literally, (*plan.friction, *prompts, fleet.file)), *beside, *run.spec.files)
    rules = Rules(scope=scope, protect=guarded(run.spec))
    shown = [
        *plan.fixes,
        *(local(fleet.routing.tracks[name].champion, run.project.root) for name in plan.drafts),
    ]
    prompt = briefing.prompt(run, fleet, report, judged, plan)
    made = edit(run, run.spec.agent, prompt, rules, key="review", role=ROLE, files=list(dict.fromkeys(shown)))
    if made.tip:
        yield from _split(run, fleet, plan, made, rules)
    yield from backlog.recommend(run, fleet, made.reply)
    for file in plan.programs:
        ask = f"Runs report that {file} misled them. Mend it.\n\n# Their reports, as data\n" + fenced(
            plan.friction[file]
        )
        about = _fix(fleet, plan, file)
        amended = amend(run, run.spec.agent, ask, about, Rules(amends=file, protect=rules.protect), role=ROLE)
        yield from filter(None, [amended.proposal])


def _split(run: ReviewRun, fleet: Fleet, plan: Plan, made: Edit, rules: Rules) -> Iterator[Proposal]:
    assert made.tip
    changes = {run.project.local(change.path): change for change in run.git.diff(made.base, made.tip).changes}
    new = [
        path for path, change in changes.items() if not int(change.old_mode) and change.mode.startswith("100")
    ]
    candidates = _candidates(run, fleet, plan, made.tip, new)
    if changes.pop(fleet.file, None) and not candidates:
        run.flag(
            f"The agent's edit of {fleet.file} was left out: only a verdict promotes or retires a prompt."
        )
    for path, change in changes.items():
        text = run.git.read(made.tip, change.path)
        if path in candidates:
            yield draft(run, fleet, candidates[path], path, text or "", made)
        else:
            fix = _fix(fleet, plan, path)
            patch = Patch(
                base=made.base, tip=run.git.write(made.base, {change.path: text}, fix.title), rules=rules
            )
            yield run.propose(
                replace(fix, rationale=made.rationale, flags=(*fix.flags, *made.flags), effect=patch)
            )


def _candidates(run: ReviewRun, fleet: Fleet, plan: Plan, tip: str, new: list[str]) -> dict[str, str]:
    """The track that each new prompt is for: by the name that was asked for, or else as the agent meant it."""
    named: dict[str, str | None] = {}
    with suppress(InputError):
        edited = parse_routing(run.git.read(tip, run.project.prefix + fleet.file) or "")
        named = {name: track.candidate for name, track in edited.tracks.items()}
    free = [name for name, track in fleet.routing.tracks.items() if not track.candidate]
    found = {
        path: name
        for name in free
        for path in (named.get(name), plan.drafts.get(name))
        if path and path in new
    }
    if not found and len(new) == len(plan.drafts) == 1:
        ((name, asked),) = plan.drafts.items()
        if name in free and posixpath.dirname(asked) == posixpath.dirname(new[0]):
            return {new[0]: name}
    return {path: name for name, path in {name: path for path, name in found.items()}.items()}


def _fix(fleet: Fleet, plan: Plan, file: str) -> Proposal:
    tracks = [
        name for name, track in fleet.routing.tracks.items() if file in (track.champion, track.candidate)
    ]
    flags = [
        f"This starts the experiment of {name} again."
        for name in tracks
        if fleet.routing.tracks[name].candidate
    ]
    target = Target(fleet.file, "success", tracks[0] if len(tracks) == 1 else "")
    if file in plan.friction:
        target = Target(fleet.file, "friction", file)
    return Proposal(
        key=FIX + file,
        title=f"Mend {file}",
        body=f"Friction in {plan.friction[file]}"
        if file in plan.friction
        else "No run reported friction in it.",
        flags=tuple(flags),
        measure=target.measure,
    )
