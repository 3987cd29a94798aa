"""Taking in what the operator asks of a search, and seeing that none of it is left unanswered."""

from typing import Any

from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import InputError, JumarError
from jumar.core.run.services import Services
from jumar.core.store.attempts import NO_VERDICT, Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.store.messages import Steer
from jumar.core.store.proposals import APPROVED, ProposalStatus
from jumar.core.store.runs import ACTIVE, RunRecord, RunStatus
from jumar.core.store.steering import CLOSING, LIVE, STEERING, RequestStatus, SearchRequest, Verb
from jumar.core.store.store import Store
from jumar.core.store.table import new_id

SEARCH = "optimize"  # the kind that can be steered
GO_ON = "Take it further."  # the idea, where the operator only names an attempt to start from
LONGEST_IDEA = 20_000  # characters


def options_of(services: Services, name: str) -> dict[str, Any]:
    """A search that was given by flags has no table, so it is as its last run had it."""
    last = None if name in services.config().workflows else services.store.runs.last(workflow=name)
    return last.options if last else {}


def spec_of(services: Services, name: str) -> WorkflowSpec:
    return services.config().workflow(name, options_of(services, name))


def enqueue(services: Services, action: Steer) -> SearchRequest:
    store, name, verb = services.store, action.workflow, action.verb
    spec = spec_of(services, name)
    if spec.kind != SEARCH:
        raise InputError(f"{name} is of kind {spec.kind}, and only an optimize workflow takes that.")
    target = store.attempts[action.target] if action.target else None
    if target and target.workflow != name:
        raise InputError(f"{target.id} is an attempt of {target.workflow}, and not of {name}.")
    text = action.text.strip() or (GO_ON if target and verb == Verb.IDEA else "")
    if verb == Verb.IDEA:
        require_heard(services, spec, text)
    if verb == Verb.SKIP:
        target = _under_way(store, name, target)
    elif target:
        _require_fit(services, verb, target)
    id = target.id if target else None
    if verb != Verb.IDEA and (
        same := [r for r in store.search_requests.waiting(name, verb) if r.target == id]
    ):
        return same[0]
    request = SearchRequest(
        id=new_id("i"), workflow=name, verb=verb, text=text, target=id, created=store.now()
    )
    store.event("request.queued", workflow=name, request=request.id, verb=verb, target=id, text=text)
    return store.search_requests.add(request)


def withdraw(store: Store, id: str) -> str:
    request = store.search_requests.by_prefix(id)
    if request.status != RequestStatus.WAITING or request.verb not in (Verb.IDEA, Verb.RETEST):
        raise JumarError(
            f"{request.id} no longer waits: `jumar idea {request.workflow}` says what became of it."
        )
    store.search_requests.close(request.id, RequestStatus.WITHDRAWN, "The operator withdrew it.")
    store.event("request.withdrawn", workflow=request.workflow, request=request.id)
    return request.id


def needs_run(store: Store, name: str) -> bool:
    """Whether a drop or a retest waits that no run will take. An idea can wait for the next."""
    waiting = store.search_requests.waiting(name, Verb.DROP, Verb.RETEST)
    return bool(waiting) and not store.runs.count(workflow=name, kind=SEARCH, status=ACTIVE)


def settle_attempts(store: Store, run: RunRecord) -> None:
    """A search settles its own attempts, unless it was cut off and ends before it can resume."""
    for row in store.attempts.find(run_id=run.id, status=Status.RUNNING):
        if row.commit:
            store.attempts.change(row.id, status=Status.DISCARD, reason=NO_VERDICT, fingerprint="")
        else:
            store.attempts.remove(id=row.id)
            store.search_requests.give_back(row.id)


def refuse_leftovers(store: Store, run: RunRecord) -> None:
    """Answer the requests that a run has ended without, unless a short run after it may still take them."""
    for request in store.search_requests.waiting(run.workflow, Verb.SKIP, Verb.DROP, Verb.RETEST):
        had_its_run = run.trigger == STEERING and request.created <= (run.started or run.created)
        if request.verb == Verb.SKIP:
            why = "The attempt had ended already."
        elif (run.status != RunStatus.FINISHED or had_its_run) and needs_run(store, run.workflow):
            why = f"Run {run.id} ended before it: ask again. {run.error}".strip()
        else:
            continue
        store.search_requests.close(request.id, RequestStatus.REFUSED, why)
        store.event("request.refused", run=run.id, workflow=run.workflow, request=request.id, text=why)
        if not run.error:
            store.flag(run.id, f"It did not {request.verb} {request.target}, as it ended first.")


