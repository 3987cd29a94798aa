import pytest

from jumar.core.run.agreement import checks
from jumar.core.store.runs import RunRecord, RunStatus
from jumar.core.text.units import DAY
from tests import toy
from tests.agents.mock_server import Fail, MockServer, Say
from tests.scout import ECHO_JUDGE, PROGRAM, calls, reply, setup, stored, transcript
from tests.support import Clock, until

BATCH = {"on": [{"every": "1d"}]}


def last(driver):
    return driver.store.runs.last(workflow="score")


def backlog(driver, number, age=0):
    for n in range(number):
        id, created = f"r{age}-{n}", driver.store.now() - age
        driver.store.runs.add(
            RunRecord(id=id, workflow="scout", kind="task", status=RunStatus.FINISHED, created=created)
        )
        driver.store.runs.folder(id).mkdir(parents=True)
        driver.store.runs.transcript(id).write_text(reply())


def test_each_run_is_scored_once_with_the_versions_that_it_had(repo, drive):
    setup(repo, files={"directives.json": '{"scout": "Be brief."}'})
    driver = drive()
    first = driver.run("scout", reply(0.9, 0))
    repo.write(
        {"program.md": PROGRAM.replace("least 4", "least 2"), "directives.json": '{"judge": "Be harsh."}'}
    )
    second = driver.run("scout", reply(0.4))
    driver.run("score")
    old, new = stored(driver)
    assert (old.run_id, old.scores, old.notes) == (first.id, {"Coverage": 0.9, "Depth": 0}, "Seen.")
    assert (new.run_id, calls(driver, "judge")) == (second.id, 2)
    assert (
        old.criteria["Coverage"] == new.criteria["Coverage"]
        and old.criteria["Depth"] != new.criteria["Depth"]
    )
    assert old.judge != new.judge and old.directives != new.directives and old.program != new.program


def test_the_judge_gets_all_that_the_run_did_and_nothing_of_other_runs(repo, drive):
    worker = "cat; mkdir reports; echo in-a-$((1+1))-file > reports/r; echo an-$((1+2))-edit > code"
    setup(repo, worker=worker, scout={"outputs": ["reports/**"]})
    driver = drive()
    driver.run("scout", f"first-run\n{reply()}")
    long = "\n".join(f"line {n}" for n in range(3000))
    driver.run("scout", f"{long}\n{reply()}")
    seen = transcript(driver, last(driver))
    assert all(part in seen for part in (long, "in-a-2-file", "+an-3-edit", "At least 4 sources each?"))
    assert "first-run" not in seen


def test_a_bad_reply_is_retried_with_the_reason(repo, drive):
    good = reply().removeprefix("REPLY ")
    setup(
        repo,
        judge=f"grep -q 'no score for Depth' && echo '{good}' || echo '{{\"scores\": {{\"Coverage\": 1}}}}'",
    )
    driver = drive()
    driver.run("scout", "work")
    assert ([row.scores["Coverage"] for row in stored(driver)], calls(driver, "judge")) == ([0.8], 2)


def test_a_judge_that_stays_wrong_fails_stores_nothing_and_holds_up_no_other_run(repo, drive):
    setup(repo)
    driver = drive()
    bad = driver.run("scout", reply(7))
    assert (last(driver).status, stored(driver), calls(driver, "judge")) == ("failed", [], 3)
    assert bad.id in last(driver).error and "from 0 to 1" in last(driver).error
    driver.run("scout", reply())
    assert (last(driver).status, len(stored(driver)), calls(driver, "judge")) == ("finished", 1, 4)
    setup(repo, judge=f"echo '{reply().removeprefix('REPLY ')}'")
    assert (driver.run("score").status, len(stored(driver))) == ("finished", 2)


def test_runs_that_a_dead_judge_missed_are_scored_when_it_is_back(repo, drive):
    setup(repo, judge="no-such-program", score=BATCH)
    driver = drive()
    backlog(driver, 5)
    assert driver.run("score").summary["unscored"] == 1
    setup(repo)
    driver.run("scout", reply())
    assert len(stored(driver)) == 6


