import json
import random
import sqlite3
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.evidence.agreement import krippendorff_alpha
from jumar.core.run.agreement import doubts
from jumar.core.run.corrections import examples, shifts
from jumar.core.search.fixtures.scoring import Scoring
from jumar.core.store import database
from jumar.core.store.scores import Evaluations, scored, settled
from jumar.core.store.store import Store
from jumar.core.store.transfer import transfer
from jumar.core.supervisor import Supervisor
from tests import toy
from tests.bench import drift as bench
from tests.scout import DECLINE, ECHO_JUDGE, add_scores, reply, setup, stored, transcript


@pytest.fixture
def jumar(repo):
    with Supervisor(setup(repo).root) as opened:
        yield opened


def line(coverage, day=1, run="r1", **more):
    row = {"run_id": run, "timestamp": f"2027-01-0{day}T00:00:00Z", "scores": {"Coverage": coverage}}
    return json.dumps(row | more) + "\n"


def imported(jumar, text, name="scout"):
    (file := jumar.data / "evaluations.jsonl").write_text(text)
    return jumar.archive.import_file(file, name)


def counting(jumar, name="scout"):
    return [(each.criterion, each.value, each.author) for each in jumar.scoring.scores(name)]


@pytest.mark.parametrize("day", [1, 2])
def test_a_corrected_import_counts_once_is_reported_and_keeps_what_it_corrects(jumar, day):
    imported(jumar, line(0.2))
    assert "1 row scored a run that had other scores" in imported(jumar, line(0.9, day)).assumed[0]
    assert imported(jumar, line(0.2) + line(0.9, day)).added == {"evaluations": 0}
    assert counting(jumar) == [("Coverage", 0.9, "import")]
    assert [each["scores"]["Coverage"] for each in jumar.reports.scores("r1").data["opinions"]] == [0.2, 0.9]


def test_an_id_that_a_log_uses_for_many_runs_loses_none(jumar):
    imported(jumar, "".join(line(day / 10, day) for day in (1, 2, 3)))
    assert [value for _, value, _ in counting(jumar)] == [0.1, 0.2, 0.3]


def test_the_operator_outranks_a_later_import_and_an_export_carries_every_author(jumar):
    imported(jumar, line(0.2, author="judge:score", weak=["Coverage"]))
    assert jumar.rescore("r1", {"coverage": 0.7}, "Acme is there.").weak == ()
    edited = jumar.archive.export("scout").replace("0.2}", "0.4}")
    assert [imported(jumar, edited).added["evaluations"] for _ in range(2)] == [1, 0]
    imported(jumar, text := jumar.archive.export("scout"), "elsewhere")
    assert counting(jumar) == counting(jumar, "elsewhere") == [("Coverage", 0.7, "operator")]
    assert [json.loads(each).get("author") for each in text.splitlines()] == ["judge:score", "operator", None]
    assert jumar.archive.export("elsewhere") == text
    assert jumar.archive.export("scout", "csv", "scores").strip().endswith("Coverage,0.7,operator")


def test_of_two_judges_one_counts_and_the_operator_s_correction_teaches_both(repo, drive):
    setup(repo)
    harsh = f"{ECHO_JUDGE} | sed s/0.8/0.3/"
    table = toy.config(second={"kind": "evaluate", "of": "scout", "agent": harsh})
    repo.commit({"jumar.toml": f"{repo.read('jumar.toml')}\n{table}"})
    driver = drive()
    run = driver.run("scout", f"the-first-work\n{reply(weak=['Depth'], quotes={'Depth': 'the-first-work'})}")
    (row,) = stored(driver)
    assert (row.scores["Coverage"], row.author, row.weak) == (0.8, "judge:score", ("Depth",))
    with Supervisor(repo.root) as jumar:
        jumar.rescore(run.id, {"Coverage": 0.5}, "Acme is missing.")
        assert counting(jumar) == [("Coverage", 0.5, "operator"), ("Depth", 0.7, "judge:score")]
    driver.run("scout", reply())
    for judge in ("score", "second"):
        seen = transcript(driver, driver.store.runs.last(workflow=judge))
        assert "Coverage 0.50" in seen and "Acme is missing." in seen and "the-first-work" in seen
    assert stored(driver)[-1].shifts == {"Coverage": -0.3}


