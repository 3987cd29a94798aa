"""The review's agent mends files and drafts candidates. Each of its changes becomes a proposal of its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from posixpath import dirname, splitext

from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.interchange.routing import parse_routing
from jumar.core.run.amend import Revision, amend, revision
from jumar.core.run.replay.edits import tested
from jumar.core.store.aims import Measure
from jumar.core.store.proposals import DECLINED, EditRules, Patch, Proposal, ProposalStatus
from jumar.core.text.fences import as_data
from jumar.core.workflows.review import backlog, prompt
from jumar.core.workflows.review.changes import ReviewRun, draft, guarded, literally
from jumar.core.workflows.review.entries import JudgedTicket
from jumar.core.workflows.review.keys import Topic
from jumar.core.workflows.review.prompt import Plan
from jumar.core.workflows.review.router import Router, local
from jumar.core.workflows.review.stats import RoutingStats
from jumar.core.workflows.review.targets import Target

ROLE = "analyst"


def revise(
    run: ReviewRun, router: Router, report: RoutingStats, judged: Sequence[JudgedTicket]
) -> Iterator[Proposal]:
    plan = run.once("plan", Plan, lambda: prompt.plan(run, router, report))
    tracks = router.routing.tracks
    prompts = [file for track in tracks.values() for file in track.prompts]
    scope = (
        *map(literally, (*plan.friction, *prompts, router.file)),
        *map(_beside, prompts),
        *run.spec.files,
    )
    rules = EditRules(scope=scope, protect=guarded(run.spec))
    champions = [local(tracks[name].champion, run.project.root) for name in plan.drafts]
    shown = list(dict.fromkeys([*plan.fixes, *champions]))
    question = prompt.prompt(run, router, report, judged, plan)
    made = revision(run, run.spec.agent, question, rules, key="review", role=ROLE, files=shown)
    if made.tip:
        yield from _split(run, router, plan, made, rules, question)
    yield from backlog.recommend(run, router, made.reply)
    for file in plan.programs:
        ask = f"Runs report that {file} misled them. Mend it.\n\n{as_data('Their reports', plan.friction[file])}"
        own = EditRules(amends=file, audited=True, protect=rules.protect)
        if proposal := amend(run, run.spec.agent, ask, _fix(router, plan, file), own, role=ROLE).proposal:
            yield proposal


def _beside(file: str) -> str:
    """Return the glob for files of the same folder and ending."""
    return literally(dirname(file)).rstrip("/") + "/*" + splitext(file)[1]


def _split(
    run: ReviewRun, router: Router, plan: Plan, made: Revision, rules: EditRules, question: str
) -> Iterator[Proposal]:
    assert made.tip
    changes = {run.project.local(change.path): change for change in run.git.diff(made.base, made.tip).changes}
    new = [path for path, each in changes.items() if not int(each.old_mode) and each.mode.startswith("100")]
    candidates = _candidates(run, router, plan, made.tip, new)
    if changes.pop(router.file, None) and not candidates:
        run.flag(
            f"The agent's edit of {router.file} was left out: only a verdict promotes or retires a prompt."
        )
    for path, change in changes.items():
        text = run.git.read(made.tip, change.path)
        if path in candidates:
            yield draft(run, router, candidates[path], path, text or "", made)
            continue
        fix = _fix(router, plan, path)
        tip = run.git.write(made.base, {change.path: text}, fix.title)
        if not _seen(run, fix.key, run.git.diff(made.base, tip).text):
            fix = replace(fix, rationale=made.rationale, flags=(*fix.flags, *made.flags))
            yield run.propose(
                tested(run, replace(fix, effect=Patch(base=made.base, tip=tip, rules=rules)), question)
            )


def _seen(run: ReviewRun, key: str, diff: str) -> bool:
    """Whether this very diff waits for the operator, or was turned down."""
    proposals = run.store.proposals
    earlier = proposals.find(
        workflow=run.name, key=key, status=(ProposalStatus.PENDING, ProposalStatus.PUBLISHED, *DECLINED)
    )
    return any(proposals.diff(each.id) == diff for each in earlier)


def _candidates(run: ReviewRun, router: Router, plan: Plan, tip: str, new: list[str]) -> dict[str, str]:
    """The track that each new prompt is for: by the name that was asked for, or else as the agent meant it."""
    named: dict[str, str | None] = {}
    with suppress(InputError):
        edited = parse_routing(run.git.read(tip, run.project.prefix + router.file) or "")
        named = {name: track.candidate for name, track in edited.tracks.items()}
    found = {}
    for name, track in router.routing.tracks.items():
        meant = [named.get(name), plan.drafts.get(name)]
        if len(new) == 1 and list(plan.drafts) == [name] and dirname(new[0]) == dirname(plan.drafts[name]):
            meant += new
        if not track.candidate and (path := next((each for each in meant if each in new), None)):
            found[path] = name
    return found


def _fix(router: Router, plan: Plan, file: str) -> Proposal:
    tracks = {name: track for name, track in router.routing.tracks.items() if file in track.prompts}
    flags = tuple(f"This starts the experiment of {name} again." for name in tracks if tracks[name].candidate)
    if file in plan.friction:
        target, body = Target(router.file, "friction", file), f"Friction in {plan.friction[file]}"
    else:
        track = next(iter(tracks)) if len(tracks) == 1 else ""
        target, body = Target(router.file, "success", track), "No run reported friction in it."
    key, title = Topic.FIX.key(file), f"Mend {file}"
    return Proposal(key=key, title=title, body=body, flags=flags, measure=Measure.of(target))
