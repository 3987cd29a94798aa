"""Work that nobody asks for: follow-ups, workflows that start by themselves, and clearing up."""

from functools import partial

from jumar.core.config.specs import WorkflowSpec
from jumar.core.engine.builtin import follow_up
from jumar.core.engine.queue import Queue
from jumar.core.engine.retention import expire
from jumar.core.errors import JumarError
from jumar.core.run.context import Context
from jumar.core.run.services import Services
from jumar.core.store.facts import Key
from jumar.core.store.proposals import Proposal
from jumar.core.store.runs import ACTIVE
from jumar.core.text.units import DAY, has_passed
from jumar.core.workflows import kind_of

EXPIRED = Key("expired", float)  # when retention was last applied
FOLLOWED = Key("followed", float)  # by proposal: when its follow-up was last tried


def queue_due(services: Services, queue: Queue) -> None:
    """One piece of this work that fails holds up none of the others."""
    work = [
        partial(_follow_up, services, queue, proposal) for proposal in services.store.proposals.unjudged()
    ]
    starting = {name: spec for name, spec in services.config().workflows.items() if spec.self_starting}
    work += [partial(_start, services, queue, name, spec) for name, spec in starting.items()]
    problem = None
    for each in [*work, partial(_clear_up, services)]:
        try:
            each()
        except (JumarError, OSError) as error:
            problem = str(error)
    services.store.report("due", problem)


def _follow_up(services: Services, queue: Queue, proposal: Proposal) -> None:
    store, tried = services.store, FOLLOWED.of(proposal.id)  # one that failed is tried again the next day
    if has_passed(DAY, store.fact(tried) or -DAY, store.now()) and follow_up.is_due(services, proposal):
        with store.write():
            store.set_fact(tried, store.now())
            queue.add(follow_up.KIND, "due", kind=follow_up.KIND, event={"proposal": proposal.id})


def _start(services: Services, queue: Queue, name: str, spec: WorkflowSpec) -> None:
    store, kind = services.store, kind_of(spec.kind)
    idle = not store.runs.count(status=ACTIVE, workflow=name) and queue.resting_until(name) <= store.now()
    if idle and kind.due(Context(services, kind.tables), name, spec):
        queue.add(name, "due")


def _clear_up(services: Services) -> None:
    store = services.store
    if has_passed(DAY, store.fact(EXPIRED) or 0, store.now()) and not store.runs.count(status=ACTIVE):
        store.set_fact(EXPIRED, store.now())
        expire(services.project, store, services.config())
