"""Simulate drift alarms and follow-up, and time a million scores: python -m tests.bench.drift [TRIALS] [FIRST_SEED]."""

import math
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import chain, product
from statistics import fmean, median

from jumar.core.evidence.agreement import Standing, agreement
from jumar.core.evidence.scores import two_sample_test
from jumar.core.evidence.verdict import Verdict
from jumar.core.store.aims import Impact, ScoresAim
from jumar.core.store.scores import Scored, scored
from jumar.core.supervisor import Supervisor
from jumar.core.text.units import DAY
from jumar.core.workflows.drift.spec import DriftSpec
from jumar.core.workflows.drift.trends import FALL_SHARE, analyse, history, values, weakest
from jumar.core.workflows.evaluate.follow_up import LOOKS, ScoredRuns, assess
from tests.bench.stage import head, row
from tests.support import JUMAR, Repo

SPEC = DriftSpec(kind="drift", of="scout", agent="analyst")
CRITERIA = ("Coverage", "Depth", "Accuracy", "Clarity")


def bell(level, sigma):
    return lambda draw, change: min(max(draw.gauss(level + change, sigma), 0), 1)


SCORES = {
    "0.8 ± 0.1": bell(0.8, 0.1),
    "0.75 ± 0.15": bell(0.75, 0.15),
    "0.7 ± 0.2": bell(0.7, 0.2),
    "0.61 ± 0.15, just above the floor": bell(0.61, 0.15),
    "tenths, mostly high": lambda draw, change: min(max(round(draw.betavariate(5, 1) + change, 1), 0), 1),
    "pass or fail, 80%": lambda draw, change: float(draw.random() < 0.8 + change),
}


def runs(draw, score, number, a_day=1, start=0, change=0, moved=CRITERIA[0]):
    """`change` moves one criterion."""
    for n in range(number):
        scores = {name: score(draw, change * (name == moved)) for name in CRITERIA}
        yield Scored(
            id="", workflow="scout", run_id=str(n), time=(start + n / a_day) * DAY, scores=scores, lowest=0
        )


def month(draw, score, a_day=1, fall=0):
    """Thirty days, and the same as weeks, the latest first."""
    rows = [*runs(draw, score, 23 * a_day, a_day), *runs(draw, score, 7 * a_day, a_day, 23, -fall)]
    return rows, [rows[max(0, end - 7 * a_day) : end] for end in range(len(rows), 0, -7 * a_day)]


def bare_rule(weeks):
    return any(fmean(values(name, weeks[0])) < 0.85 * fmean(values(name, weeks[1])) for name in CRITERIA)


def alarms(score, seeds, a_day=1, fall=0):
    """How often jumar raises an alarm, and how often the bare rule of a 15% fall does."""
    months = [month(random.Random(seed), score, a_day, fall)[1] for seed in seeds]
    return fmean(bool(analyse(weeks, SPEC)) for weeks in months), fmean(map(bare_rule, months))


def weeks_of(rows, a_day):
    rows = rows[-30 * a_day :]
    return [rows[max(0, end - 7 * a_day) : end] for end in range(len(rows), 0, -7 * a_day)]


def by_periods(weeks):
    """The rule that compares whole periods alone, with all of its `alpha` at every look."""
    alpha = SPEC.alpha / len(CRITERIA)
    for name in CRITERIA:
        now, before, earlier = (values(name, rows) for rows in (weeks[0], weeks[1], list(chain(*weeks[1:]))))
        tests = (two_sample_test(than, now, alpha=alpha * FALL_SHARE) for than in (before, earlier))
        if fmean(now) < 0.85 * fmean(before) - 1e-9 and any(each.verdict == Verdict.WORSE for each in tests):
            return True
    return False


def falls(weeks):
    return any(trend.kind == "fell" for trend in analyse(weeks, SPEC, looks=len(weeks[0])))


def anything(weeks):
    return bool(analyse(weeks, SPEC, looks=len(weeks[0])))


def first_alarms(rule, score, seeds, a_day=1, fall=0, days=30):
    """For each history, after how many more runs an analysis after every score first raises an alarm."""
    found = []
    for seed in seeds:
        draw = random.Random(seed)
        rows = [*runs(draw, score, 30 * a_day, a_day), *runs(draw, score, days * a_day, a_day, 30, -fall)]
        ends = range(30 * a_day + 1, len(rows) + 1)
        found.append(
            next((n for n, end in enumerate(ends, 1) if rule(weeks_of(rows[:end], a_day))), math.inf)
        )
    return found


