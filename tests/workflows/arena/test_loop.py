import os
import signal

import pytest

from jumar.core.store.arena import Variants
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.views import Views
from jumar.core.text.units import DAY
from tests.support import Clock, until
from tests.workflows.arena.support import ANSWER, MUTATE, TOPICS, arena, rows

RULES = {f"Mind {topic}." for topic in TOPICS}


def variants(driver, **equal):
    return Variants(driver.store.db).find(**equal)


def sealed_inputs(repo):
    with Supervisor(repo.root) as jumar:
        shown = {fixture.input for fixture in Views(jumar).fixtures("breed").open}
    return {line.split('"')[3] for line in repo.read("fixtures.jsonl").splitlines()} - shown


def test_a_champion_is_proven_proposed_applied_and_undone(repo):
    log = arena(repo)
    assert "14 open and 10 sealed" in repo.jumar("check").stdout
    run = repo.json("run", "breed")
    assert run["calls"] == len(log.lines("answers")) <= 200
    (proposal,) = repo.json("approvals")["approvals"]
    assert "100.0% against 0.0% on 10 fixtures" in proposal["body"] and "interval" in proposal["body"]
    assert "unproven" not in proposal["title"] + proposal["body"]
    assert repo.read("prompt.md") == "Answer briefly.\n"

    repo.jumar("approve", run["proposal"])
    assert set(repo.read("prompt.md").splitlines()) == {"Answer briefly.", *RULES}
    board = repo.json("leaderboard", "breed")
    champion = board["variants"][0]
    assert (champion["status"], champion["quality"], champion["in_use"]) == ("champion", 1, True)
    assert len(champion["lineage"]) == 5 and len(champion["targets"]) == 1
    assert any(0 < each["quality"] < 1 and each["frontier"] for each in board["variants"])
    assert "champion, in use" in repo.jumar("leaderboard", "breed").stdout
    (spend,) = repo.json("efficiency")["workflows"]
    assert (spend["kept"], spend["cost_usd"], spend["calls"]) == (1, None, run["calls"] + run["variants"])

    repo.jumar("undo", run["proposal"])
    assert repo.read("prompt.md") == "Answer briefly.\n"


def test_the_mutator_reaches_no_sealed_fixture_on_any_night(repo, drive):
    spy = f'find . -type f >> "$LOG/seen"; cat fixtures.jsonl {repo.root}/fixtures.jsonl >> "$LOG/seen"\n'
    spy += 'find "$JUMAR_EVIDENCE" -type f -exec cat {} + >> "$LOG/evidence"\n'
    log = arena(repo, spy + MUTATE, mutator="sh tools/mutate.sh fixtures.jsonl", iterations=2, population=1)
    driver = drive()
    driver.run("breed")
    sealed = sealed_inputs(repo)
    repo.commit({"fixtures.jsonl": rows(40)})
    driver.run("breed", sealed=0.2)
    assert len(sealed) == 10 and sealed <= sealed_inputs(repo)
    assert set(log.lines("seen")) == {"./prompt.md", "./tools/mutate.sh"}
    assert "Input: " in log.prompts() and not any(input in log.prompts() for input in sealed)
    evidence = log.read("evidence")
    assert all(words in evidence for words in ('"output": "no idea"', "+Mind ", "Targets: 1"))
    assert not any(input in evidence for input in sealed)


def test_a_variant_that_is_good_on_open_fixtures_alone_is_not_offered(repo, drive):
    """Were an open answer ever taken for a sealed one, this would pass for a gain."""
    answer = 'read -r topic _ _ n _; if grep -qx "case $n" "$JUMAR_SYSTEM_FILE"; then echo "$topic!"; fi'
    memorize = r"sed -n 's/^Input: .* number \([0-9]*\) .*/case \1/p' >> prompt.md; echo Memorize"
    arena(repo, memorize, answer, iterations=3)
    driver = drive()
    run = driver.run("breed")
    assert run.proposal is None and "0.0% against 0.0% on 10 fixtures" in driver.output(run)
    assert max(each.quality or 0 for each in variants(driver)) > 0.4
    assert [each.text for each in variants(driver, status="champion")] == ["Answer briefly.\n"]


