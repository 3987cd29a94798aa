import re

import pytest
from msgspec.structs import replace

from jumar.core.errors import InputError, Stopped, StopReason
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.gate import replay_report
from jumar.core.interchange.record import Friction, Record
from jumar.core.run.replay import pairs
from jumar.core.run.replay.judge import Judge, PairScores
from jumar.core.run.retry import Objection
from jumar.core.run.task.trial import Trial
from jumar.core.store.facts import STATE
from jumar.core.store.replays import Ending, Replay
from jumar.core.store.runs import RunRecord, RunStatus
from jumar.core.store.tickets import Recorded, Records, Ticket, Tickets
from jumar.core.supervisor import Supervisor
from jumar.core.text.document import as_text
from tests.scout import DECLINE, PROGRAM, add_scores, calls, setup, stored, transcript
from tests.workflows.review import support as review

# The worker's answer bears a mark that depends on the program, and the judge reads the marks.
WORKER = """case $(cat "$JUMAR_SYSTEM_FILE") in *filings*) m=0.9;; *) m=0.1;; esac
echo "On $(cat): MARK $m"; echo new > seen; echo '{"cost_usd": 0.01}' | sed 's/^/JUMAR_USAGE /' >&2"""
JUDGE = r"""sed -n 's/^On .*MARK //p' | { read a; read b
echo "{\"notes\": \"Seen.\", \"A\": {\"Coverage\": $a, \"Depth\": $a}, \"B\": {\"coverage\": $b, \"Depth\": $b}}"; }"""
MARKS = {"filings": 0.9, "rumours": 0.1}
TOPICS = [f"topic {n}" for n in range(20)]


def edits(word):
    return f"sed -i 's/the news first/the {word} first/' program.md; echo 'Search the {word}'"


def history(driver, inputs):
    """Past runs, of which the last have the ids that `add_scores` gives."""
    for day, input in enumerate(inputs, 1 - len(inputs)):
        id, time = f"day{day}" if day > -7 else f"r{-day:03}", driver.store.now() + day
        record = RunRecord(id=id, workflow="scout", kind="task", status=RunStatus.FINISHED, created=time)
        driver.store.runs.add(replace(record, started=time, finished=time + 30, cost=0.25))
        driver.store.runs.save(id, "input", input)


@pytest.fixture
def tried(monkeypatch):
    """Stands in for the task's runs and the judge's calls, which cost processes. It lists the runs."""
    seen = []

    def try_task(run, task, input, event):
        seen.append((task, input))
        if len(seen) == 4 and "stop" in seen[0][0].program + seen[1][0].program:
            run.stop.wait(60)  # until the engine goes down
        if len(seen) == 8 and "stop" in seen[0][0].program + seen[1][0].program:
            raise Stopped(StopReason.BUDGET, "No money.")
        mark = next((mark for word, mark in MARKS.items() if word in task.program + task.template), 0.5)
        broken = "crash" in task.program or input.startswith("poison")
        cost = None if "secret" in task.program else 0.5 if "brief" in task.program else 1
        return Trial(output=f"{input}: {mark}", error="It broke." if broken else "", cost_usd=cost, seconds=2)

    def score(self, run, task, *both):
        if "riddle" in task:
            raise Objection("It is not JSON.")
        return PairScores(*(dict.fromkeys(self.names, float(each.output.split()[-1])) for each in both))

    monkeypatch.setattr(pairs, "try_task", try_task)
    monkeypatch.setattr(Judge, "score", score)
    return seen


@pytest.fixture
def project(repo, drive):
    def start(inputs=TOPICS, scout=(), **keys):
        setup(repo, scout={"replay": True, "sandbox": False} | dict(scout), **keys)
        history(driver := drive(), inputs)
        add_scores(driver.store, DECLINE)
        return driver

    return start


def drifted(driver):
    run = driver.run("trend")
    assert run.status == "finished", run.error
    return run, driver.store.proposals[run.proposal]


def shown(driver, proposal):
    with Supervisor(driver.project) as jumar:
        return as_text(jumar.reports.proposal(proposal).blocks)


