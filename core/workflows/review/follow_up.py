"""Following up a review's change: compare the runs recorded after it with those just before."""

from statistics import fmean as mean
from typing import Any

from jumar.core.evidence.monitoring import Looks
from jumar.core.evidence.scores import two_sample_test
from jumar.core.run.context import Context
from jumar.core.run.kind import FollowUp
from jumar.core.run.run import Run
from jumar.core.store.aims import Finding, Impact
from jumar.core.store.proposals import Proposal
from jumar.core.store.tickets import Merges
from jumar.core.text.units import DAY, has_passed
from jumar.core.workflows.review.entries import entries
from jumar.core.workflows.review.merges import sync_merges
from jumar.core.workflows.review.router import Router
from jumar.core.workflows.review.targets import Target

LOOKS = Looks((20, 80, 320), error=0.05)  # runs after the change; a judgement
FIRST, LAST = LOOKS.sizes[0], LOOKS.sizes[-1]
PATIENCE = 30 * DAY


def due(context: Context, proposal: Proposal) -> bool:
    return _finding(context, proposal)[1]


def judge(run: Run[Any], proposal: Proposal) -> Finding:
    return _finding(run, proposal)[0]


def _finding(context: Context, proposal: Proposal) -> tuple[Finding, bool]:
    """Return the finding so far, and whether it is final."""
    target, applied = proposal.aim(Target), proposal.decided or 0
    assert target
    router = Router.of(context.project, context.store, context.config(), target.routing)
    late = has_passed(PATIENCE, applied, context.store.now())
    if not late and sum(router.ticket_store.recorded_since(applied).values()) < FIRST:
        return Finding(Impact.INCONCLUSIVE, "Too few runs have been recorded since."), False
    sync_merges(router, lines=False)
    before, after = target.around(applied, entries(router))
    before, after = before[-LAST:], after[: LOOKS.reached(len(after), late)]
    if min(len(before), len(after)) < 2:
        text = f"The {target} rests on {len(before)} runs before and {len(after)} after; each needs {FIRST}."
        return Finding(Impact.INCONCLUSIVE, text), late or len(before) < 2
    found = two_sample_test(before, after, alpha=LOOKS.alpha, worthwhile=router.spec.worthwhile)
    old, new = (mean(runs) if target.what == "success" else 1 - mean(runs) for runs in (before, after))
    what = str(target).replace("integrity", "integrity issues", target.what == "integrity")
    text = f"The {what} went from {old:.0%} in {len(before)} runs to {new:.0%} in {len(after)}."
    final = found.decided or late or len(after) == LAST
    return Finding.of(found, text, "run"), final


FOLLOW_UP = FollowUp(due, judge, tables=(Merges,))