def test_the_judge_can_edit_and_propose_nothing(repo, drive):
    setup(repo, judge=f"{{ echo x >> program.md; echo x > new; }} 2>/dev/null; {ECHO_JUDGE}")
    driver = drive()
    driver.run("scout", reply())
    assert (len(stored(driver)), driver.store.proposals.count(), repo.git("status", "--porcelain")) == (
        1,
        0,
        "",
    )


@pytest.mark.parametrize(("share", "scored"), [(0.3, 3), (0, 0)])
def test_a_sample_is_that_share_and_is_not_drawn_again(repo, drive, share, scored):
    setup(repo, score=BATCH | {"sample": share})
    driver = drive()
    backlog(driver, 10)
    driver.run("score"), driver.run("score")
    assert len(stored(driver)) == calls(driver, "judge") == scored


def test_a_schedule_scores_the_backlog_under_the_times_of_the_runs(repo, drive):
    setup(repo, score=BATCH)
    driver = drive(clock := Clock(1_800_000_000), armed=True)
    backlog(driver, 1, age=31 * DAY)
    for _ in range(2):
        driver.run("scout", reply())
        clock.now += 100
    assert not stored(driver)
    clock.now += DAY
    driver.settle()
    assert [row.time for row in stored(driver)] == [1_800_000_000, 1_800_000_100]
    assert driver.store.runs.count(workflow="score") == 1


def test_a_batch_that_is_cut_off_pays_for_no_score_twice(repo, drive):
    setup(repo, judge=f"{ECHO_JUDGE}; sleep 0.05", score=BATCH)
    driver = drive()
    backlog(driver, 8)
    driver.engine.queue.add("score", "operator")
    driver.engine.tick()
    until(lambda: stored(driver))
    driver.close()
    driver = drive()
    driver.settle()
    assert len(stored(driver)) == 8 and calls(driver, "judge") <= 9


def test_a_breach_becomes_a_flag_on_the_run_only_if_asked(repo, drive):
    said = "I made it up.\n" + reply(breaches=[{"rule": "Cite every claim.", "quote": "I made it up"}])
    setup(repo)
    driver = drive()
    assert not driver.run("scout", said).flags
    setup(repo, score={"alignment": True})
    assert driver.run("scout", said).flags == ('Integrity: Cite every claim. "I made it up"',)
    assert "## Constraints" in transcript(driver, last(driver)).partition("# The work")[0]


def test_a_failed_run_is_scored_with_its_error(repo, drive):
    setup(repo, scout={"agent": "", "prompt": "", "run": "cat; exit 3"})
    driver = drive()
    driver.run("scout", reply(0.1))
    assert stored(driver)[0].status == "failed" and "exited with 3" in transcript(driver, last(driver))


def test_a_command_that_prints_nothing_is_scored_on_its_input(repo, drive):
    setup(repo, scout={"agent": "", "prompt": "", "run": "true"})
    driver = drive()
    driver.run("scout", reply(0.2))
    assert stored(driver)[0].scores["Coverage"] == 0.2


def test_a_chain_is_scored_on_its_steps(repo, drive):
    steps = {"step": toy.task(f"echo '{reply()}'"), "both": {"kind": "chain", "steps": ["step"]}}
    setup(repo, score={"of": "both"})
    repo.commit({"jumar.toml": f"{repo.read('jumar.toml')}\n{toy.config(**steps)}"})
    driver = drive()
    assert [driver.run("both").id] == [row.run_id for row in stored(driver)]


def test_a_search_is_scored_on_every_attempt(repo, drive):
    toy.search(repo, toy.put(11), toy.put(12), files={"program.md": PROGRAM})
    judge = f"cat >/dev/null; echo '{reply().removeprefix('REPLY ')}'"
    table = toy.config(score={"kind": "evaluate", "of": "up", "agent": judge})
    repo.commit({"jumar.toml": f"{repo.read('jumar.toml')}\n{table}"})
    driver = drive()
    driver.run("up")
    assert len(stored(driver)) == 1
    assert all(f"up: attempt {n}" in transcript(driver, last(driver)) for n in (1, 2))


def test_a_program_without_criteria_says_what_to_add(repo, drive):
    setup(repo, files={"program.md": "## Goal\nWin.\n"})
    driver = drive()
    assert "add a section `## Evaluation Criteria`" in driver.run("score").error


