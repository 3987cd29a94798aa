"""Recommendations that came with no patch. They are shadow proposals, and each ends done or dropped."""

import re
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from jumar.core.evidence.scores import two_sample_test
from jumar.core.evidence.verdict import Verdict
from jumar.core.run.run import Run
from jumar.core.store.aims import Measure
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.store.store import Store
from jumar.core.text import digest
from jumar.core.text.units import DAY, has_passed
from jumar.core.workflows.review.entries import JudgedTicket
from jumar.core.workflows.review.keys import Topic
from jumar.core.workflows.review.router import Router
from jumar.core.workflows.review.spec import ReviewSpec
from jumar.core.workflows.review.targets import Target

State = Literal["open", "done", "dropped"]
DONE = "done"  # the keyword of `jumar reject ID --why done`
LIFE = 30 * DAY
MOST = 5  # from one review
WINDOW, FEWEST, ALPHA = 100, 20, 0.005  # judgements; the last is strict, since every review looks
HOW = """For an idea that no edit here can carry out, write a line of its own in one of these forms, which name
the measure that it should move: `Recommend (success of TRACK): …`, `Recommend (integrity of TRACK): …`
or `Recommend (friction of FILE): …`."""
_LINE = re.compile(
    r"^[ >*_#-]*recommend(?:ation)?[*_ ]*(?:\((success|integrity|friction) \w+ (.+?)\))?[*_ ]*:[*_ ]*(\S.*)",
    re.IGNORECASE | re.MULTILINE,
)


class BacklogItem(Struct, frozen=True):
    id: str
    title: str
    measure: str
    state: State
    reason: str
    created: float


def backlog(store: Store, workflow: str = "") -> list[BacklogItem]:
    return [
        BacklogItem(each.id, each.title, str(each.aim(Target)), _state(each), each.reason, each.created)
        for each in store.proposals.find(effect=None)
        if Topic.BACKLOG.subject(each) and workflow in ("", each.workflow)
    ]


def _state(item: Proposal) -> State:
    if item.status == ProposalStatus.SHADOW:
        return "open"
    done = item.status == ProposalStatus.SUPERSEDED or item.reason.lower().startswith(DONE)
    return "done" if done else "dropped"


def recommend(run: Run[ReviewSpec], router: Router, reply: str) -> list[Proposal]:
    """Keep the recommendations in a reply, but none that was made before."""
    made = []
    for what, subject, text in _LINE.findall(reply)[:MOST]:
        what, subject = what.lower() or "success", subject.strip("`'\" ")
        if what != "friction" and subject not in router.routing.tracks:
            subject = ""
        target = msgspec.convert({"routing": router.file, "what": what, "subject": subject}, Target)
        key = Topic.BACKLOG.key(digest(" ".join(re.findall(r"\w+", text.lower()))))
        if not run.store.proposals.count(workflow=run.name, key=key):
            body = f"{text}\n\nIt should move the {target}."
            item = Proposal(
                key=key, status=ProposalStatus.SHADOW, title=text, body=body, measure=Measure.of(target)
            )
            made.append(run.propose(item))
    return made


def settle(run: Run[ReviewSpec], judged: Sequence[JudgedTicket]) -> None:
    """End each recommendation whose measure has moved, or whose time is up."""
    for item in run.store.proposals.find(workflow=run.name, status=ProposalStatus.SHADOW):
        if not (target := item.aim(Target)):
            continue
        before, after = (runs[-WINDOW:] for runs in target.around(item.created, judged))
        if len(after) >= FEWEST and two_sample_test(before, after, alpha=ALPHA).verdict == Verdict.BETTER:
            run.withdraw(item, f"Done: the {target} has improved.")
        elif has_passed(LIFE, item.created, run.store.now()):
            run.withdraw(item, f"Dropped: the {target} did not move in 30 days.", done=False)