def after_weakest(score, seeds, effect=0, days=30):
    """Edits of the weakest criterion, where all four are truly alike."""
    outcomes = Counter()
    for seed in seeds:
        draw = random.Random(seed)
        rows = list(runs(draw, score, days))
        name = next((trend.criterion for trend in weakest(weeks_of(rows, 1), SPEC)), CRITERIA[0])
        after = list(runs(draw, score, LOOKS.sizes[-1], 1, days, effect, name))
        outcomes[follow(rows, [], after, (name,))] += 1
    return {key: times / len(seeds) for key, times in outcomes.items()}


def standings(seeds, number, noise, bias=0):
    """What is said of a judge that errs so, after the operator has scored this many runs."""
    found = Counter()
    for seed in seeds:
        draw = random.Random(seed)
        truths = (draw.uniform(0.3, 0.7) for _ in range(number))
        pairs = [[(truth, bell(truth, noise)(draw, bias))] for truth in truths]
        found[agreement(pairs, with_alpha=False).standing] += 1
    return {key: times / len(seeds) for key, times in found.items()}


def follow(earlier, waiting, after, criteria):
    """The verdict, as follow-up reaches it look by look."""
    for look in LOOKS.sizes:
        outcome = assess(ScoredRuns(earlier, waiting, after[:look]), ScoresAim(criteria=criteria)).outcome
        if outcome in (Impact.HELPED, Impact.HURT):
            break
    return outcome


def after_chance_dips(score, seeds, wait=0):
    """Edits that do nothing, each prompted by a week that fell 15% by chance alone."""
    outcomes = Counter()
    for seed in seeds:
        draw = random.Random(seed)
        while True:
            rows, weeks = month(draw, score)
            ratios = {n: fmean(values(n, weeks[0])) / max(fmean(values(n, weeks[1])), 1e-9) for n in CRITERIA}
            if ratios[name := min(ratios, key=ratios.get)] < 0.85:
                break
        waiting, after = (
            list(runs(draw, score, wait, 1, 30)),
            list(runs(draw, score, LOOKS.sizes[-1], 1, 30 + wait)),
        )
        outcomes[follow(rows, waiting, after, (name,))] += 1
        outcomes["against the dip"] += (
            two_sample_test(values(name, weeks[0]), values(name, after)).verdict == Verdict.BETTER
        )
    return {key: times / len(seeds) for key, times in outcomes.items()}


def after_real_falls(score, seeds, effect, wait, fall=0.25):
    """Edits that move a criterion by `effect`, after a fall that would have lasted."""
    outcomes = Counter()
    for seed in seeds:
        draw = random.Random(seed)
        rows, waiting = month(draw, score, fall=fall)[0], list(runs(draw, score, wait, 1, 30, -fall))
        after = list(runs(draw, score, LOOKS.sizes[-1], 1, 30 + wait, effect - fall))
        outcomes[follow(rows, waiting, after, CRITERIA[:1])] += 1
    return {key: times / len(seeds) for key, times in outcomes.items()}