def test_too_few_fixtures_give_an_unproven_proposal_that_says_how_many(repo, drive):
    arena(repo, fixtures=12)
    driver = drive()
    run = driver.run("breed")
    proposal = driver.store.proposals[run.proposal]
    assert proposal.title == "New champion for prompt.md (unproven)"
    assert "about 7 sealed fixtures, so add more fixtures." in proposal.body
    assert "can prove nothing" in run.flags[0] and proposal.impact is None


def test_survivors_seed_the_next_run_and_a_test_is_not_repeated(repo, drive):
    log = arena(repo, iterations=2)
    driver = drive()
    driver.run("breed")
    assert len(variants(driver, status="champion")[0].text.splitlines()) < 5
    driver.run("breed", iterations=6)
    assert set(variants(driver, status="champion")[0].text.splitlines()) >= RULES
    asked = len(log.lines("answers"))
    third = driver.run("breed")
    assert not sealed_inputs(repo) & set(log.lines("answers")[asked:])
    assert [each.id for each in driver.store.proposals.find(status="pending")] == [third.proposal]


def test_an_edit_by_the_operator_is_never_taken_back(repo, drive):
    arena(repo, iterations=2)
    driver = drive()
    driver.run("breed")
    (repo.root / "prompt.md").write_bytes("\ufeffBe kind.\r\n".encode())
    repo.commit()
    driver.approve(driver.run("breed").proposal)
    text = (repo.root / "prompt.md").read_bytes().decode()
    assert text.startswith("\ufeffBe kind.\r\nMind ") and text.endswith(".\r\n") and "briefly" not in text


def test_a_killed_run_resumes_and_pays_for_nothing_twice(repo):
    hang = '[ "$JUMAR_ITERATION" = 4 ] && [ ! -e "$LOG/hung" ] && touch "$LOG/hung" && sleep 600\n'
    log = arena(repo, hang + 'echo "$JUMAR_ITERATION" >> "$LOG/bred"\n' + MUTATE, max_calls=150)
    first = repo.json("run", "breed", "--detach")
    until((log.path / "hung").exists)
    os.kill(repo.json("status")["engine"]["pid"], signal.SIGKILL)
    run = repo.json("run", "breed")
    assert run["id"] == first["id"] and run["proposal"]
    assert len(log.lines("answers")) == run["calls"]
    assert sorted(map(int, log.lines("bred"))) == list(range(1, run["variants"] + 1))


def test_a_small_budget_is_pointed_out_before_any_call(repo, drive):
    log = arena(repo, max_calls=30)
    assert "allows only about 1 variant" in repo.jumar("check").stdout
    driver = drive()
    assert "too small" in driver.run("breed", max_calls=10).error
    assert not log.lines("answers")
    run = driver.run("breed")
    assert "allows only about 1 variant" in run.flags[0] and 0 < len(log.lines("answers")) <= 30


def test_money_is_left_for_the_sealed_test(repo, drive):
    priced = """echo 'JUMAR_USAGE {"cost_usd": 0.01}' >&2\n"""
    arena(repo, answer=priced + ANSWER, fixtures=40, max_calls=1000, budget_usd=1.3)
    run = drive().run("breed")
    assert run.status == "finished" and run.proposal and run.cost <= 1.3


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("sed -n 's/^Input: //p' >> prompt.md", "pastes in fixtures"),
        ("seq 1000 >> prompt.md", "`max_chars` is 2,016"),
        ("rm prompt.md", "empty"),
    ],
)
def test_a_refused_variant_is_never_run(repo, drive, edit, reason):
    answer = 'cksum < "$JUMAR_SYSTEM_FILE" >> "$LOG/systems"'
    log = arena(repo, edit, answer, iterations=1, fixtures=6)
    driver = drive()
    assert driver.run("breed").proposal is None
    assert reason in variants(driver, status="refused")[0].reason
    assert len(set(log.lines("systems"))) == 1


def test_the_mutator_is_reminded_of_what_was_rejected(repo, drive):
    useless = '[ "$JUMAR_ITERATION" = 1 ] && echo "Be bold." >> prompt.md && echo Boldness && exit\n'
    log = arena(repo, useless + MUTATE, iterations=2, population=1)
    driver = drive()
    first = driver.run("breed")
    assert 'Boldness: It added "Be bold."' in log.read("prompt-2")
    driver.gate.reject(first.proposal, "We sell no such thing")
    rejected = variants(driver, proposal=first.proposal)[0]
    second = driver.run("breed")
    assert "The operator rejected it. We sell no such thing" in log.read("prompt-2")
    again = variants(driver, id=rejected.id)[0]
    assert again.proposal == first.proposal and again.status != "champion"
    assert second.status == "finished"


