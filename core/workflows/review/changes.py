"""The proposals that edit the routing file. Plain code writes each of those edits, never an agent."""

from collections.abc import Iterator

from msgspec.structs import replace

from jumar.core.evidence.verdict import Verdict
from jumar.core.gate.patches import live_text, rewrite
from jumar.core.interchange.routing import Track, parse_routing, render_routing
from jumar.core.run.amend import Revision
from jumar.core.run.run import Run
from jumar.core.store.aims import Measure
from jumar.core.store.proposals import DECLINED, EditRules, Patch, Proposal
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.workflows.review.experiments import Experiment
from jumar.core.workflows.review.keys import Topic
from jumar.core.workflows.review.router import Router
from jumar.core.workflows.review.spec import ReviewSpec
from jumar.core.workflows.review.stats import RoutingStats
from jumar.core.workflows.review.targets import Target

ReviewRun = Run[ReviewSpec]


def decide(run: ReviewRun, router: Router, report: RoutingStats) -> Iterator[Proposal]:
    """Propose the end of each experiment that has its verdict, unless the operator has seen it."""
    experiments = {each.experiment.id: each.experiment for each in report.tracks if each.experiment}
    proposals = run.store.proposals
    for old in proposals.find(workflow=run.name, status=(Status.PENDING, Status.FAILED)):
        if (id := Topic.VERDICT.subject(old)) is None:
            continue
        if id not in experiments:
            run.withdraw(old, "Its prompts have changed since they were compared.")
        elif not experiments[id].ended:
            run.withdraw(old, "The records no longer support its verdict.")
    seen = (Status.PENDING, Status.PUBLISHED, Status.REFUSED, *DECLINED)
    for experiment in experiments.values():
        if experiment.ended:
            proposal = _ending(run, router, experiment)
            if not proposals.count(workflow=run.name, key=proposal.key, title=proposal.title, status=seen):
                yield run.propose(proposal)


def draft(
    run: ReviewRun, router: Router, name: str, path: str, text: str, about: Revision | Proposal
) -> Proposal:
    """Propose a new prompt as a track's candidate. `about` holds the reasons."""
    title = f"Try {path} as the candidate of {name}"
    routing = _with(router, name, replace(router.routing.tracks[name], candidate=path))
    rules = EditRules(scope=(literally(path), literally(router.file)), protect=guarded(run.spec))
    patch = rewrite(run.project, {path: text, router.file: routing}, title, rules)
    body = "It gets its share of the runs until the test has a verdict."
    proposal = Proposal(key=Topic.DRAFT.key(name), title=title, body=body, effect=patch)
    return run.propose(replace(proposal, rationale=about.rationale, flags=about.flags))


def redraft(run: ReviewRun, router: Router) -> Iterator[Proposal]:
    """Offer again each draft that did not apply, as when another change to the routing file landed first."""
    for old in run.store.proposals.find(workflow=run.name, status=Status.FAILED):
        name = Topic.DRAFT.subject(old) or ""
        track = router.routing.tracks.get(name)
        if name and isinstance(old.effect, Patch) and track and not track.candidate:
            tip, prefix = old.effect.tip, run.project.prefix
            drafted = parse_routing(run.git.read(tip, prefix + router.file) or "").tracks.get(name)
            path = drafted.candidate if drafted else None
            if path and not (run.project.root / path).exists():
                yield draft(run, router, name, path, run.git.read(tip, prefix + path) or "", old)


def guarded(spec: ReviewSpec) -> tuple[str, ...]:
    return (*spec.protect, literally(spec.goals)) if spec.goals else spec.protect


def literally(path: str) -> str:
    """The glob that matches this path alone."""
    return "/" + "".join(f"\\{letter}" if letter in "\\*?[" else letter for letter in path.removeprefix("./"))


def _ending(run: ReviewRun, router: Router, experiment: Experiment) -> Proposal:
    name, promote = experiment.track, experiment.result == Verdict.BETTER
    old, new, title = experiment.champion, experiment.candidate, experiment.title
    track = replace(router.routing.tracks[name], champion=(new if promote else old).version, candidate=None)
    evidence = (
        experiment.text,
        f"Integrity: {experiment.harm}.",
        f"Tickets that never reported: {new.unreported} of {new.tickets} for {new.version}, "
        f"and {old.unreported} of {old.tickets} for {old.version}.",
    )
    return Proposal(
        key=Topic.VERDICT.key(experiment.id),
        title=title,
        body="\n\n".join(evidence),
        rationale="The interval is 95% on each side, and holds however often the experiment was looked at.",
        flags=tuple(experiment.warnings),
        effect=rewrite(
            run.project, {router.file: _with(router, name, track)}, title, EditRules(amends=router.file)
        ),
        measure=Measure.of(Target(router.file, "success", name)) if promote else None,
    )


def _with(router: Router, name: str, track: Track) -> str:
    """The routing file as it is now, but for one track."""
    text = live_text(router.project, router.file) or ""
    routing = parse_routing(text, router.file)
    return render_routing(replace(routing, tracks=routing.tracks | {name: track}), text)