def test_the_command_has_the_judge_score_again_blind_to_the_correction(repo):
    setup(repo)
    run = repo.json("run", "scout", "--input", reply())["id"]
    repo.jumar("run", "score")
    repo.jumar("rescore", run[:6], "--set", "Coverage=0.5", "--agree", "--note", "Acme is missing.")
    found = repo.json("rescore", run)
    assert (found["scores"], set(found["authors"].values())) == (
        {"Coverage": 0.5, "Depth": 0.7},
        {"operator"},
    )
    assert [each["author"] for each in found["opinions"]] == ["judge:score", "operator", "judge:score"]
    shown = repo.jumar("scores", "scout").stdout
    assert "judge:score against itself" in shown and "too few to say" in shown
    with Supervisor(repo.root) as jumar:
        assert "Acme" not in jumar.transcript(jumar.find_run("score").id).read_text()


@pytest.mark.parametrize(
    ("id", "scores", "words"),
    [
        ("r1", {"Style": 1}, "the criteria are: Coverage, Depth"),
        ("r1", {"Coverage": 9}, "from 0 to 1"),
        ("r1", {"Coverage": "nan"}, "from 0 to 1"),
        ("r1", {"Coverage": "high"}, "from 0 to 1"),
        ("r1", {}, "no transcript"),
        ("r2", {"Coverage": 1}, "no run 'r2'"),
    ],
)
def test_a_wrong_correction_is_refused_and_nothing_changes(jumar, id, scores, words):
    imported(jumar, line(0.2))
    with pytest.raises(InputError, match=words):
        jumar.rescore(id, scores)
    assert counting(jumar) == [("Coverage", 0.2, "import")]


def test_agreement_is_measured_and_a_poor_judge_is_flagged_on_proposals(repo, drive, jumar):
    driver = drive()
    add_scores(driver.store, DECLINE, author="judge:score", judge="a")
    for day in range(8):
        assert bool(doubts(driver.store, "scout")) == (day >= 5)
        jumar.rescore(f"day{-day}", {"Coverage": DECLINE[-1 - day] - 0.3, "Depth": 0.8})
    coverage, depth, _ = (check.agreement for check in jumar.scoring.agreement("trend"))
    assert (coverage.runs, coverage.standing, depth.standing) == (8, "poor", "good")
    assert coverage.bias.value == pytest.approx(0.3) and coverage.alpha.high < 0.5
    assert "poor judge" in driver.store.proposals[driver.run("trend").proposal].flags[0]
    assert not doubts(driver.store, "scout", ["Depth"])
    new = scored("scout", "new", driver.store.now(), {"Coverage": 1}, author="judge:score", judge="b")
    Evaluations(driver.store.db).append(new, driver.store.now())
    assert not doubts(driver.store, "scout")


def test_examples_are_the_latest_few_on_criteria_as_they_are_worded_now(repo, jumar):
    add_scores(jumar.store, [0.8] * 9, author="judge:score", criteria={"Coverage": "a"})
    for day in range(9):
        jumar.store.now = lambda day=day: 4e9 + day
        jumar.rescore(f"day{-day}", {"Coverage": 0.6})
    shown = examples(jumar.store, "scout", {"Coverage": "a"}, but="day-8")
    assert [pairs[0].reference.run_id for pairs in shown] == [f"day-{n}" for n in range(7, 1, -1)]
    assert shifts(shown) == {"Coverage": -0.2} and not examples(jumar.store, "scout", {"Coverage": "b"})


