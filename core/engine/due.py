"""Work that nobody asks for: follow-ups, workflows that start by themselves, and clearing up."""

from jumar.core.engine.queue import Queue
from jumar.core.engine.retention import expire
from jumar.core.errors import JumarError
from jumar.core.run.services import Services
from jumar.core.store.runs import ACTIVE
from jumar.core.text.units import DAY, has_passed
from jumar.core.workflows import SELF_STARTING, workflow

EXPIRED = "expired"  # the fact that says when retention was last applied


def queue_due(services: Services, queue: Queue) -> None:
    store, problem = services.store, None
    try:
        for proposal in store.proposals.unjudged():
            tried = f"followed:{proposal.id}"  # a follow-up that failed is tried again the next day
            rested = has_passed(DAY, store.fact(tried, float) or -DAY, store.now())
            if rested and workflow("follow-up").follower(proposal).due(services, proposal):
                with store.write():
                    store.set_fact(tried, store.now())
                    queue.add("follow-up", "due", kind="follow-up", event={"proposal": proposal.id})
        for name, spec in services.live.config().workflows.items():
            idle = spec.kind in SELF_STARTING and not store.runs.count(status=ACTIVE, workflow=name)
            if (
                idle
                and queue.resting_until(name) <= store.now()
                and workflow(spec.kind).due(services, name, spec)
            ):
                queue.add(name, "due")
        if has_passed(DAY, store.fact(EXPIRED, float) or 0, store.now()) and not store.runs.count(
            status=ACTIVE
        ):
            store.set_fact(EXPIRED, store.now())
            expire(services.project, store, services.live.config())
    except (JumarError, OSError) as error:
        problem = str(error)
    store.report("due", problem)
