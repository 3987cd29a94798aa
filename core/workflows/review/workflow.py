"""One review: measure, decide each experiment, let the agent revise, and write the log."""

from collections.abc import Iterator

from jumar.core.errors import InputError
from jumar.core.run.context import Context
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result
from jumar.core.store.facts import Key
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.tickets import Merges
from jumar.core.text.units import count
from jumar.core.workflows.review import backlog, changes, log
from jumar.core.workflows.review.changes import ReviewRun
from jumar.core.workflows.review.due import review_due, verdict_due
from jumar.core.workflows.review.entries import entries
from jumar.core.workflows.review.keys import edits_routing
from jumar.core.workflows.review.merges import sync_merges
from jumar.core.workflows.review.report import describe
from jumar.core.workflows.review.revise import revise
from jumar.core.workflows.review.router import ROUTING_ONLY, Router
from jumar.core.workflows.review.spec import ReviewSpec
from jumar.core.workflows.review.stats import routing_stats

TESTED = Key("tested", list[int])  # by review: the newest evidence when its experiments were last looked at


def review(run: ReviewRun) -> Result:
    router = _router(run, run.name, run.spec)
    run.trace.phase("measure")
    sync_merges(router)
    judged = entries(router)
    found = routing_stats(router, judged)
    # A verdict or a clash made it due, with too few new runs to be worth an agent's time.
    routing_only = run.record.trigger == "due" and router.toward_review(but=run.id) < run.spec.every_runs
    try:
        made = [*changes.decide(run, router, found), *changes.redraft(run, router)]
        backlog.settle(run, judged)
        if found.runs and not routing_only:
            made += revise(run, router, found, judged)
    finally:
        log.export(run)
    pending = (each for each in made if each.status == ProposalStatus.PENDING)
    run.feature(next(pending, None))
    lines = [f"Proposal {each.id} is {each.status}: {each.title}. {each.reason}".rstrip() for each in made]
    text = "\n".join(lines) or "Nothing new is proposed."
    summary = {"proposals": [each.id for each in made], ROUTING_ONLY: routing_only}
    return Result(f"{describe(found)}\n\n{text}\n", summary)


def check(run: ReviewRun) -> Iterator[str]:
    yield from _router(run, run.name, run.spec).tracks()
    if (branch := run.spec.branch) and not (run.git.resolve(branch) or run.git.resolve(f"origin/{branch}")):
        raise InputError(f"There is no branch {branch!r}: set `branch` to the one that work is merged into.")
    yield f"It reviews after every {count(run.spec.every_runs, 'run')}."


def due(context: Context, name: str, spec: ReviewSpec) -> bool:
    log.keep_current(context)
    router = _router(context, name, spec)
    last, latest = context.store.runs.last(workflow=name), router.ticket_store.newest()
    since = min(last.created, context.store.now()) if last else 0
    # Two changes to a routing file of one line conflict. The second is then made again, with no agent.
    failed = context.store.proposals.find(workflow=name, status=ProposalStatus.FAILED)
    if any(edits_routing(each) and (each.decided or 0) > since for each in failed) or review_due(router):
        return True
    if context.recall(TESTED, name) == latest:
        return False
    context.remember(TESTED, name, latest)
    return verdict_due(router)


def _router(context: Context, name: str, spec: ReviewSpec) -> Router:
    return Router(context.project, context.store, context.config(), spec, name)


KIND = Kind(review, check, tables=(Merges,), due=due)
