"""When a review is due: after enough runs, or as soon as an experiment has a verdict to propose."""

from contextlib import suppress

from jumar.core.errors import InputError
from jumar.core.store.proposals import ProposalStatus
from jumar.core.workflows.review.entries import entries
from jumar.core.workflows.review.experiments import experiment_of
from jumar.core.workflows.review.keys import Topic
from jumar.core.workflows.review.merges import sync_merges
from jumar.core.workflows.review.router import Router


def review_due(router: Router) -> bool:
    """Whether enough runs have merged. git is asked only if the open pull requests could make up the number."""
    every = router.spec.every_runs
    if not router.reviewer or router.toward_review() + router.ticket_store.unmerged() < every:
        return False
    sync_merges(router, lines=False)
    return router.toward_review() >= every


def verdict_due(router: Router, only: str = "") -> bool:
    """Whether an experiment, of any track or `only` of one, has a verdict to propose or to withdraw."""
    with suppress(InputError):  # `route`, `check` and the next review tell of a broken routing file
        for name, track in router.routing.tracks.items():
            if router.reviewer and track.candidate and only in ("", name) and _has_news(router, name):
                return True
    return False


def _has_news(router: Router, name: str) -> bool:
    found = experiment_of(router, name, entries(router, router.experiment(name)))
    made = router.store.proposals.find(workflow=router.reviewer, key=Topic.VERDICT.key(found.id))
    if not found.ended:
        return any(each.status == ProposalStatus.PENDING for each in made)
    return not any(each.title == found.title and each.status != ProposalStatus.SUPERSEDED for each in made)
