import random

import pytest

from jumar.core.run.corrections import with_corrections
from jumar.core.store.aims import ScoresAim
from jumar.core.store.scores import Evaluations
from jumar.core.store.store import Store
from jumar.core.text.units import DAY
from jumar.core.workflows.drift.spec import DriftSpec
from jumar.core.workflows.drift.trends import analyse
from jumar.core.workflows.evaluate.follow_up import ScoredRuns, assess
from tests.bench import drift as bench
from tests.scout import DECLINE, MEND, PROGRAM, add_scores, rows, setup, tick, transcript, wobble
from tests.support import Clock

# Its input is the day's luck, and how much the news has dried up. Its program says where it looks.
WORKER = """read luck drought; source=$(grep -o 'Search the [a-z]*' "$JUMAR_SYSTEM_FILE")
case $source in *news) points=$((85 - drought));; *filings) points=85;; *) points=30;; esac
echo "REPLY {\\"scores\\": {\\"Coverage\\": 0.$((points + luck)), \\"Depth\\": 0.$((80 - luck))}}" """


def month(repo, drive, analyst):
    """Daily runs and a weekly analysis. The news dries up in the third week; the box is ticked five days late."""
    setup(repo, worker=WORKER, analyst=analyst, trend={"on": [{"every": "7d"}]}, settings={"sandbox": False})
    driver, draw = drive(clock := Clock(), armed=True), random.Random(1)
    for day in range(35):
        driver.run("scout", f"{draw.randint(-4, 4)} {22 * (day >= 15)}\n")
        assert bool(driver.store.proposals.count()) == (day >= 21)
        clock.now += 60
        if day == 26:
            tick(repo, driver.store.proposals.last().file)
            driver.settle()
        clock.now += DAY - 60
    return driver, driver.store.proposals.find()


def test_a_month_from_a_decline_to_helped(repo, drive):
    driver, (edit,) = month(repo, drive, MEND)
    cited = [day for day, run in enumerate(driver.store.runs.find(workflow="scout")) if run.id in edit.body]
    assert len(cited) == 5 and min(cited) >= 15
    assert (edit.status, edit.finding.outcome) == ("applied", "helped")
    assert repo.git("show", "--name-only", "--format=").split() == ["program.md", edit.file]
    assert repo.git("log", "--format=%s", "program.md").splitlines() == ["Search the filings", "Change"]
    driver.store.now.now += 7 * DAY
    add_scores(driver.store, [0.1] * 7)
    assert "Verdict: helped." in transcript(driver, driver.run("trend"))


def test_a_month_that_ends_in_hurt_and_a_revert(repo, drive):
    driver, (edit, revert) = month(repo, drive, MEND.replace("filings", "forums"))
    assert (edit.finding.outcome, revert.status) == ("hurt", "pending")
    assert edit.finding.text in revert.body and "forums" in repo.read("program.md")
    driver.approve(revert.id)
    assert (repo.read("program.md"), driver.store.proposals[edit.id].status) == (PROGRAM, "undone")


def verdict(earlier, after, waiting=(), redefined=(), **after_fields):
    fields = {"evaluator": "score", "criteria": {"Coverage": "a", "Depth": "a"}, "judge": "j"}
    history = ScoredRuns(
        rows(earlier, **fields), rows(waiting, **fields), rows(after, **fields | after_fields)
    )
    return assess(history, ScoresAim(criteria=("Coverage",)), redefined)


@pytest.mark.parametrize(
    ("earlier", "waiting", "level", "outcome"),
    [
        (DECLINE, [], 0.95, "helped"),
        (DECLINE, [], 0.85, "inconclusive"),  # only back to where it was
        (wobble(0.85, 12) + wobble(0.62, 18), [], 0.85, "inconclusive"),  # nor is a long dip the baseline
        (DECLINE, [], 0.62, "no change"),  # the decline is not the edit's fault
        (DECLINE, [], 0.4, "hurt"),
        (DECLINE, wobble(0.62, 5), 0.85, "helped"),
        (DECLINE, wobble(0.85, 5), 0.85, "no change"),
        (wobble(0.85, 27) + wobble(0.3, 3), [], 0.3, "no change"),  # nor is a fall that was found at once
        (wobble(0.5, 30), [], 0.7, "helped"),
        ([0.5], [], 0.9, "inconclusive"),
        ([], [], 0.9, "inconclusive"),
    ],
)
def test_the_dip_is_never_the_baseline(earlier, waiting, level, outcome):
    assert verdict(earlier, wobble(level, 28), waiting).outcome == outcome