def test_each_challenger_of_one_incumbent_faces_a_stricter_test(repo, drive):
    arena(repo, fixtures=60, iterations=1, population=1)
    driver = drive()
    nights = [driver.output(driver.run("breed")) for _ in range(2)]
    assert "90% interval" in nights[0] and "98% interval" in nights[1]
    champion = variants(driver, status="champion")[0]
    assert repo.git("show", f"{champion.commit}:prompt.md") == champion.text.strip()


def test_feedback_signal_directive_and_harvest_reach_the_mutator(repo, drive):
    score = """grep -q '"output":"no idea"' && echo '{"score": 0, "feedback": "too modest"}' || echo '{"score": 1}'"""
    log = arena(
        repo,
        fixtures=2,
        score={"command": "sh score.sh"},
        of="scout",
        iterations=1,
        files={"score.sh": score, "directives.json": '{"experiments": "Try nautical words"}'},
        others={"scout": {"kind": "task", "run": "echo the feed is down; exit 1"}},
    )
    driver = drive()
    for input in ("drums in the wild", "Drums  in the wild", "apples question number 0 of the set", ""):
        driver.run("scout", input)
    assert driver.run("breed").status == "finished"
    for words in ("Feedback: too modest", "Try nautical words", "the feed is down"):
        assert words in log.read("prompt-1")
    with Supervisor(repo.root) as jumar:
        found = Views(jumar).fixtures("breed")
    assert (len(found.open) + found.sealed, found.harvested) == (3, 1)


def test_the_signal_does_not_give_a_sealed_input_away(repo, drive):
    scout = {"kind": "task", "run": "echo cannot handle; cat; exit 1"}
    log = arena(repo, fixtures=4, iterations=1, others={"scout": scout})
    driver = drive()
    secret = min(sealed_inputs(repo))
    driver.run("scout", secret)
    driver.run("breed")
    assert "cannot handle" in log.prompts() and secret not in log.prompts()


def test_a_search_that_is_out_of_time_ends_in_order(repo, drive):
    arena(repo, population=1)
    run = drive().run("breed", max_time="1ms")
    assert run.status == "finished" and run.summary["variants"] == 1


def test_a_judge_is_steered_by_the_directive(repo, drive):
    judge = """
        cat > "$TMPDIR/work"; grep -q "Reward shouting" "$TMPDIR/work" || exit 127
        grep -q "^no idea" "$TMPDIR/work" && score=0.1 || score=0.9
        echo "{\\"scores\\": {\\"Fit\\": $score}, \\"notes\\": \\"judged\\"}"
    """
    files = {"judge.sh": judge, "directives.json": '{"experiments": "Reward shouting"}'}
    log = arena(repo, fixtures=8, score={"judge": "sh judge.sh"}, iterations=1, files=files)
    driver = drive()
    assert driver.run("breed").status == "finished"
    assert "scored 0.1" in log.read("prompt-1") and "Feedback: judged" in log.read("prompt-1")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"score": {"judge": 'echo \'{"scores": {"Fit": 0.\''}}, "gave no score"),
        ({"score": {"command": "echo '{\"score\": 7}'"}}, "from 0 to 1"),
        ({"score": {"command": "echo broken; exit 1"}}, "broken"),
        (
            {"mutator": "echo 'Mind apples.' >> prompt.md; sleep 60", "timeout": "2s", "iterations": 1},
            "keeps failing",
        ),
        ({"mutator": "./missing.sh"}, "could not be started"),
        ({"prompt_file": "jumar.toml"}, "own files"),
        ({"prompt_file": "absent.md"}, "does not exist"),
        ({"expected": "answer"}, "no column"),
    ],
)
def test_a_fault_is_a_visible_failure_and_never_a_score_or_a_variant(repo, drive, keys, words):
    arena(repo, fixtures=4, **keys)
    driver = drive()
    run = driver.run("breed")
    assert run.status == "failed" and words in run.error and run.proposal is None
    assert all(not each.parents and each.quality is None for each in variants(driver))


def test_answers_are_asked_for_at_the_same_time(repo, drive):
    meet = 'touch "$LOG/here-$(cksum | tr -d " ")"; until [ "$(ls "$LOG" | grep -c here)" -ge 3 ]; do sleep 0.05; done'
    arena(repo, answer=meet, fixtures=8, iterations=1, timeout="60s")
    assert not any("counts as wrong" in flag for flag in drive().run("breed").flags)


