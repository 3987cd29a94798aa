import json
import time

import pytest

from jumar.core.errors import InputError
from jumar.core.interchange.evaluations import Evaluation, evaluation_line
from jumar.core.store.runs import CUT_OFF, FlagKind, RunRecord, RunStatus
from jumar.core.store.scores import scored
from jumar.core.supervisor import Supervisor
from jumar.core.text.units import DAY
from tests import toy
from tests.scout import DECLINE, PROGRAM, add_scores, reply, rows, setup
from tests.support import Clock


def jsonl(coverage):
    found = rows(coverage, time.time() - 60)
    return "".join(
        evaluation_line(Evaluation(row.run_id, row.time, "finished", row.scores, "=é")) for row in found
    )


def test_an_imported_month_leads_to_an_approved_edit(repo):
    setup(repo).write({"evaluations.jsonl": jsonl(DECLINE)})
    for _ in range(2):
        repo.jumar("import", "evaluations.jsonl", "--workflow", "scout")
    scores = repo.json("scores", "scout")["scores"]
    assert [each["value"] for each in scores if each["criterion"] == "Coverage"] == DECLINE
    assert set(scores[0]) == {"run_id", "timestamp", "criterion", "value", "author"}
    run = repo.json("run", "trend")
    assert run["findings"][0]["kind"] == "fell"
    repo.jumar("approve", run["proposal"])
    assert "filings" in repo.read("program.md")


def imported(jumar, name, text):
    file = jumar.data / "evaluations.jsonl"
    file.write_text(text)
    return jumar.archive.import_file(file, name)


def test_an_import_needs_no_config_and_an_export_reads_back_as_known(repo):
    with Supervisor(repo.commit().root) as jumar:
        text = jsonl([0.5, 0.25])
        found = imported(jumar, "old", text + '{"run_id": "x", "timestamp": 1, "scores": {}}\n')
        assert (found.added, len(found.torn), jumar.archive.export("old")) == ({"evaluations": 2}, 1, text)
        assert imported(jumar, "other", text).added == {"evaluations": 2}
        with pytest.raises(InputError, match="cannot name a workflow"):
            imported(jumar, "a b", text)
    assert "0.25" in repo.jumar("scores", "old").stdout
    assert "no workflow 'nope'" in repo.jumar("scores", "nope", code=2).stderr


def test_importing_the_export_of_judged_runs_adds_nothing(repo, drive):
    setup(repo)
    drive().run("scout", reply())
    with Supervisor(repo.root) as jumar:
        text = jumar.archive.export("score", what="scores")
        assert json.loads(text)["scores"] == {"Coverage": 0.8, "Depth": 0.7}
        assert imported(jumar, "scout", text).added == {"evaluations": 0}


def test_a_long_list_is_cut_to_the_latest_and_says_so(repo):
    with Supervisor(setup(repo).root) as jumar:
        add_scores(jumar.store, [0.5] * 1000 + [1])
    done = repo.jumar("scores", "score", "--json")
    found = json.loads(done.stdout)
    assert (len(found["scores"]), found["scores"][-2]["value"], found["truncated"]) == (2000, 1, True)
    assert "last 1,000 scored runs" in done.stderr
    assert len(repo.json("scores", "scout", "--limit", 0)["scores"]) == 2002
    assert len(repo.json("scores", "scout", "--days", 3)["scores"]) == 6


def test_a_trend_through_many_runs_is_thinned_and_keeps_its_shape(repo):
    with Supervisor(repo.commit().root) as jumar:
        jumar.scoring.table.merge(scored("x", str(n), 1e9 + n, {"A": n / 5000}) for n in range(5000))
        trends = jumar.scoring.trends("x", points=50)
    assert trends.runs == 5000 and 40 <= len(trends.criteria["A"]) <= 50
    assert all(abs(point.value - (point.time - 1e9) / 5000) < 0.04 for point in trends.criteria["A"])


def test_markers_show_applied_edits_and_edits_by_hand(repo, drive):
    setup(repo)
    driver = drive()
    add_scores(driver.store, DECLINE)
    driver.run("scout", reply(0.6))
    edit = driver.approve(driver.run("trend").proposal)
    driver.run("scout", reply())
    repo.write({"program.md": PROGRAM + "Mine.\n"})
    driver.run("scout", reply())
    with Supervisor(repo.root) as jumar:
        assert [marker.proposal for marker in jumar.scoring.trends("scout").markers] == [edit.id, None]


def test_the_signal_tells_failed_stale_and_low_runs_apart_and_says_why(repo, drive):
    broken = toy.task("echo working; echo 'KeyError: price' >&2; exit 1")
    repo.commit(
        {
            "jumar.toml": toy.config(
                broken=broken, slow=toy.task("sleep 60", timeout="50ms"), fine=toy.task("true")
            )
        }
    )
    driver = drive(clock := Clock(time.time() - 8 * DAY))
    driver.run("broken")
    clock.now += 7 * DAY
    *failures, slow, fine = (driver.run(name) for name in ("broken", "broken", "slow", "fine"))
    driver.store.flag(fine.id, CUT_OFF, FlagKind.CUT_OFF)
    driver.store.runs.add(
        RunRecord(id="rdead", workflow="fine", kind="task", status=RunStatus.RUNNING, created=clock.now)
    )
    add_scores(driver.store, [0.1] + [0.9] * 7 + [0.5, 0.3], notes="Missed Acme.")
    found = repo.json("signal")
    assert [each["run_id"] for each in found["failed"]] == [run.id for run in reversed(failures)]
    assert "KeyError: price" in found["failed"][0]["why"] and "working" in found["failed"][0]["trace"]
    assert [each["run_id"] for each in found["stale"]] == ["rdead", fine.id, slow.id]
    assert [each["why"] for each in found["low_scoring"]] == [
        f"Coverage {n}. Missed Acme." for n in ("0.30", "0.50")
    ]
    assert repo.jumar("signal").stdout.count("KeyError") == 1
    assert repo.json("signal", "broken", "--days", 9)["totals"] == {"failed": 3, "stale": 0, "low_scoring": 0}


def test_a_quiet_week_gives_agents_nothing_to_read(repo):
    with Supervisor(repo.commit().root) as jumar:
        assert jumar.scoring.signal().prompt() == ""
    assert "No run failed" in repo.jumar("signal").stdout


def test_init_sets_up_a_loop_that_runs(repo):
    scores = json.dumps({"scores": dict.fromkeys(("Evidence", "Importance", "Clarity"), 0.9)})
    repo.commit({"jumar.toml": '[agents.mine]\ncommand = "sh agent.sh"\n', "agent.sh": f"echo '{scores}'"})
    repo.jumar("init", "program", "--agent", "mine")
    repo.commit().jumar("check")
    repo.jumar("run", "scout"), repo.jumar("run", "score")
    assert [each["value"] for each in repo.json("scores", "scout")["scores"]] == [0.9] * 3
    assert "is the weakest criterion" in repo.jumar("run", "trend").stdout
