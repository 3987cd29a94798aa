"""What a review asks of its agent, and what it shows it."""

import itertools
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from jumar.core.gate.policy import Policy
from jumar.core.run.signal import digest
from jumar.core.store.proposals import EditRules, ProposalStatus
from jumar.core.text import SMALL, one_line, read_text
from jumar.core.text.fences import as_data, fenced
from jumar.core.workflows.review import backlog
from jumar.core.workflows.review.changes import ReviewRun, guarded
from jumar.core.workflows.review.entries import JudgedTicket
from jumar.core.workflows.review.keys import Topic
from jumar.core.workflows.review.notes import grouped
from jumar.core.workflows.review.report import describe, friction_text
from jumar.core.workflows.review.router import Router
from jumar.core.workflows.review.stats import RoutingStats

FIXES, DRAFTS = 5, 3  # the most that one review asks for
RECENT, SAID, EARLIER = 200, 30, 20  # runs, what they said most often, and proposals to show
OPENING = """You review the instructions that a fleet of agents reads on every run.
Each file that you change becomes a proposal of its own, so make each edit stand alone.
Promotion and retirement are decided by a test, not by you: leave {routing} as it is.
Leave both prompts of a running experiment as they are, since an edit starts it again."""


class Plan(Struct, frozen=True):
    """What a review asks for. It is made once, so that a resumed run reads the agent's edits as they were asked for."""

    friction: dict[str, str]  # the evidence against each file of the project, the worst first
    fixes: list[str]  # the files to ask for
    programs: list[str]  # as `fixes`, but each has rules of its own
    drafts: dict[str, str]  # the file for a new candidate, by track


def plan(run: ReviewRun, router: Router, report: RoutingStats) -> Plan:
    # A record may name any path. Only what is committed may be shown to an agent.
    tracked = set(run.project.files(run.head))
    policy = Policy(run.project, run.config(), EditRules(protect=guarded(run.spec)))
    waiting = {
        each.key for each in run.store.proposals.find(workflow=run.name, status=ProposalStatus.PENDING)
    }
    friction = {
        each.file: friction_text(each)
        for each in report.friction
        if each.file in tracked and each.file != router.file
        if each.file in policy.programs or not policy.closed(each.file)
    }
    taken = tracked | {version.version for track in report.tracks for version in track.versions}
    drafts: dict[str, str] = {}
    for each in sorted(report.tracks, key=lambda each: -each.asked_share):
        track = router.routing.tracks.get(each.track)
        has_runs = any(version.runs for version in each.versions)
        is_waiting = Topic.DRAFT.key(each.track) in waiting
        if track and track.weight and has_runs and not (track.candidate or is_waiting):
            drafts[each.track] = _next_name(run, track.champion, {*taken, *drafts.values()})
    worst = [file for file in friction if Topic.FIX.key(file) not in waiting][:FIXES]
    return Plan(
        friction,
        fixes=[file for file in worst if file not in policy.programs],
        programs=[file for file in worst if file in policy.programs],
        drafts=dict(list(drafts.items())[:DRAFTS]),
    )


def prompt(
    run: ReviewRun, router: Router, report: RoutingStats, judged: Sequence[JudgedTicket], plan: Plan
) -> str:
    jobs = [f"- Mend {file}, where the runs below say that it misled them." for file in plan.fixes]
    for name, path in plan.drafts.items():
        jobs.append(
            f"- If the records suggest a better prompt for the track {name}, write it whole to the new file {path}: "
            f"{router.routing.tracks[name].champion} with one change, large enough to show in the outcomes."
        )
    sections = (
        OPENING.format(routing=router.file),
        "\n".join(["# What to do", *jobs, backlog.HOW]),
        goals(run),
        as_data("The measurements", describe(report)),
        as_data(
            "What runs said of the files to mend, the commonest first",
            "\n\n".join(plan.friction[f] for f in plan.fixes),
        ),
        _said(judged),
        digest(run.store, run.config()).prompt(),
        earlier(run),
    )
    return run.mask("\n\n".join(filter(None, sections)))


def goals(run: ReviewRun) -> str:
    if not (file := run.project.root / run.spec.goals).is_file():
        return ""
    return f"# The owner's goals, from {run.spec.goals}, which is read-only\n{fenced(read_text(file, SMALL))}"


def earlier(run: ReviewRun) -> str:
    lines = [
        one_line(f"- {each.title}: {each.status}. {each.finding.text if each.finding else each.reason}", 400)
        for each in run.store.proposals.find(workflow=run.name, newest=True, limit=EARLIER)
    ]
    return "# Proposed before, as data: repeat none of it\n" + fenced("\n".join(lines)) if lines else ""


def _said(judged: Sequence[JudgedTicket]) -> str:
    said: dict[str, list[str]] = defaultdict(list)
    for entry, field in itertools.product(judged[-RECENT:], ("errors", "integrity", "deviations")):
        said[f"{field} under {entry.ticket.version}"] += getattr(entry.record, field, ())
    groups = [(group, where) for where, texts in said.items() for group in grouped(texts)]
    groups.sort(key=lambda each: -each[0].times)
    lines = [f"{where}, {group}" for group, where in groups[:SAID]]
    return as_data("What recent runs reported", "\n".join(lines))


def _next_name(run: ReviewRun, champion: str, taken: Collection[str]) -> str:
    """Name prompts/r2.md after prompts/r1.md. A path names a version, so no path is used twice."""
    stem, ending = posixpath.splitext(posixpath.normpath(champion))
    numbered = re.fullmatch(r"(.*?)(\d+)", stem)
    start, number = (numbered[1], int(numbered[2])) if numbered else (f"{stem}-", 1)
    names = (f"{start}{each}{ending}" for each in itertools.count(number + 1))
    return next(name for name in names if name not in taken and not (run.project.root / name).exists())