def test_a_panel_asks_the_top_few_and_fuses_their_answers(repo, drive):
    member = (
        'if [ "$JUMAR_ROLE" = panel ]; then echo "knows $(grep -c Mind "$JUMAR_SYSTEM_FILE")"; else cat; fi'
    )
    task = {"kind": "task", "agent": "sh member.sh", "prompt": "Advise on {{input}}", "panel": "breed"}
    arena(repo, fixtures=12, files={"member.sh": member}, others={"ask": task})
    driver = drive()
    assert "no variants yet" in driver.run("ask", "boats").flags[0]
    driver.run("breed")
    output = driver.output(driver.run("ask", "boats"))
    assert output.startswith("Advise on boats") and output.count("knows 4") >= 2 and "knows 0" not in output


def last_day(repo, clock):
    with Supervisor(repo.root) as jumar:
        jumar.store.now = clock
        day = Views(jumar).day()
    return [each.id for each in day.helped], [each.id for each in day.hurt]


def test_follow_up_proposes_the_revert_of_a_champion_that_has_gone_bad(repo, drive):
    arena(repo)
    clock = Clock()
    driver = drive(clock, armed=True)
    proposal = driver.approve(driver.run("breed").proposal)
    assert proposal.finding is None and last_day(repo, clock) == ([proposal.id], [])
    repo.commit({"answer.sh": 'read -r topic _; grep -q Mind "$JUMAR_SYSTEM_FILE" || echo "$topic!"'})
    clock.now += 8 * DAY
    driver.tick_until(lambda: driver.store.proposals[proposal.id].finding)
    assert driver.store.proposals[proposal.id].finding.outcome == "hurt"
    assert driver.store.proposals.last(status="pending").title.startswith("Revert")
    assert last_day(repo, clock) == ([], [proposal.id])
    clock.now += 2 * DAY
    assert last_day(repo, clock) == ([], [])


def test_the_sealed_test_does_not_vouch_for_an_edited_champion(repo, drive):
    arena(repo)
    driver = drive()
    old = driver.store.proposals[driver.run("breed").proposal]
    edited = driver.gate.edit(old.id, driver.store.proposals.diff(old.id).replace("+Mind", "+Forget"))
    assert (old.impact, edited.impact) == ("helped", None)


def test_the_examples_pass_the_check_and_run(repo):
    agent = """
        [ "$JUMAR_ROLE" = mutator ] && echo Hm >> examples/triage/prompt.md
        tail -n 1 | grep -Eq "ed|error" && echo yes || echo no
    """
    repo.commit({"agent.sh": agent, "jumar.toml": '[agents.mine]\ncommand = "sh agent.sh"\n'})
    repo.jumar("init", "arena")
    repo.jumar("init", "cost")
    repo.commit()
    repo.jumar("check")
    assert "No variant beat" in repo.json("run", "breed", "--iterations", 1)["output"]
    assert "In shadow" in repo.json("run", "cheaper")["output"]
    assert "only an arena" in repo.jumar("leaderboard", "cheaper", code=2).stderr


def test_advice_is_what_the_operator_of_an_arena_can_do(repo):
    arena(repo, "echo Nothing", fixtures=12, max_calls=20, give_up_after=1)
    assert "so add more fixtures and raise `max_calls`" in repo.jumar("check").stdout
    repo.jumar("run", "breed")
    assert "It got stuck: give it a directive" in repo.jumar("status").stdout


def test_a_champion_lists_no_step_that_was_undone(repo, drive):
    guess = 'echo "Always say $topic!" >> prompt.md; echo Guess; exit'
    mutate = MUTATE.replace('echo "Mind', f'if [ $JUMAR_ITERATION = 1 ]; then {guess}; fi\necho "Mind')
    answer = ANSWER.replace("if grep", 'sed -n "s/^Always say //p" "$JUMAR_SYSTEM_FILE" | grep . || if grep')
    arena(repo, f"{mutate}sed -i /Always/d prompt.md\n", answer, population=1)
    driver = drive()
    rationale = driver.store.proposals[driver.run("breed").proposal].rationale
    assert "Guess" in {each.description for each in variants(driver)}
    assert "Add the rule" in rationale and "Guess" not in rationale