def simulate(seeds):
    head("Flat scores", "False alarms, 1 run a day", "5 a day", "Bare 15% rule, 1 a day")
    for name, score in SCORES.items():
        ours, bare = alarms(score, seeds)
        row(name, ours, alarms(score, seeds, 5)[0], bare)
    head("A real fall of 0.25", "Found in its first week, 1 run a day", "5 a day")
    for name in list(SCORES)[:3]:
        row(name, *(alarms(SCORES[name], seeds[: len(seeds) // 4], a_day, 0.25)[0] for a_day in (1, 5)))
    head(
        "Flat scores",
        'False "helped"',
        "If it waited a week",
        'False "hurt"',
        "Helped, with the dip as baseline",
    )
    for name, score in SCORES.items():
        at_once, waited = (after_chance_dips(score, seeds, wait) for wait in (0, 7))
        hurt = max(each.get(Impact.HURT, 0.0) for each in (at_once, waited))
        row(
            name,
            *(each.get(Impact.HELPED, 0.0) for each in (at_once, waited)),
            hurt,
            at_once["against the dip"],
        )
    head("After a lasting fall of 0.25, the edit", "Approved", *Impact)
    for effect in (0.35, 0.25, 0, -0.2):
        for wait in (0, 7):
            found = after_real_falls(SCORES["0.8 ± 0.1"], seeds[: len(seeds) // 4], effect, wait)
            when = "after a week" if wait else "at once"
            row(f"moves it by {effect:+}", when, *(found.get(outcome, 0.0) for outcome in Impact))


def simulate_every_score(seeds):
    head("Flat scores, analysed after each for 30 days", "Runs a day", "Any false alarm", "By periods alone")
    for name, a_day in [*((name, 1) for name in SCORES), ("0.75 ± 0.15", 5)]:
        some = seeds[: len(seeds) // a_day]
        found = (first_alarms(rule, SCORES[name], some, a_day) for rule in (anything, by_periods))
        row(name, a_day, *(fmean(each < math.inf for each in firsts) for firsts in found))


def simulate_delays(seeds):
    head("Scores", "Fall", "Runs a day", "Median runs to find it", "By periods", "In a week", "By periods")
    for name, fall, a_day in product(list(SCORES)[:2], (0.5, 0.25), (1, 5)):
        found = [first_alarms(rule, SCORES[name], seeds, a_day, fall, 7) for rule in (falls, by_periods)]
        shares = (fmean(each < math.inf for each in firsts) for firsts in found)
        row(name, str(fall), a_day, *(f"{median(firsts):g}" for firsts in found), *shares)


def simulate_checks(seeds):
    head("An edit of the weakest criterion", "Does nothing: helped", "hurt", "Adds 0.15: helped")
    for name, score in SCORES.items():
        idle, real = (after_weakest(score, seeds, effect) for effect in (0, 0.15))
        row(name, idle.get(Impact.HELPED, 0.0), idle.get(Impact.HURT, 0.0), real.get(Impact.HELPED, 0.0))
    head("A judge that errs by", "Runs", *list(Standing)[:3])
    for noise, bias in ((0.1, 0), (0.188, 0), (0.1, 0.3)):
        for number in (5, 10, 30):
            found = standings(seeds, number, noise, bias)
            row(f"{bias} ± {noise}", number, *(found.get(each, 0.0) for each in list(Standing)[:3]))


def clocks():
    """The time on the wall, and the CPU time of this process and its children."""
    usage = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return time.perf_counter(), sum(each.ru_utime + each.ru_stime for each in usage)


def milliseconds(work):
    times = []
    for _ in range(7):
        started = clocks()
        work()
        times.append([(end - start) * 1000 for start, end in zip(started, clocks(), strict=True)])
    return "{:.0f} ms ({:.0f} CPU)".format(*map(median, zip(*times, strict=True)))


def measure(folder, days):
    repo, draw, now = Repo(f"{folder}/{days}").commit(), random.Random(0), time.time()
    with Supervisor(repo.root) as jumar:
        scoring = jumar.scoring
        scoring.table.merge(
            scored(
                "scout", row.run_id, now - row.time, row.scores, notes="Depth is thin.", author="judge:score"
            )
            for row in runs(draw, SCORES["0.8 ± 0.1"], 250_000, 250_000 / days)
        )
        for each in scoring.table.between("scout", 0, limit=200):
            jumar.rescore(each.run_id, {name: draw.random() for name in CRITERIA})
        steps = (
            lambda: analyse(history(scoring.table, SPEC, now), SPEC),
            lambda: scoring.trends("scout"),
            lambda: scoring.signal(),
            lambda: subprocess.run(
                [JUMAR, "-C", repo.root, "scores", "scout", "--json"], capture_output=True, check=True
            ),
        )
        row(f"{days} days", *map(milliseconds, steps))


def main(trials=2000, first=1_000_000):
    if trials:
        simulate(seeds := range(first, first + trials))
        simulate_checks(seeds)
        simulate_every_score(seeds[: trials // 4])
        simulate_delays(seeds[: trials // 10])
    head("A million scores, over", "Drift analysis", "Trends", "Signal", "`jumar scores`, start to end")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["JUMAR_HOME"] = f"{folder}/home"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for days in (30, 730):
            measure(folder, days)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
