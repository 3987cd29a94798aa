import random

from jumar.core.search.lines import PATIENCE, WINDOW, LineTree, Step, Why
from tests.toy import attempts, put, search, statuses, transcript

SUM = "cat src/value src/bonus | awk '{ s += $1 } END { print s }'"


def add(amount, file="value"):
    return f"echo $(($(cat src/{file}) + {amount})) > src/{file}"


def script(repo, *lines):
    repo.commit({"agent.sh": "n=$JUMAR_ITERATION\n" + "\n".join(lines)})


def test_a_first_step_is_built_on_and_the_two_are_kept_as_one(repo, drive):
    search(repo, put(1), put(2), put(3))
    script(
        repo,
        'if [ $n = 1 ]; then echo "First step: a helper"; echo 5 > src/helper; echo 9 > src/value',
        'elif [ $n = 2 ]; then echo "Use it"; echo $((10 + $(cat src/helper))) > src/value',
        f"else echo More; {add(1)}; fi",
    )
    driver = drive()
    run = driver.run("up")
    first, second, third = attempts(driver, run)
    assert statuses(driver, run) == ["discard", "keep", "keep"]
    assert (second.based_on, second.delta, third.based_on) == (first.id, 5, None)
    assert "attempt 1 (First step: a helper; 9), which was a first step" in transcript(driver, run, 2)
    driver.approve(run.proposal)
    assert (repo.read("src/value"), repo.read("src/helper")) == ("16\n", "5\n")
    assert repo.git("log", "-2", "--format=%s").split("\n")[:2] == ["More", "Use it"]


def test_a_line_that_never_gets_ahead_is_left_and_nothing_of_it_is_offered(repo, drive):
    search(repo, *[put(1)] * 6)
    script(
        repo,
        'if [ $n = 1 ]; then echo "First step: in vain"; touch src/litter; echo 9 > src/value',
        f"elif [ $n -lt 6 ]; then echo Worse; {add('-n')}; else echo Better; {add(1)}; fi",
    )
    driver = drive()
    run = driver.run("up")
    assert [bool(row.based_on) for row in attempts(driver, run)] == [False, True, True, True, False, False]
    driver.approve(run.proposal)
    assert repo.git("ls-files", "src").split() == ["src/value"] and repo.read("src/value") == "11\n"


def test_the_openings_of_a_long_run_start_from_the_baseline_and_are_combined(repo, drive):
    search(repo, put(1), verify=SUM, iterations=50, target=18, files={"src/bonus": "0\n"})
    script(repo, f"echo Move $n; case $n in 1) {add(1)};; 2) {add(3, 'bonus')};; 3) {add(5)};; esac")
    driver = drive()
    run = driver.run("up")
    # The third clashes with the first and replaces it, and the second stays.
    assert [(row.status, row.metric) for row in attempts(driver, run)] == [
        ("keep", 11),
        ("keep", 14),
        ("keep", 18),
    ]


def test_a_stalled_search_crosses_a_valley_and_a_greedy_one_would_not(repo, drive):
    """From 10 every step loses, and only several in a row lead higher."""
    verify = "awk '{ print ($1 == 10 ? 100 : 98 + $1 / 10 - 1) }' src/value"
    search(repo, put(1), verify=verify, iterations=38, give_up_after=38, target=101)
    script(repo, "echo Move $n; echo $n > src/mark", add(8))
    driver = drive()
    run = driver.run("up")
    rows = attempts(driver, run)
    assert not any(row.based_on for row in rows[:WINDOW]) and rows[WINDOW].based_on
    assert run.stopped == "target" and "The best line has stalled" in transcript(driver, run, WINDOW + 1)
    driver.approve(run.proposal)
    assert int(repo.read("src/value")) >= 40


def test_a_search_tries_a_side_line_before_it_gives_up(repo, drive):
    search(repo, "echo -$JUMAR_ITERATION > src/value", iterations=30)
    driver = drive()
    run = driver.run("up")
    assert run.stopped == "stuck"
    assert [bool(row.based_on) for row in attempts(driver, run)] == [False] * 5 + [True] * 5


def test_a_search_that_keeps_gaining_stays_on_the_best_and_one_that_never_does_comes_back_to_it():
    for seed in range(20):
        draw = random.Random(seed)
        gaining, barren = LineTree(Step(0, 0, kept=True)), LineTree(Step(0, 0, kept=True))
        away = longest = 0
        for n in range(4, 300):
            assert gaining.start(n, 999).why == Why.BEST
            gaining.end(Step(n, n, kept=True) if n % 5 == 0 else Step(n, -draw.random()), 999)
            away = 0 if barren.start(n, 999).why == Why.BEST else away + 1
            barren.end(Step(n, draw.choice([None, -5 - draw.random()]), unfinished=False), 999)
            longest = max(longest, away)
        assert PATIENCE < longest < 5 * PATIENCE
