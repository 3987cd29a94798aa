"""experiments.md: written from the store for people to read. Nothing reads it back, and no prompt holds it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from jumar.core.errors import InputError
from jumar.core.run.context import Context
from jumar.core.store.facts import Key
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.text import digest, read_text, write_text
from jumar.core.text.document import escaped
from jumar.core.workflows.review.backlog import backlog
from jumar.core.workflows.review.entries import JudgedTicket, entries
from jumar.core.workflows.review.experiments import ab_test
from jumar.core.workflows.review.keys import Topic, edits_routing
from jumar.core.workflows.review.router import Router, routers

FILE = "experiments.md"
WRITTEN = Key(FILE, str)  # a digest of the proposals that the file shows
NOTICE = "<!-- Written by jumar from its store: edits here are lost. -->"


def export(context: Context) -> None:
    store, path = context.store, context.project.root / FILE
    parts = [NOTICE, "# Experiments"]
    stamp = _stamp(context)
    for router in routers(context.project, store, context.config()):
        proposals = store.proposals.find(workflow=router.reviewer)
        items = [
            f"- {item.state}: {escaped(item.title)} (the {escaped(item.measure)}). {escaped(item.reason)}".rstrip()
            for item in backlog(store, router.reviewer)
        ]
        changes = [_change(each) for each in proposals if each.effect]
        parts.append(f"## {router.reviewer}: {escaped(router.file)}")
        try:
            prompts = list(_experiments(router))
        except InputError as error:  # it fails its own review, and no other
            prompts = [escaped(str(error))]
        for title, lines in (("Prompts", prompts), ("Changes", changes), ("Backlog", items)):
            parts += [f"### {title}", "\n".join(reversed(lines)) or "None yet."]
    if path.exists() and not _is_ours(path):
        context.report(FILE, f"{FILE} is not jumar's, so it is left alone: rename it to get the log.")
    else:
        write_text(path, "\n\n".join(parts) + "\n")
        context.report(FILE, None)
    context.remember(WRITTEN, "", stamp)


def keep_current(context: Context) -> None:
    """Write the log again once a proposal has been decided or followed up."""
    if context.recall(WRITTEN) not in (None, _stamp(context)):
        export(context)


def _is_ours(path: Path) -> bool:
    try:
        return read_text(path).startswith(NOTICE)
    except InputError:
        return False


def _stamp(context: Context) -> str:
    reviews = tuple(each.reviewer for each in routers(context.project, context.store, context.config()))
    proposals = context.store.proposals.find(workflow=reviews)
    return digest(repr([(each.id, each.status, each.finding) for each in proposals]))


def _experiments(router: Router) -> Iterator[str]:
    drawn: dict[str, list[JudgedTicket]] = defaultdict(list)
    for entry in entries(router):
        if entry.ticket.experiment:
            drawn[entry.ticket.experiment].append(entry)
    running = set(map(router.experiment, router.routing.tracks))
    for id, own in drawn.items():
        first = own[0].ticket
        found = ab_test(id, first.track, first.champion, first.candidate, own, router.spec)
        text = f"{found.text} Integrity: {found.harm}."
        if ending := router.store.proposals.last(workflow=router.reviewer, key=Topic.VERDICT.key(id)):
            text = f"{escaped(ending.body)} Proposal {ending.id} is {ending.status}."
        elif id not in running and not found.ended:
            text = f"Cut short by a change of its prompts. It stood at {text}"
        pair = escaped(f"{first.track}: {first.candidate} against {first.champion}")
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
    return (
        f"- {day}, {proposal.id}: {escaped(proposal.title)}: {proposal.status}. {escaped(verdict)}".rstrip()
    )
