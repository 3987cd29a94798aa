"""jumar's search of the problems in landscapes.py: the shipped deciding code, with no git or processes around it.

A candidate is a file with a point on each line. Calibration, rechecks and the final claim use up evaluations.
"""

import json
from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from jumar.core.agents.line_search import next_variation
from jumar.core.agents.numbers import shifts, with_values
from jumar.core.agents.protocol import Tried
from jumar.core.evidence import night
from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.night import SharedRecord, SharedRun
from jumar.core.evidence.noise import calibrate
from jumar.core.evidence.shared_runs import SharedRuns
from jumar.core.evidence.verdict import Verdict
from jumar.core.search.lines import LineTree, Step
from jumar.core.text.merge import merged
from tests.bench.searches import Spent

FILE = "points.txt"


def text_of(points):
    return "".join(f"{json.dumps([float(x) for x in point])}\n" for point in points)


def points_of(text):
    return [json.loads(line) for line in text.splitlines()]


def jumar(trial, tune=False):
    """A noisy task allows a few evaluations for each idea, and so its runs are shared. `tune` joins the mutator."""
    return points_of((sharing if trial.task.noise else proving)(trial, tune))


def propose(trial, variation, text):
    """The next candidate and its description."""
    if variation:
        return with_values(FILE, text, variation.values), variation.description
    return text_of(trial.mutate(points_of(text))), "Move a point"


def proving(trial, tune):
    def measure(text):
        return trial.measure(points_of(text))

    made, memory = [best := text_of(trial.first)], []
    test = KeepTest.start(calibrate(lambda: measure(best), "auto"), "auto")
    lines = LineTree(Step(0, test.level, kept=True))
    trial.runs -= test.closing_runs
    with suppress(Spent):
        while True:
            left = min(trial.calls * (1 + tune), trial.runs)
            variation = tune and next_variation(memory)
            start = best if variation else made[lines.start(len(made), left).number]
            text, description = propose(trial, variation, start)
            made.append(text)
            sides = {"incumbent": best, "candidate": text}
            found = test.judge(measure(text), lambda names, s=sides: [measure(s[name]) for name in names], 0)
            kept = found.verdict == Verdict.BETTER
            memory.append(
                Tried(description, "keep" if kept else "discard", found.gain, shifts(FILE, best, text))
            )
            if kept:
                test.accept(found)
                best = text
            lines.end(Step(len(made) - 1, found.after, kept), left)
    return best


def sharing(trial, tune):
    made, memory, first = {}, {}, text_of(trial.first)

    @cache
    def built(changes):
        if not changes:
            return first
        now, (before, after) = built(changes - {max(changes)}), made[max(changes)]
        both = now and merged(before.encode(), now.encode(), after.encode())
        return both.decode() if both and both.decode() != now else None

    def measure():
        if (run := runs.next_run(record.untested)) is None:
            return False
        runs.observe(run, trial.measure(points_of(built(run))))
        while (change := runs.next_move()) is not None:
            record.chosen ^= {change}
        for change, tried in memory.items():
            status = "keep" if change in record.chosen else "discard"
            if tried.status != status and change not in record.untested:
                memory[change] = replace(tried, status=status, gain=runs.model.mean.get(change))
        return True

    def settle():
        return runs.doubt > night.SETTLED and measure()

    record = SharedRecord(
        [SharedRun(frozenset(), trial.measure(trial.first)) for _ in range(night.CALIBRATION)]
    )
    runs = SharedRuns(record, lambda changes: built(changes) is not None)
    trial.runs -= 2 * night.MOST_PAIRS
    calls, time = trial.calls, trial.runs
    with suppress(Spent):
        while trial.calls and trial.runs > night.settling(record, time) + 1:
            if (
                night.can_spare_a_run(record, 1 - trial.calls / calls, time - trial.runs, trial.runs)
                and settle()
            ):
                continue
            best = built(record.chosen)
            text, description = propose(trial, tune and next_variation(list(memory.values())), best)
            made[change := len(made) + 1] = best, text
            memory[change] = Tried(description, "running", None, shifts(FILE, best, text))
            if text != best:
                record.untested.append(change)
                while record.untested and measure():
                    pass
        while settle():
            pass
    return built(record.chosen)
