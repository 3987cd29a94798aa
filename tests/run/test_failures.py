"""Different failures get different answers."""

import json

import pytest

from jumar.core.run import asking, waits
from tests.agents.mock_server import Fail, MockServer, Say
from tests.run.support import ADD, model, project, start, statuses

PROGRAM = "# Objective\nSpeak.\n\n# Evaluation Criteria\n- **Clarity (0.0–1.0):** Is it clear?\n"
SCORE = '[agents.judge]\n{}\n[workflows.score]\nkind = "evaluate"\nof = "ask"\nagent = "judge"\n'
BREED = """\
[agents.mutator]
{}
[workflows.breed]
kind = "arena"
prompt_file = "prompt.md"
fixtures = "fixtures.jsonl"
agent = "it"
mutator = "mutator"
score = "exact"
"""
BROKEN = [Fail(400, "Oops"), Say('{"scores": {"Clarity": 0.9}}', cut=True), Say('{"scores": {"Clarity": 0.9')]


@pytest.fixture
def no_pause(monkeypatch):
    monkeypatch.setattr(asking, "BACKOFF", (0, 0))


def test_a_bad_idea_is_a_discard_and_the_run_goes_on(repo, drive):
    project(repo, f'[ "$JUMAR_ITERATION" = 1 ] && echo 0 > n && exit\n{ADD}')
    driver = drive()
    assert driver.run("grow", iterations=2).status == "finished"
    assert statuses(driver) == ["discard", "keep"]


def test_a_verify_that_fails_on_the_incumbent_too_stops_the_run(repo, drive):
    verify = "test -e ../../notes/broken && echo 'the database is gone' >&2 && exit 1; cat n"
    verify = verify.replace("../..", str(repo.root.parent))
    project(repo, f'touch "$notes/broken"; echo x >> "$notes/calls"\n{ADD}', files={"verify.sh": verify})
    run = drive().run("grow", iterations=5)
    assert (run.status, run.stopped) == ("failed", "error")
    assert "the database is gone" in run.error
    assert (repo.root.parent / "notes/calls").read_text() == "x\n"


def test_an_agent_that_always_exits_1_is_given_up_with_its_last_words(repo):
    notes = project(repo, 'echo x >> "$notes/calls"; echo "the disk is on fire" >&2; exit 1')
    done = repo.jumar("run", "grow", "--json", code=1)
    run = json.loads(done.stdout)
    assert (run["status"], run["stopped"], run["attempts"]) == ("failed", "error", 0)
    assert "the disk is on fire" in done.stderr
    assert (notes / "calls").read_text() == "x\n" * 3


def test_a_passing_failure_costs_no_attempt_and_its_edits_are_dropped(repo, drive, no_pause):
    project(repo, f'mkdir "$notes/once" && echo 50 > n && exit 1\n{ADD}')
    driver = drive()
    assert driver.run("grow", iterations=1).summary["best"] == 2
    assert statuses(driver) == ["keep"]


def test_a_bad_key_stops_at_once_in_the_servers_words_and_stays_secret(repo, drive, monkeypatch):
    monkeypatch.setenv("TINY_KEY", "a-dummy-key-for-the-mock")
    with MockServer(lambda seen: Fail(401, f"Nobody knows {seen.headers['authorization']}")) as server:
        project(repo, agent=model(server, 'api_key_env = "TINY_KEY"'))
        run = drive().run("grow")
    assert (run.status, run.cost_usd, len(server.seen)) == ("failed", 0, 1)
    assert "Nobody knows Bearer [secret]" in run.error


def test_a_limit_is_waited_out_visibly_and_uses_no_attempt(repo):
    limit = 'mkdir "$notes/once" && echo 50 > n && echo "Usage limit reached; resets in 0.1s" && exit 1'
    project(repo, f"{limit}\n{ADD}")
    done = repo.jumar("run", "grow", "--iterations", 1)
    assert "grow is waiting: until" in done.stderr
    attempts = repo.json("history", "grow")["attempts"]
    assert [(each["iteration"], each["status"], each["metric"]) for each in attempts[1:]] == [(1, "keep", 2)]


def test_a_long_wait_names_its_day_and_can_be_stopped(repo, drive):
    notes = project(repo, 'echo x >> "$notes/calls"; echo "Weekly limit reached; resets in 3 days"; exit 1')
    driver = drive()
    run = driver.store.runs[start(driver, "grow", lambda run: run.status == "waiting")]
    assert run.note.startswith("until 2") and "-" in run.note.split()[1] and "Weekly limit" in run.note
    driver.engine.queue.stop(run)
    driver.settle()
    assert (driver.store.runs[run.id].status, statuses(driver)) == ("stopped", [])
    assert (notes / "calls").read_text() == "x\n"


def test_waits_grow_where_a_limit_names_no_reset_or_a_wrong_one():
    assert [waits.pause_for(None, earlier) for earlier in (0, 1, 2, 10**6)] == [5, 10, 20, 900]
    assert [waits.pause_for(0, earlier) for earlier in (0, 3, 6, 10**6)] == [1, 1, 8, 900]
    assert [waits.pause_for(reset, 0) for reset in (3600, 1e30)] == [3601, 7 * 86400]


def test_a_successful_reply_may_speak_of_limits(repo, drive):
    project(
        repo,
        f'{ADD}echo "ratelimit: 429 Too Many Requests, usage limit reached, resets in 5h" | tee /dev/stderr',
    )
    driver = drive()
    assert driver.run("grow", iterations=2).status == "finished"
    assert statuses(driver) == ["keep", "keep"]
    assert not driver.store.events.find(type="run.waiting")


def test_an_edit_that_is_cut_off_is_asked_for_again_and_then_a_crash(repo, drive):
    with MockServer(lambda seen: Say("Nine\n```\n9\n```", cut=True)) as server:
        project(repo, agent=model(server))
        driver = drive()
        driver.run("grow", iterations=1)
    (attempt,) = driver.store.attempts.find(status="crash")
    assert (attempt.metric, attempt.commit, len(server.seen)) == (None, None, 3)
    assert "cut off" in attempt.reason and "cut off" in server.seen[1].text


@pytest.mark.parametrize("turn", BROKEN)
def test_a_judge_that_errs_or_is_cut_off_gives_no_score(repo, drive, no_pause, turn):
    with MockServer(lambda seen: turn) as server:
        project(repo, "echo Hello", more=SCORE.format(model(server)), files={"program.md": PROGRAM})
        driver = drive()
        driver.run("ask")
    run = driver.store.runs.last(workflow="score")
    assert run.status == "failed" and run.error
    assert len(server.seen) == 3
    assert repo.json("scores", "ask")["scores"] == []


@pytest.mark.parametrize("turn", [BROKEN[0], Say("Better\n```\nAnswer yes.\n```", cut=True)])
def test_a_mutator_that_errs_or_is_cut_off_gives_no_variant(repo, drive, no_pause, turn):
    fixtures = "".join(
        json.dumps({"input": f"Is {n} a number?", "expected": "yes"}) + "\n" for n in range(40)
    )
    with MockServer(lambda seen: turn if "prompt.md" in seen.text else Say("no")) as server:
        files = {"prompt.md": "Answer.\n", "fixtures.jsonl": fixtures}
        project(repo, agent=model(server), more=BREED.format(model(server)), files=files)
        run = drive().run("breed")
    assert (run.status, run.proposal) == ("failed", None)
    assert "Oops" in run.error or "cut off" in run.error
    assert not any("Answer yes." in seen.text for seen in server.seen)