def same_table(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether two searches that were given by flags differ in nothing but their limits."""
    return all(one.get(key) == other.get(key) for key in {*one, *other} - {*LIVE})


def change_options(services: Services, run: RunRecord, options: dict[str, Any]) -> None:
    """Lay options over a run that is joined. Those that it has already, in any spelling, change nothing."""
    store, config = services.store, services.config()
    spec = config.workflow(run.workflow, run.options)
    changed = [
        key for key in options if config.workflow(run.workflow, run.options | {key: options[key]}) != spec
    ]
    fixed = [key for key in changed if key not in LIVE or (run.started and run.kind != SEARCH)]
    if fixed:
        raise JumarError(
            f"Run {run.id} of {run.workflow} is under way with another value of "
            f"{', '.join(f'`{key}`' for key in fixed)}: leave that out to join it, or `jumar stop {run.id}` first."
        )
    closing = store.runs.load(run.id, CLOSING, bool)
    if changed and (closing or not run.active):
        raise JumarError(
            f"Run {run.id} has made its last attempt: start {run.workflow} again once it has ended."
        )
    if changed:
        given = {key: value for key, value in options.items() if key in LIVE}
        store.runs.change(run.id, options=run.options | given)
        said = ", ".join(f"{key} = {value}" for key, value in given.items())
        store.event("run.note", run=run.id, workflow=run.workflow, text=f"Run {run.id} now has {said}.")


def require_heard(services: Services, spec: WorkflowSpec, text: str) -> None:
    if not text.strip() or len(text) > LONGEST_IDEA:
        raise InputError(f"An idea needs some words, and at most {LONGEST_IDEA:,} characters.")
    if all(services.config().agent(name).use == "tune" for name in spec.agents()):
        raise InputError("The agent tune reads no words: name another agent, which can take an idea.")


def _under_way(store: Store, name: str, named: Attempt | None) -> Attempt:
    """The attempt that is named, or else the one that has been at work longest."""
    runs = tuple(run.id for run in store.runs.find(workflow=name, status=ACTIVE))
    rows = [row for row in store.attempts.find(run_id=runs, status=Status.RUNNING) if named in (None, row)]
    if not rows:
        raise JumarError(f"{named.id} has ended." if named else f"No attempt of {name} is under way.")
    # With shared runs, an attempt may have no worker, and only wait for its measurement.
    return next((row for row in rows if store.activities.get(row.id)), rows[0])


def _require_fit(services: Services, verb: Verb, row: Attempt) -> None:
    store = services.store
    if row.status == Status.RUNNING:
        raise JumarError(f"{row.id} is under way: wait for its verdict, or `jumar skip {row.id}`.")
    if row.status == Status.REFUSED:
        raise JumarError(f"{row.id} was refused, so nothing may build on it. {row.reason}")
    if not row.commit or not services.project.git.resolve(row.commit):
        raise JumarError(f"{row.id} has no commit here: `jumar history {row.workflow}` shows those that do.")
    live = bool(store.runs.count(id=row.run_id, status=ACTIVE))
    offers = store.proposals.find(workflow=row.workflow, status=(ProposalStatus.PENDING, *APPROVED))
    offer = next((p for p in reversed(offers) if any(each.attempt == row.id for each in p.commits)), None)
    # Between a drop and the end of its run, the other keeps are in no proposal.
    carried = not offer and bool(store.runs.count(workflow=row.workflow, status=ACTIVE))
    stands = row.status == Status.KEEP and bool(live or offer)
    if verb == Verb.RETEST and (stands or not row.parent):
        raise JumarError(f"{row.id} is in the best already: `jumar compare` measures it against another.")
    if verb == Verb.DROP and row.status != Status.KEEP:
        raise JumarError(f"{row.id} is no keep ({row.status}), so there is nothing to drop.")
    if verb == Verb.DROP and offer and offer.status in APPROVED:
        raise JumarError(
            f"{row.id} has been approved with {offer.id}: `jumar undo` or a revert takes it back."
        )
    if verb == Verb.DROP and not (stands or carried):
        raise JumarError(f"{row.id} is in no proposal that waits, so the search does not build on it.")