@pytest.mark.parametrize(
    "change",
    [
        {"criteria": {"Coverage": "b", "Depth": "a"}},
        {"judge": "k"},
        {"directives": "d"},
        {"redefined": {"Coverage"}},
    ],
)
@pytest.mark.parametrize("level", [0.1, 0.9])
def test_scores_that_were_made_differently_are_not_compared(change, level):
    found = verdict(wobble(0.5, 30), wobble(level, 28), **change)
    assert found.outcome == "inconclusive" and "cannot be compared" in found.text


@pytest.mark.parametrize(
    ("level", "shift", "outcome"),
    [(0.7, 0.2, "inconclusive"), (0.9, 0.2, "helped"), (0.7, -0.2, "helped"), (0.3, -0.2, "inconclusive")],
)
def test_what_the_judge_s_new_examples_could_account_for_is_no_verdict(level, shift, outcome):
    assert verdict(wobble(0.5, 30), wobble(level, 28), shifts={"Coverage": shift}).outcome == outcome


def corrected(table, coverage, end, to=None):
    """Runs that a judge scored, and that the operator may have corrected."""
    table.merge(rows(coverage, end, author="judge:score"))
    table.merge(rows(wobble(to, len(coverage)), end, author="operator", written=1) if to else [])
    return with_corrections(table, table.between("scout", end - 50 * DAY, end + 1))


@pytest.mark.parametrize(
    ("before", "judged", "after", "outcome"),
    [
        (None, 0.5, 0.8, "inconclusive"),
        (None, 0.5, 0.2, "inconclusive"),
        (None, 0.8, 0.9, "helped"),
        (0.5, 0.5, 0.2, "hurt"),  # the judge was fooled, and the operator scored both sides
    ],
)
def test_correcting_only_the_later_runs_tilts_no_verdict_and_makes_no_fall(
    tmp_path, before, judged, after, outcome
):
    table = Evaluations(Store(tmp_path).db)
    earlier = corrected(table, wobble(0.5, 20), 100 * DAY, before)
    later = corrected(table, wobble(judged, 7), 200 * DAY, after)
    assert assess(ScoredRuns(earlier, [], later), ScoresAim(criteria=("Coverage",))).outcome == outcome
    found = analyse([later, earlier], DriftSpec(kind="drift", of="scout", agent="analyst"))
    assert any(each.kind == "fell" for each in found) == (outcome == "hurt")


def test_a_fall_in_another_criterion_is_harm():
    after = rows(wobble(0.9, 7))
    for row in after:
        row.scores["Depth"] = 0.4
    found = assess(ScoredRuns(rows(wobble(0.5, 30)), [], after), ScoresAim(criteria=("Coverage",)))
    assert found.outcome == "hurt" and found.text.startswith(
        "Depth: 0.40 (7 runs) after the edit, against 0.80"
    )


def test_noise_says_how_many_more_runs_it_would_take():
    assert "more runs would decide" in verdict([0.2, 0.8] * 15, [0.3, 0.9] * 4).text


@pytest.mark.parametrize("wait", [0, 7])
def test_recovery_by_chance_is_rarely_taken_for_help(wait):
    found = bench.after_chance_dips(bench.SCORES["0.75 ± 0.15"], range(200), wait)
    assert found.get("helped", 0) < 0.05 < found["against the dip"]


@pytest.fixture
def applied(repo, drive):
    """An engine, its clock, and the id of an edit that was applied after a month under the floor."""

    def apply(analyst):
        setup(repo, analyst=analyst, files={"program.md": PROGRAM.replace("Are all", "Are at least 4")})
        driver = drive(clock := Clock())
        add_scores(driver.store, wobble(0.5, 30))
        return driver, clock, driver.approve(driver.run("trend").proposal).id

    return apply


def later(driver, clock, id, days, scores=()):
    clock.now += days * DAY
    Evaluations(driver.store.db).merge(rows(scores, clock.now))
    driver.settle()
    return driver.store.proposals[id].finding


@pytest.mark.parametrize(
    ("analyst", "outcome"), [(MEND, "helped"), ("sed -i 's/t 4/t 1/' program.md", "inconclusive")]
)
def test_a_loosened_threshold_is_no_help_even_on_imported_scores(applied, analyst, outcome):
    driver, clock, id = applied(analyst)
    assert later(driver, clock, id, 28, wobble(0.9, 28)).outcome == outcome


def test_with_no_runs_it_still_ends_in_a_verdict(applied):
    driver, clock, id = applied(MEND)
    assert later(driver, clock, id, 29) is None
    assert later(driver, clock, id, 2).outcome == "inconclusive"


def test_a_later_edit_gets_the_credit_for_the_runs_after_it(applied):
    driver, clock, first = applied("sed -i 's/^Review/Review, review/' program.md")
    clock.now += 60
    second = driver.approve(driver.run("trend").proposal).id
    assert later(driver, clock, second, 8, wobble(0.9, 7)).outcome == "helped"
    assert driver.store.proposals[first].finding.outcome == "inconclusive"