def test_alpha_is_that_of_the_worked_example_and_a_good_judge_is_rarely_called_poor():
    first, second = [0, 1, 0, 0, 0, 0, 0, 0, 1, 0], [1, 1, 1, 0, 0, 1, 0, 0, 0, 0]  # Krippendorff 2011, A
    assert krippendorff_alpha(list(zip(first, second, strict=True))) == pytest.approx(0.095, abs=0.001)
    assert krippendorff_alpha([(1, 1)] * 3) is None
    assert bench.standings(range(200), 5, 0.18).get("poor", 0) < 0.05


def opinions(seed, authors):
    draw, found = random.Random(seed), []
    for n in range(1, 13):
        author, names = draw.choice(authors), draw.sample("ABC", draw.randint(1, 3))
        evaluator = author.partition(":")[2]
        versions = {"criteria": dict.fromkeys(names, f"v{n}"), "judge": f"j{n}"} if evaluator else {}
        scores = {name: draw.randint(0, 20) / 20 for name in names}
        run = f"r{draw.randint(0, 3)}"
        found.append(scored("x", run, 5, scores, author=author, evaluator=evaluator, written=n, **versions))
    return found


def what_counts(rows):
    return {
        (r.run_id, n): (r.scores[n], r.author_of(n), r.scale(n), r.lowest) for r in rows for n in r.scores
    }


def test_stores_that_get_scores_in_any_order_settle_on_the_same(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
    stores = [Store(tmp_path / folder) for folder in "ab"]
    for seed in range(10):
        given = [
            replace(row, workflow=str(seed), id=f"{seed}{row.id}")
            for row in opinions(seed, ["operator", "import", "judge:a", "judge:b"])
        ]
        for row in given:
            Evaluations(stores[random.Random(row.id).randint(0, 1)].db).merge([row])
        transfer(*stores, [str(seed)], tmp_path), transfer(*stores[::-1], [str(seed)], tmp_path)
        here, there = (Evaluations(each.db).find(workflow=str(seed)) for each in stores)
        assert here == there and len(here) == len({row.run_id for row in given})
        mine = {(r.run_id, n): v for r in given if r.author == "operator" for n, v in r.scores.items()}
        assert {key: found[0] for key, found in what_counts(here).items() if found[1] == "operator"} == mine


def test_an_old_store_keeps_every_score_and_counts_as_a_new_one_would(tmp_path, monkeypatch):
    given = [
        replace(row, id=f"{seed}{row.id}", run_id=f"{seed}{row.run_id}")
        for seed in range(10)
        for row in opinions(seed, ["import", "judge:a", "judge:b"])
    ]
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", database.MIGRATIONS[:12])
        database.Database(tmp_path).close()
    with sqlite3.connect(tmp_path / "store.db") as old:
        for row in given:
            cells = (
                row.id,
                row.run_id,
                json.dumps(row.scores),
                row.lowest,
                row.evaluator,
                json.dumps(row.criteria),
                row.judge,
            )
            old.execute(
                "INSERT INTO evaluations VALUES (?, 'x', ?, 5, '', ?, ?, '', '[]', ?, ?, ?, '', '')", cells
            )
    old.close()
    table = Evaluations(Store(tmp_path).db)
    assert {(r.id, r.author, str(r.scores)) for r in table.written("x")} == {
        (r.id, r.author, str(r.scores)) for r in given
    }
    runs = {row.run_id for row in given}
    expected = [settled([row for row in given if row.run_id == run]) for run in runs]
    assert table.count() == len(runs) and what_counts(table.find()) == what_counts(expected)


def test_the_loops_on_fixtures_warn_of_a_poor_judge_only_if_it_is_theirs(repo, jumar):
    add_scores(jumar.store, [0.9] * 8, author="judge:score")
    for day in range(8):
        jumar.rescore(f"day{-day}", {"Coverage": 0.3})
    for agent, warnings in (("judge", 1), ("analyst", 0)):
        table = {"kind": "cost", "of": ["scout"], "candidates": ["worker"], "score": {"judge": agent}}
        run = SimpleNamespace(
            spec=jumar.config().workflow("c", table), config=jumar.config, store=jumar.store
        )
        assert len(Scoring(run, "scout").doubts()) == warnings
