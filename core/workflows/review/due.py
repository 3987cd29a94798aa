"""When a review is due: after enough runs, or as soon as an experiment has a verdict to propose."""

from contextlib import suppress

from jumar.core.errors import InputError
from jumar.core.workflows.review.entries import entries
from jumar.core.workflows.review.experiments import ab_test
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
    """Whether an experiment, of any track or `only` of one, has a verdict that was never proposed."""
    with suppress(InputError):  # `route`, `check` and the next review tell of a broken routing file
        for name, track in router.routing.tracks.items():
            if router.reviewer and track.candidate and only in ("", name):
                id = router.experiment(name)
                found = ab_test(id, name, track.champion, track.candidate, entries(router, id), router.spec)
                same = {"workflow": router.reviewer, "key": Topic.VERDICT.key(id), "title": found.title}
                if found.ended and not router.store.proposals.count(**same):
                    return True
    return False
