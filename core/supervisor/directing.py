"""The part of `Supervisor` that directs a search, and compares its attempts. Each request is stored, and used once."""

import re
import time

import msgspec

from jumar.core.errors import InputError
from jumar.core.store.attempts import Attempt
from jumar.core.store.messages import SetLimits, StartComparison, Steer, WithdrawRequest
from jumar.core.store.pauses import PAUSED, pause_of
from jumar.core.store.runs import RunRecord
from jumar.core.store.steering import STEERING, RequestStatus, Verb
from jumar.core.supervisor.forecast import forecast
from jumar.core.supervisor.records import Compared
from jumar.core.supervisor.running import OnEvent, Running
from jumar.core.supervisor.steering import Request, request_of

ATTEMPT = re.compile(r"([\w-]+):(\d+)")
PATIENCE = 15  # seconds for which an answer is awaited; a judgement


class Directing(Running):
    def idea(self, name: str, text: str = "", start: str = "") -> Request:
        """Queue an idea for the next attempt, which begins from the attempt `start` if one is named."""
        return self._ask(Steer(Verb.IDEA, name, text, start and self.find_attempt(start).id))

    def skip(self, name: str) -> Request:
        """End a workflow's oldest attempt under way, or the one that `RUN:N` names."""
        return self._about(Verb.SKIP, name) if ATTEMPT.fullmatch(name) else self._ask(Steer(Verb.SKIP, name))

    def drop(self, attempt: str) -> Request:
        """Take a keep out of the search. With no run under way, a short one does that: see `run_for`."""
        return self._about(Verb.DROP, attempt)

    def retest(self, attempt: str) -> Request:
        """Measure an attempt's change on the present best, as a new attempt. It may start a short run too."""
        return self._about(Verb.RETEST, attempt)

    def set_limits(self, run_id: str, **options: float | str) -> RunRecord:
        """Change `iterations`, `max_time`, `workers` or a budget of a run that is under way. It starts none."""
        return self.store.runs[self.engine.ask(SetLimits(self.find_run(run_id).id, options))]

    def withdraw(self, id: str) -> Request:
        """Take an idea or a retest out of the queue."""
        return self.request(self.engine.ask(WithdrawRequest(id)))

    def request(self, id: str) -> Request:
        return request_of(self.store, self.store.search_requests.by_prefix(id))

    def requests(self, name: str) -> list[Request]:
        """All that has been asked of a search, oldest first."""
        found = self.store.search_requests.find(workflow=self.known(name))
        return [request_of(self.store, each) for each in found]

    def answer(self, request: Request, seconds: float = PATIENCE) -> Request:
        """The request once it is settled, or as it stands after so long. A pause holds all but a skip."""
        held = request.verb != Verb.SKIP and pause_of(self.store, request.workflow) == PAUSED
        end = time.monotonic() + (0 if held else seconds)
        for _ in self.engine.changes(every=0.25):
            request = self.request(request.id)
            if request.status not in (RequestStatus.WAITING, RequestStatus.TAKEN) or time.monotonic() >= end:
                break
        return request

    def run_for(self, request: Request) -> RunRecord | None:
        """The short run that carries out a drop or a retest, if no search was under way and none is paused."""
        run = self.store.runs.last(workflow=request.workflow)
        asked = self.store.search_requests[request.id].created
        fits = run and run.trigger == STEERING and (run.finished or asked) >= asked
        return run if fits and pause_of(self.store, request.workflow) != PAUSED else None

    def start_comparison(self, name: str, a: str, b: str = "") -> RunRecord:
        """Queue the run that `compare` waits for."""
        if fault := self.config().faults.get(name):  # the engine would go by its last good table
            raise fault
        return self._start(StartComparison(name, self._commit_of(a), b and self._commit_of(b)))

    def compare(self, name: str, a: str, b: str = "", on_event: OnEvent | None = None) -> Compared:
        """A workflow's verdict on `b` against `a`: attempts (`RUN:N`) or git revisions. No `b` is the working tree."""
        after = self.newest_event()
        run = self._finished(self.start_comparison(name, a, b), on_event, after)
        return msgspec.convert(run.summary, Compared)

    def _commit_of(self, name: str) -> str:
        if ATTEMPT.fullmatch(name):
            attempt = self.find_attempt(name)
            if not attempt.commit:
                raise InputError(
                    f"Attempt {attempt.id} made no commit: `jumar history` shows those that did."
                )
            name = attempt.commit
        if not (commit := self.project.git.resolve(name)):
            raise InputError(f"{name!r} is neither a git revision nor an attempt such as RUN:3.")
        return commit

    def forecast(self, name: str) -> list[str]:
        """Sentences on what a run may cost, or none if it is free."""
        return forecast(self, name)

    def attempt(self, id: str) -> Attempt:
        """An attempt as `find_attempt` finds it, or an imported one, which has no run."""
        return self.store.attempts.get(id) or self.find_attempt(id)

    def find_attempt(self, typed: str) -> Attempt:
        """The attempt `RUN:N`. RUN may be the first letters of an id, or a workflow for its latest full run."""
        if not (found := ATTEMPT.fullmatch(typed)):
            raise InputError(f"{typed!r} is not an attempt such as RUN:3: `jumar history` lists them.")
        searches = self.store.runs.find(workflow=found[1], newest=True, limit=100)
        run = next((each for each in searches if each.started and each.trigger != STEERING), None)
        return self.store.attempts[f"{(run or self.find_run(found[1])).id}:{found[2]}"]

    def _about(self, verb: Verb, attempt: str) -> Request:
        row = self.find_attempt(attempt)
        if verb != Verb.SKIP:  # it may start a run
            self.trust()
        return self._ask(Steer(verb, row.workflow, target=row.id))

    def _ask(self, action: Steer) -> Request:
        return self.request(self.engine.ask(action))