def test_a_good_edit_is_proven_blind_on_unseen_inputs_and_leaves_no_trace(repo, project):
    driver = project(worker=WORKER, judge=JUDGE, scout={"state": ["seen"]}, trend={"sandbox": False})
    run, proposal = drifted(driver)
    (found,) = proposal.replays
    assert (found.quality.verdict, found.ending, found.quality.n) == ("better", "decided", 6)
    assert calls(driver, "task") == 12 and found.cost.before == pytest.approx(0.01) and found.spent is None
    assert run.cost == pytest.approx(0.12)
    analysis, *judgings = transcript(driver, run).split("Score each of A and B")
    used = {int(n) for each in judgings for n in re.findall(r"On topic (\d+)", each)}
    seen = {19 + int(day) for day in re.findall(r"day(-[1-6]|0)\b", analysis)}
    assert seen and len(used) == 6 and not used & seen
    for prompt in (each.partition("Reply with JSON")[0] for each in judgings):
        assert "Coverage" in prompt and not re.search(r"filings|the news first|\b(old|new) text", prompt)
    assert sum(each.index("MARK 0.9") < each.index("MARK 0.1") for each in judgings) == 3
    for text in (shown(driver, proposal), repo.read(proposal.file)):
        assert "Better: quality +0.80 (95% interval" in text and "$0.01" in text
    assert re.search(r"MARK 0.1 +│ On topic \d+: MARK 0.9", shown(driver, proposal))
    assert "topic" not in repo.read(proposal.file)
    assert driver.store.runs.count() == 21 and len(stored(driver)) == 30
    assert not driver.store.fact(STATE.of("scout")) and driver.store.proposals.count() == 1
    assert driver.approve(proposal.id).status == "applied" and "+0.80" in repo.git("show", "HEAD")


def test_a_harmful_edit_goes_back_and_its_retry_meets_other_inputs(project, tried):
    analyst = f"if grep -q 'did harm'; then {edits('filings')}; else {edits('rumours')}; fi"
    driver = project([f"topic {n}" for n in range(40)], analyst=analyst)
    run, proposal = drifted(driver)
    assert (proposal.status, proposal.title) == ("pending", "Search the filings")
    assert "Search the rumours" in proposal.flags[0] and "97% interval" in shown(driver, proposal)
    told = set(re.findall(r"Input: (topic \d+)", transcript(driver, run)))
    assert len(told) == 2 and not told & {input for task, input in tried if "filings" in task.program}


@pytest.mark.parametrize("word", ["rumours", "crash"])
def test_an_edit_that_stays_harmful_is_refused_and_is_given_no_second_chance(project, tried, word):
    driver = project(analyst=edits(word))
    _, proposal = drifted(driver)
    assert proposal.status == "refused" and "Worse: quality -0." in proposal.reason
    assert calls(driver, "analyst") == 2 and len(tried) == 2 * proposal.replays[0].quality.n
    assert ("Only the new text failed in" in shown(driver, proposal)) == (word == "crash")


@pytest.mark.parametrize(
    ("inputs", "word", "words"),
    [
        ([""] * 3, "filings", "Better: .* usual input"),
        (
            ["a", "b", "c"] * 3 + [f"seen {n}" for n in range(7)],
            "filings",
            "Promising, but unproven: .* ran out of past",
        ),
        ([], "filings", "Untested: .* ran out of past"),
        ([""], "brief", "Cheaper, and no worse: .*-50%"),
        ([""], "secret", r"No gain: .*Cost +unknown +unknown"),
        (["poison"] * 9, "filings", "Untested: .* fails under both texts: It broke"),
        (["riddle"] * 9, "filings", "Untested: .* The judge gave no scores"),
    ],
    ids=["daily", "few", "none", "cheaper", "unpriced", "broken", "unjudged"],
)
def test_the_proposal_says_what_was_found(project, tried, inputs, word, words):
    driver = project(inputs, analyst=edits(word))
    _, proposal = drifted(driver)
    assert proposal.status == "pending" and re.search(words, shown(driver, proposal), re.S)
    is_gain = words.startswith(("Better", "Cheaper"))
    assert any("did not prove a gain" in flag for flag in proposal.flags) != is_gain
    assert proposal.impact == ("helped" if is_gain else None)


