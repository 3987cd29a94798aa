"""A search's workers, and what cannot wait for them: skips, drops, the time limit and a change of their number."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from jumar.core.errors import Stopped, StopReason
from jumar.core.store.steering import Verb
from jumar.core.workflows.optimize.attempts.skipping import take_skips
from jumar.core.workflows.optimize.search import Search

LOOK_EVERY = 0.1  # seconds
THREADS = 65  # for the most workers that a spec allows, and a drop
DROPPER = -1  # the number of the worker that drops keeps


def in_parallel(search: Search, job: Callable[[int], None], drop: Callable[[], None]) -> None:
    """Have each worker do a job, given its number. An error ends the search, unless the next engine can resume it."""

    def guarded(work: Callable[..., None], *arguments: int) -> None:
        try:
            work(*arguments)
        except Exception as error:
            if search.run.is_suspended_by(error):
                search.stop.set(StopReason.SHUTDOWN)
                raise
            search.end_on(error)

    workers: dict[int, Future[None]] = {}
    spec, hired = search.spec, set[int]()
    errors: list[BaseException] = []

    def look() -> None:
        nonlocal spec
        search.follow_limits()
        take_skips(search)
        if search.spec != spec:  # a worker that has left may be wanted again
            spec = search.spec
            hired.clear()
        for number in set(range(spec.workers)) - hired - workers.keys():
            hired.add(number)
            workers[number] = pool.submit(guarded, job, number)
        if DROPPER not in workers and not search.stop.is_set and search.requests.waiting(Verb.DROP):
            workers[DROPPER] = pool.submit(guarded, drop)

    with ThreadPoolExecutor(THREADS) as pool:
        guarded(look)
        while workers:
            done, _ = wait(workers.values(), LOOK_EVERY, FIRST_COMPLETED)
            errors += filter(None, (each.exception() for each in done))
            workers = {number: each for number, each in workers.items() if each not in done}
            if not search.stop.is_set:
                guarded(look)
    # A worker that fails stops the others, whose `Stopped` must not hide the cause.
    if errors:
        raise min(errors, key=lambda error: isinstance(error, Stopped))
