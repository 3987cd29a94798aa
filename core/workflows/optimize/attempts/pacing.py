"""Spreading shared runs over the whole of a search's time, where its ideas or its money would run out first."""

import math

from jumar.core.evidence import night
from jumar.core.run.budget import share_spent
from jumar.core.workflows.optimize.search import Search


def has_time_to_spare(search: Search) -> bool:
    run, state, spec, left = search.run, search.state, search.spec, search.seconds_left()
    if left is None or not state.shared or state.stopped or search.requests.waiting():
        return False
    run.checkpoint()
    attempts = (state.ended - state.retests) / (spec.attempt_limit or math.inf)
    used = max(attempts, share_spent(run.store, run.id, spec))
    return night.can_spare_a_run(state.shared, used, run.store.now() - (run.record.started or 0), left)