def test_a_run_that_kills_the_judge_goes_to_the_end_of_the_backlog(repo, drive):
    setup(repo, judge=f"! grep -q poison && echo '{reply().removeprefix('REPLY ')}'", score=BATCH)
    driver = drive()
    backlog(driver, 3)
    driver.store.runs.transcript("r0-0").write_text("poison")
    assert [driver.run("score").summary["scored"] for _ in range(2)] == [0, 2]


def test_a_run_past_the_limit_is_refused_unread_and_the_others_are_scored(repo, drive):
    setup(repo, score=BATCH)
    driver = drive()
    backlog(driver, 2)
    driver.store.runs.transcript("r0-0").write_text("x" * 50_000_001)
    assert "r0-0 was not scored. It has more than 50,000,000 characters" in driver.run("score").error
    assert ([row.run_id for row in stored(driver)], calls(driver, "judge")) == (["r0-1"], 1)


LONG = "\n".join(f"line {n}" for n in range(150_000))  # 1.7 MB


def test_a_long_run_is_dated_and_cut_and_a_judge_that_looks_around_finds_all_of_it(repo, drive):
    found = 'cat "$JUMAR_EVIDENCE"/* | grep -c -x -e "line 75000" -e before'
    judge = f"""cat >/dev/null; echo '{{"scores": {{"Coverage": 1, "Depth": 0.'$({found})'}}}}'"""
    setup(repo, judge=judge, score=BATCH)
    driver = drive(clock := Clock(1_800_014_400))
    backlog(driver, 1, age=DAY)
    driver.store.runs.save("r86400-0", "output", "before")
    backlog(driver, 1)
    driver.store.runs.transcript("r0-0").write_text(LONG)
    clock.now += 2 * DAY
    seen = transcript(driver, run := driver.run("score")).partition("scoring r0-0")[2]
    assert len(seen) < 105_000 and "line 0\n" in seen and "line 149999" in seen and "line 75000" not in seen
    assert "Today is 2027-01-17" in seen and "It began on 2027-01-15" in seen
    assert stored(driver)[-1].scores["Depth"] == 0.2
    assert not (driver.store.runs.folder(run.id) / "evidence").exists()


def test_a_plain_model_gets_the_past_in_its_prompt_and_less_of_a_run_that_does_not_fit(repo, drive):
    def answer(seen):
        prompts.append(seen.text)
        return Fail(400, "maximum context length exceeded") if len(seen.text) > 40_000 else Say(reply())

    prompts = []
    with MockServer(answer) as server:
        setup(repo, score=BATCH | {"agent": "local"})
        table = f'\n[agents.local]\nuse = "model"\nmodel = "tiny"\nbase_url = "{server.url}/v1"\n'
        repo.commit({"jumar.toml": repo.read("jumar.toml") + table})
        driver = drive()
        backlog(driver, 1, age=40 * DAY)
        (state := driver.store.runs.folder(f"r{40 * DAY}-0") / "state").mkdir()
        (state / "seen.md").write_text("Acme was reported.")
        backlog(driver, 1)
        driver.store.runs.transcript("r0-0").write_text(LONG)
        driver.store.runs.save("r0-0", "output", "The result.")
        driver.run("score")
    assert "Acme was reported." in prompts[-1] and "The result." in prompts[-1]
    assert "The judge read 24,000 of this run's 1,6" in stored(driver)[0].notes


def test_a_run_that_went_on_is_scored_again_and_an_intake_never(repo, drive):
    setup(repo, score=BATCH)
    driver = drive()
    backlog(driver, 2)
    driver.store.runs.change("r0-0", finished=driver.store.now() - 60)
    driver.store.runs.change("r0-1", kind="chats")
    driver.run("score")
    driver.store.runs.transcript("r0-0").write_text(reply(0.1))
    driver.store.runs.change("r0-0", finished=driver.store.now())
    driver.run("score")
    assert [(row.run_id, row.scores["Coverage"]) for row in stored(driver)] == [("r0-0", 0.1)]
    assert not checks(driver.store, "scout")  # two scores of different work say nothing of the judge