def test_a_resumed_replay_pays_for_no_run_twice_and_a_spent_budget_ends_it(project, tried, drive):
    driver = project(analyst=edits("stop"))
    id = driver.engine.queue.add("trend", "operator").id
    driver.tick_until(lambda: len(tried) >= 4)
    driver.close()
    (driver := drive()).settle()
    proposal = driver.store.proposals[driver.store.runs[id].proposal]
    assert len(tried) == 8 and tried[3] == tried[4] and calls(driver, "analyst") == 1
    assert proposal.replays[0].quality.n == 3 and "It stopped early. No money." in shown(driver, proposal)


def test_each_input_meets_the_state_that_its_run_began_with(project, tried):
    driver = project(scout={"state": ["seen"]})
    past = driver.store.runs.find(workflow="scout")
    for each in past[5:]:  # the earlier ones have been cleared away
        (driver.store.runs.folder(each.id) / "state").mkdir(parents=True)
    driver.store.set_fact(STATE.of("scout"), "day0")
    drifted(driver)
    before = dict(zip(TOPICS, ["", *["day0"] * 5, *(each.id for each in past[5:])], strict=False))
    assert tried and all(task.state == before[input] for task, input in tried)


@pytest.mark.parametrize("in_file", [True, False])
def test_the_evidence_does_not_vouch_for_an_edited_diff(repo, project, tried, in_file):
    driver = project()
    _, old = drifted(driver)
    diff = driver.store.proposals.diff(old.id).replace("the filings", "the tabloids")
    if in_file:
        repo.write({old.file: repo.read(old.file).replace("the filings first", "the tabloids first")})
    edited = driver.gate.edit(old.id, diff, old.file if in_file else "")
    assert old.replays and not edited.replays
    assert driver.approve(edited.id).status == "applied"
    for text in (shown(driver, edited), repo.read(edited.file), repo.git("show", "HEAD")):
        assert "Better" not in text and "+0.40" not in text and "untested: `jumar compare scout" in text


def compared(driver, name):
    event = {"workflow": name, "a": driver.project.git.head(), "b": ""}
    id = driver.engine.queue.add("compare", "operator", kind="compare", event=event).id
    driver.settle()
    return driver.store.runs[id]


def test_compare_replays_the_operators_edit_of_the_program_or_the_prompt(repo, project, tried):
    driver = project()
    assert "the same files" in compared(driver, "scout").error
    repo.write({"program.md": PROGRAM.replace("the news", "the rumours")})
    run = compared(driver, "trend")
    assert (run.summary["verdict"], run.summary["after"]) == ("worse", pytest.approx(0.1))
    repo.write(
        {
            "program.md": PROGRAM,
            "jumar.toml": repo.read("jumar.toml").replace("{{input}}", "filings {{input}}"),
        }
    )
    run = compared(driver, "scout")
    assert (
        "Better: quality +0.40" in driver.output(run) and not run.flags and not driver.store.proposals.count()
    )


def test_an_edit_is_offered_with_a_warning_if_its_task_cannot_be_read(project, tried):
    _, proposal = drifted(project(scout={"prompt": "", "prompt_file": "gone.md"}))
    assert proposal.status == "pending" and "scout could not be replayed" in proposal.flags[-1]


@pytest.mark.parametrize(("word", "status"), [("filings", "pending"), ("rumours", "refused")])
def test_a_reviews_mend_of_a_prompt_is_replayed(repo, drive, tried, word, status):
    tables = """every_runs = 100000
        [workflows.scout]
        kind = "task"
        agent = "coder"
        prompt_file = "docs/setup.md"
        replay = true
        [workflows.score]
        kind = "evaluate"
        of = "scout"
        agent = "coder"
        """
    review.project(repo, agent=f"echo 'Read the {word}.' > docs/setup.md; echo Mended", settings=tables)
    history(driver := drive(), TOPICS)
    review.Crowd(driver).work(5, friction=[{"file": "docs/setup.md", "note": "make is gone"}])
    driver.run("retro")
    (mend,) = driver.store.proposals.find()
    assert mend.status == status and mend.replays[0].ending == "decided"


