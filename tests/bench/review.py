"""The review and maintenance loops: python -m tests.bench.review [verdicts|calls|bugs] [TRIALS]."""

import json
import math
import os
import random
import resource
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median

from jumar.core.evidence.split import split_test
from jumar.core.workflows.review.spec import ReviewSpec
from tests.bench.stage import head, row
from tests.evidence.simulations import ab_test, shuffled
from tests.support import Driver, Repo
from tests.workflows.bugs.samples import night
from tests.workflows.review.support import Crowd, project

CAP = ReviewSpec(kind="review", agent="", routing="").max_runs
FIRST_SEED = 5_000_000  # none that the tests use


def z_test(seed, rate, champion=0.9, share=0.2):
    """The ordinary test at the same levels, with the same draws, from 30 runs in each arm."""
    dice, wins, runs = random.Random(seed), Counter(), Counter()
    for n in range(1, CAP + 1):
        arm = dice.random() < share
        runs[arm] += 1
        wins[arm] += dice.random() < (rate if arm else champion)
        if min(runs[True], runs[False]) >= 30:
            gain, pooled = wins[True] / runs[True] - wins[False] / runs[False], wins.total() / n
            reach = 1.645 * math.sqrt(pooled * (1 - pooled) * (1 / runs[True] + 1 / runs[False]))
            if gain > reach or gain + reach < 0.05:
                return "promoted" if gain > reach else "retired", n
    return "undecided", CAP


def verdicts(_, trials):
    head("Candidate", "Test", "Promoted", "Retired", "Cap reached", "Median runs")
    for rate in (0.8, 0.9, 0.95):
        for name, test in (("jumar", lambda *args: ab_test(*args, cap=CAP)), ("z-test", z_test)):
            ends, runs = zip(*(test(FIRST_SEED + trial, rate) for trial in range(trials)), strict=True)
            shares = (f"{ends.count(end) / trials:.1%}" for end in ("promoted", "retired", "undecided"))
            row(f"{rate:.0%}", name, *shares, f"{median(runs):.0f}")
    orders = [split_test(shuffled((85, 93), (310, 344), seed), share=0.2) for seed in range(trials)]
    needed = median(each.needed or math.inf for each in orders)
    print(
        f"\n85 of 93 against 310 of 344: {dict(Counter(str(each.verdict) for each in orders))}, {needed:.0f} more runs"
    )


def timed(repo, *args, **options):
    """A command's JSON, and its wall and CPU time."""
    used, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    said = repo.json(*args, **options)
    return said, time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def calls(folder, _):
    repo = project(Repo(f"{folder}/fleet"))

    def pair(**fields):
        drawn, *route = timed(repo, "route")
        said = json.dumps({"ticket": drawn["ticket"], "outcome": "success", **fields})
        receipt, *record = timed(repo, "record", "-", input=said)
        return receipt, route, record

    def show(name, times):
        row(name, *(f"{median(each) * 1000:.0f}" for each in zip(*times, strict=True)))

    with ThreadPoolExecutor(16) as pool:
        receipts = [each[0] for each in pool.map(lambda _: pair(), range(160))]
    report = repo.json("measure")
    print(
        f"\n16 processes, 160 runs: {len({each['ticket'] for each in receipts})} tickets, "
        f"{report['runs']} recorded, {report['unreported']} unreported"
    )
    with closing(Driver(repo)) as driver:
        Crowd(driver).work(10_000, read=["docs/setup.md"], cost_usd=0.4)
    head("With 10,000 runs on record", "Wall ms", "CPU ms")
    _, routes, records = zip(*(pair() for _ in range(21)), strict=True)
    show("`route`", routes)
    show("`record`", records)
    # Open pull requests that would make a review due if they were merged, so that `record` must ask git.
    with closing(Driver(repo)) as driver:
        crowd = Crowd(driver)
        for number in range(1, 201):
            crowd.record(crowd.draw(), pr=number)
            repo.git("commit", "-q", "--allow-empty", "-m", f"Work (#{number * (number <= 20)})")
    repo.write({"jumar.toml": repo.read("jumar.toml").replace("100000", "40")})
    show("`record`, asking git about 200 pull requests", [pair(pr=1000 + n)[2] for n in range(21)])
    show("`measure`", [timed(repo, "measure")[1:] for _ in range(3)])


def bugs(folder, _):
    config = '[workflows.faults]\nkind = "bugs"\nagent = "echo A guess."\nlogs = "*.log"\n'
    found = Counter()
    for trial in range(20):
        repo = Repo(f"{folder}/nights-{trial}").commit({"jumar.toml": config})
        with closing(Driver(repo)) as driver:
            made = []
            for number in range(2):
                repo.write({"app.log": night(FIRST_SEED + 2 * trial + number)})
                made.append(driver.run("faults").summary["findings"])
            found[tuple(made)] += 1
    head("500 made-up failures of 5 causes: first night", "Second night", "Trials")
    for made, trials in found.items():
        row(*made, trials)
    head("Log", "Failures", "Bugs", "CPU s")
    quiet = "2027-01-02 03:04:05,678 INFO [worker-3] GET /api/items/1234 200 in 12 ms\n" * 70_000
    with closing(Driver(repo)) as driver:
        for size in (2, 8):
            (repo.root / "app.log").write_text(text := quiet * size + night(0, 5000 * size))
            began = time.process_time()
            summary = driver.run("faults").summary
            row(
                f"{len(text) / 1e6:.0f} MB",
                summary["failures"],
                summary["bugs"],
                f"{time.process_time() - began:.1f}",
            )


def main(only="", trials="1000"):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["JUMAR_HOME"] = f"{folder}/home"
        for part in (calls, bugs, verdicts):
            if only in ("", part.__name__):
                part(folder, int(trials))


if __name__ == "__main__":
    main(*sys.argv[1:])
