"""The past inputs that a replay may use."""

import random
from collections import Counter, defaultdict
from itertools import cycle, islice
from typing import Any

from msgspec import Struct

from jumar.core.run.run import Run
from jumar.core.run.task.setup import Task
from jumar.core.store.runs import RunRecord, RunStatus
from jumar.core.store.tickets import Records, Tickets
from jumar.core.text import one_line
from jumar.core.text.templates import fill

RECENT = 500  # runs to draw from
NOTE = 300  # characters that a review shows of a run's note
HABIT = 3  # runs, at least, before an input that is not empty counts as the task's usual one


class Case(Struct, frozen=True):
    run_id: str  # the past run, whose input and event it has
    state: str  # the run whose state that one began with
    usual: bool  # whether most runs have this input, so that it may be repeated


def cases_for(run: Run[Any], task: Task, most: int, shown: str = "") -> list[Case]:
    """Draw past runs in a random order. Those that `shown` names or quotes are left out, with any of the same input.

    No input comes twice, since the verdict would then be about a few inputs alone. The exception is an input that
    most runs have, as a daily scan's is empty: the task is that input, and each pair tries it afresh.
    """
    runs = run.store.runs
    ended = (RunStatus.FINISHED, RunStatus.FAILED)
    past = runs.find(workflow=task.name, kind="task", status=ended, newest=True, limit=RECENT)[::-1]
    prompts = {each.id: fill(task.template, runs.input(each.id), each.event) for each in past}
    usual = _usual(list(prompts.values()), empty=fill(task.template, ""))
    states = _states(run, task, past)
    seen = {id for id in prompts if id in shown} | _quoted(run, prompts, shown)
    used = {prompts[id] for id in seen}
    cases = []
    for id in random.Random(run.id).sample(list(prompts), len(prompts)):
        if id not in seen and (prompts[id] == usual or prompts[id] not in used):
            cases.append(Case(id, states[id], prompts[id] == usual))
            used.add(prompts[id])
    again = [each for each in cases if each.usual]
    again = again or [Case(id, states[id], True) for id in prompts if prompts[id] == usual]
    return [*cases, *islice(cycle(again), most)][:most]


def _quoted(run: Run[Any], prompts: dict[str, str], shown: str) -> set[str]:
    """Return the runs whose own reports occur in `shown`, as a review quotes them without ids.

    A note that runs on several inputs made word for word gives none of those inputs away.
    """
    records, authors = Records(run.store.db), defaultdict[str, set[str]](set)
    for ticket in Tickets(run.store.db).find(run_id=tuple(prompts)):
        if ticket.run_id and (found := records.get(ticket.id)):
            said = found.record
            for note in (
                *(each.note for each in said.friction),
                *said.errors,
                *said.deviations,
                *said.integrity,
            ):
                authors[one_line(note, NOTE)].add(ticket.run_id)
    quoted = (ids for note, ids in authors.items() if note and note in shown)
    return {id for ids in quoted if len({prompts[each] for each in ids}) == 1 for id in ids}


def _usual(prompts: list[str], empty: str) -> str | None:
    for prompt, times in Counter(prompts).most_common(1):
        if 2 * times > len(prompts) and (times >= HABIT or prompt == empty):
            return prompt
    return None


def _states(run: Run[Any], task: Task, past: list[RunRecord]) -> dict[str, str]:
    """Return the state that each run began with, or the present one where that has been cleared away.

    An old input would be no news to the present state.
    """
    runs, states, last = run.store.runs, {}, ""
    for each in past:
        states[each.id] = last
        if task.state and each.status == RunStatus.FINISHED:
            is_kept = runs.transcript(each.id).exists() or (runs.folder(each.id) / "state").exists()
            last = each.id if is_kept else task.state
    return states