def test_a_run_whose_own_note_a_review_read_is_not_replayed(project, tried, monkeypatch):
    driver = project(TOPICS[:10])
    for n, past in enumerate(driver.store.runs.find(workflow="scout")):
        drawn = {"routing": "r", "track": "t", "version": "v", "champion": "v", "issued": 0}
        Tickets(driver.store.db).add(Ticket(id=str(n), run_id=past.id, **drawn))
        said = Record(str(n), "success", friction=[Friction("a", f"note {n}."), Friction("a", "common")])
        Records(driver.store.db).add(Recorded(str(n), 0, said))
    told = "common, note 1. note 2. note 3. note 4. note 5."
    monkeypatch.setattr("jumar.core.workflows.drift.prompt.prompt", lambda *_: told)
    drifted(driver)
    assert {input for _, input in tried} == {f"topic {n}" for n in (0, 6, 7, 8, 9)}


def test_the_judge_of_a_pair_has_the_settings_of_its_own_workflow(repo, project, monkeypatch):
    monkeypatch.setenv("JUDGE_TOKEN", "a-dummy-for-the-judge")
    monkeypatch.setattr(pairs, "try_task", lambda *_: Trial(output="On it: MARK 0.5"))
    judge = f'test -n "$JUDGE_TOKEN" && {JUDGE}'
    driver = project(["a"], judge=judge, score={"pass_env": ["JUDGE_TOKEN"], "sandbox": False})
    repo.write({"program.md": PROGRAM.replace("the news", "the rumours")})
    assert compared(driver, "scout").summary["pairs"] == 1


def test_a_replay_by_a_poor_judge_says_so(repo, project, tried):
    driver = project()
    add_scores(driver.store, [0.9] * 8, author="judge:score")
    with Supervisor(repo.root) as jumar:
        for day in range(8):
            jumar.rescore(f"day{-day}", {"Coverage": 0.3})
    repo.write({"program.md": PROGRAM.replace("the news", "the filings")})
    assert "poor judge" in compared(driver, "scout").flags[0]


def test_a_bound_that_has_just_passed_zero_does_not_read_as_zero():
    quality = Comparison(Verdict.WORSE, -0.2, -0.34, -0.002, 14)
    found = Replay(task="scout", base="", tip="", alpha=0.025, quality=quality, ending=Ending.DECIDED)
    assert "-0.34 to -0.002" in replay_report.verdict(found)


def test_nothing_is_replayed_unless_the_task_asks(project, tried):
    driver = project(scout={"replay": False})
    assert not drifted(driver)[1].replays and not tried
    assert "set `replay = true`" in compared(driver, "scout").error


@pytest.mark.parametrize("scores", ['{"Coverage": 1}', '{"Coverage": 1, "Depth": 7}'])
def test_a_pair_that_the_judge_cannot_score_is_no_evidence(scores):
    with pytest.raises(Objection):
        Judge("score", "judge", "", ["Coverage", "Depth"], "")._read(f'{{"A": {scores}, "B": {scores}}}')


def test_check_says_what_a_replay_may_cost(repo, project):
    project(trend={"budget_usd": 7})
    said = repo.jumar("check", "scout").stdout
    assert all(
        part in said
        for part in ("80 runs of scout", "20 past inputs", "up to $20.00 and 40m", "$7.00 for trend")
    )


def test_compare_names_a_fault_of_the_workflow(repo):
    setup(repo, scout={"replay": True, "replay_pairs": 1})
    with Supervisor(repo.root) as jumar, pytest.raises(InputError, match="replay_pairs"):
        jumar.start_comparison("scout", "HEAD")
