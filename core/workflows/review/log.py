"""experiments.md: written from the store for people to read. Nothing reads it back, and no prompt holds it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from jumar.core.errors import InputError
from jumar.core.run.context import Context
from jumar.core.store.facts import Key
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.text import digest, one_line, read_text, write_text
from jumar.core.workflows.review.backlog import backlog
from jumar.core.workflows.review.entries import JudgedTicket, entries
from jumar.core.workflows.review.experiments import judge
from jumar.core.workflows.review.keys import Topic, edits_routing
from jumar.core.workflows.review.router import Router
from jumar.core.workflows.review.spec import ReviewSpec

FILE = "experiments.md"
WRITTEN = Key(FILE, str)  # a digest of the proposals that the file shows
NOTICE = "<!-- Written by jumar from its store: edits here are lost. -->"


def export(context: Context) -> None:
    store, path = context.store, context.project.root / FILE
    parts = [NOTICE, "# Experiments"]
    stamp = _stamp(context)
    for router in _routers(context):
        proposals = store.proposals.find(workflow=router.reviewer)
        items = [
            f"- {item.state}: {_plain(item.title)} (the {_plain(item.measure)}). {_plain(item.reason)}".rstrip()
            for item in backlog(store, router.reviewer)
        ]
        changes = [_change(each) for each in proposals if each.effect]
        parts.append(f"## {router.reviewer}: {_plain(router.file)}")
        try:
            prompts = list(_experiments(router))
        except InputError as error:  # it fails its own review, and no other
            prompts = [_plain(str(error))]
        for title, lines in (("Prompts", prompts), ("Changes", changes), ("Backlog", items)):
            parts += [f"### {title}", "\n".join(reversed(lines)) or "None yet."]
    foreign = path.exists() and not _is_ours(context)
    if not foreign:
        write_text(path, "\n\n".join(parts) + "\n")
    context.report(
        FILE, f"{FILE} is not jumar's, so it is left alone: rename it to get the log." if foreign else None
    )
    context.remember(WRITTEN, "", stamp)


def keep_current(context: Context) -> None:
    """Write it again once a proposal has been decided or followed up."""
    if context.recall(WRITTEN) not in (None, _stamp(context)):
        export(context)


def _is_ours(context: Context) -> bool:
    try:
        return read_text(context.project.root / FILE).startswith(NOTICE)
    except InputError:
        return False


def _routers(context: Context) -> list[Router]:
    specs = context.config().workflows.items()
    return [
        Router(context.project, context.store, spec, name)
        for name, spec in specs
        if isinstance(spec, ReviewSpec)
    ]


def _stamp(context: Context) -> str:
    proposals = context.store.proposals.find(workflow=tuple(router.reviewer for router in _routers(context)))
    return digest(repr([(each.id, each.status, each.finding) for each in proposals]))


def _experiments(router: Router) -> Iterator[str]:
    drawn: dict[str, list[JudgedTicket]] = defaultdict(list)
    for entry in entries(router.book):
        if entry.ticket.experiment:
            drawn[entry.ticket.experiment].append(entry)
    running = set(map(router.experiment, router.routing.tracks))
    for id, own in drawn.items():
        first = own[0].ticket
        found = judge(id, first.track, first.champion, first.candidate, own, router.spec)
        text = f"{found.text} Integrity: {found.harm}."
        if ending := router.store.proposals.last(workflow=router.reviewer, key=Topic.VERDICT.key(id)):
            text = f"{_plain(ending.body)} Proposal {ending.id} is {ending.status}."
        elif id not in running and not found.ended:
            text = f"Cut short by a change of its prompts. It stood at {text}"
        pair = _plain(f"{first.track}: {first.candidate} against {first.champion}")
        yield f"- {date.fromtimestamp(first.issued)}, {pair}. {text}"


def _change(proposal: Proposal) -> str:
    verdict = proposal.reason
    if proposal.finding:
        verdict = f"Verdict: {proposal.finding.outcome}. {proposal.finding.text}"
    elif proposal.status == ProposalStatus.APPLIED and proposal.measure:
        verdict = "Its follow-up waits for more runs."
    elif proposal.status == ProposalStatus.APPLIED and edits_routing(proposal):
        verdict = "Its verdict is under Prompts."
    day = date.fromtimestamp(proposal.created)
    return f"- {day}, {proposal.id}: {_plain(proposal.title)}: {proposal.status}. {_plain(verdict)}".rstrip()


def _plain(text: str) -> str:
    """Agents' words must not become links, images or HTML."""
    return re.sub(r"[\\\[\]<`]", r"\\\g<0>", one_line(text, 600))
