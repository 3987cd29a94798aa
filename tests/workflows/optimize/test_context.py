"""What the agent is given: the prompt, the evidence folder, the notes, and leave to run verify."""

import json
import os
import subprocess

import psutil
import pytest
from msgspec.structs import astuple

from jumar.core.engine.retention import expire
from jumar.core.evidence import night
from jumar.core.search import evidence_folder, notes
from jumar.core.text.units import DAY
from jumar.core.workflows.cost.report import efficiency
from jumar.core.workflows.optimize.past.choosing import Turn, choose
from jumar.core.workspace.containment.sandbox import BACKENDS
from jumar.core.workspace.executors import Job
from jumar.core.workspace.processes import Command, Stop
from jumar.core.workspace.worktrees import WorktreeConfig
from tests.agents.mock_server import MockServer, Say
from tests.bench import agent_lists
from tests.support import Clock, until
from tests.toy import COUNT_UP, attempts, put, search, statuses, transcript

SANDBOXES = [name for name, backend in BACKENDS.items() if not backend.obstacle()]


def prompt(driver, run, iteration):
    return transcript(driver, run, iteration).partition("── prompt")[2].partition("── optimizer")[0]


def said(driver, run, iteration):
    return evidence(driver)[f"attempts/{run.id}-{iteration}/reply.md"]


def evidence(driver):
    root = driver.project.data / "evidence" / "up"
    return {str(path.relative_to(root)): path.read_text() for path in root.rglob("*") if path.is_file()}


def notes_file(driver):
    return driver.project.data / "notes" / "up.md"


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_the_agent_reads_its_past_and_cannot_change_it(repo, drive, sandbox):
    look = (
        'cd "$JUMAR_EVIDENCE"; cat index.tsv profile.txt best-output.txt attempts/*-2/*; '
        "touch new || echo CLOSED; rm -f index.tsv || echo KEPT; cat ../../root || echo PRIVATE; "
        'echo learned >> "$JUMAR_NOTES"'
    )
    keys = {
        "verify": "echo warm; cat src/value",
        "profile": "echo hot at $(cat src/value)",
        "sandbox": sandbox,
    }
    search(repo, put(12), f"{put(11)}; echo The long story", look, **keys)
    driver = drive()
    run = driver.run("up")
    seen = said(driver, run, 3)
    assert f"{run.id}-1\tkeep\t12\t+2" in seen
    assert f"{run.id}-2\tworse\t11\t-1" in seen
    for words in (
        "hot at 12",
        "warm\n12",
        "-12\n+11",
        "The long story",
        "warm\n11",
        "CLOSED",
        "KEPT",
        "PRIVATE",
    ):
        assert words in seen
    assert notes_file(driver).read_text() == "learned\n"


def test_the_evidence_holds_no_secret_and_nothing_of_the_holdout(repo, drive, monkeypatch):
    monkeypatch.setenv("PLANTED_TOKEN", secret := "dummy-planted-1234567")
    tell = 'echo $PLANTED_TOKEN | tee "$JUMAR_NOTES"'
    holdout = "echo sealed words; test $(cat src/value) != 14 && echo $(($(cat src/value) + 7650))"
    keys = {"holdout": holdout, "pass_env": ["PLANTED_TOKEN"], "profile": "echo $PLANTED_TOKEN"}
    search(repo, f"{put(12)}; {tell}", put(14), put(13), verify="echo $PLANTED_TOKEN; cat src/value", **keys)
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["keep", "discard", "keep"]
    text = "\n".join([*evidence(driver).values(), notes_file(driver).read_text()])
    assert "\tvetoed\t" in text
    assert not [words for words in (secret, "sealed", "7660", "7662", "7663") if words in text]


def test_the_evidence_is_bounded_outlasts_a_run_and_expires(repo, drive, monkeypatch):
    monkeypatch.setattr(evidence_folder, "ENTRIES", 4)
    search(repo, f"{COUNT_UP}; yes | head -c 200000", iterations=2)
    driver = drive(clock := Clock())
    first, second = driver.run("up"), driver.run("up")
    files = evidence(driver)
    names = [line.split("\t")[0] for line in files["index.tsv"].splitlines()[1:]]
    assert names == [f"{first.id}-2", *(f"{second.id}-{n}" for n in range(3))]
    assert {name.split("/")[1] for name in files if "/" in name} == set(names)
    assert max(map(len, files.values())) < evidence_folder.FILE_LIMIT + 100
    expire(driver.project, driver.store, driver.services.config())
    assert evidence(driver) == files
    clock.now += 31 * DAY
    expire(driver.project, driver.store, driver.services.config())
    assert not evidence(driver)


def test_shared_runs_leave_evidence_too_and_the_prompt_says_that_small_gains_add_up(repo, drive, monkeypatch):
    monkeypatch.setattr(night, "SLOW", 0)
    monkeypatch.setattr(night, "CHEAP", 1e9)
    verify = 'echo "held $(cat src/value)"; echo "$(cat src/value).$JUMAR_SEED"'
    search(repo, put(40), put(2), verify=verify, probe=False, max_time="1h")
    driver = drive()
    run = driver.run("up")
    files = evidence(driver)
    assert "smaller gains can add up" in prompt(driver, run, 1)
    assert [line.split("\t")[1] for line in files["index.tsv"].splitlines()[2:]] == ["keep", "worse"]
    assert files[f"attempts/{run.id}-1/output.txt"].startswith("held 40\n")
    assert files[f"attempts/{run.id}-2/output.txt"].startswith("held 2\n")


def test_the_prompt_gives_the_terms_and_calls_each_outcome_what_it_is(repo, drive):
    moves = put(12), put(5), "echo 1 > src/bonus", put("oops"), "echo x > README", "true", "true"
    keys = {"verify": "echo points: $(cat src/value)", "metric": "points", "min_delta": 0.5}
    search(repo, *moves, **keys)
    driver = drive()
    text = prompt(driver, driver.run("up"), 7)
    for words in ("`points`", "at 12, from a baseline of 10", "above 0.5", "0 attempts after", "Do not fit"):
        assert words in text
    listed = {part.partition("\n")[0]: part for part in text.split("\n# ")[1:]}
    moved = {
        heading.split()[0]: [n for n in range(1, 7) if f"Move {n}" in part]
        for heading, part in listed.items()
    }
    assert {word: found for word, found in moved.items() if found} == {
        "Kept": [1],
        "Measured": [2],
        "No": [3],
        "Broken": [4, 5],
    }


@pytest.mark.parametrize("scope", ["src/**", "**"])
def test_a_stray_log_is_left_out(repo, drive, scope):
    move = f"{put(12)}; echo x | tee run.log 'src/a [1].prof' >> src/kept.log"
    search(repo, move, scope=[scope, "src/value"], files={"src/kept.log": "tracked\n"})
    driver = drive()
    assert statuses(driver, driver.run("up")) == ["keep"]
    assert repo.git("diff", "--name-only", "HEAD", "jumar/up").split() == ["src/kept.log", "src/value"]


def test_a_crash_among_progress_lines_shows_the_error_once(repo, drive):
    crash = r"echo No such layer; for n in $(seq 900); do printf 'step %s of 900\r' $n; done; exit 1"
    keys = {"verify": f"if test -e src/bonus; then {crash}; fi; cat src/value"}
    search(repo, "echo 1 > src/bonus", "true", "true", **keys)
    driver = drive()
    run = driver.run("up")
    assert "No such layer\nstep 900 of 900\n" in prompt(driver, run, 2)
    assert "step 899" not in prompt(driver, run, 2)
    assert "last error" not in prompt(driver, run, 3)


def test_a_command_that_reads_only_standard_input_gets_the_directives(repo, drive):
    search(repo, "grep Prefer", files={"directives.json": json.dumps({"optimizer": "Prefer even numbers."})})
    driver = drive()
    assert "Prefer even numbers." in said(driver, driver.run("up"), 1)


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_cheap_verify_may_be_tried_which_leaves_no_files_and_is_no_evidence(repo, drive, sandbox):
    move = f'{put(77)}; sh "$JUMAR_EVIDENCE/verify.sh"; sh "$JUMAR_EVIDENCE/verify.sh" echo other; {put(12)}'
    keys = {"verify": "date > made; date >> seen; cat src/value", "sandbox": sandbox}
    search(repo, move, files={"seen": "old\n"}, **keys)
    driver = drive()
    run = driver.run("up")
    assert "You may try your edits" in prompt(driver, run, 1)
    assert said(driver, run, 1).split() == ["Move", "1", "77", "other"]
    assert [(row.status, row.metric) for row in attempts(driver, run)] == [("keep", 12)]


def test_a_slow_verify_is_not_offered(repo, drive, monkeypatch):
    monkeypatch.setattr("jumar.core.workflows.optimize.attempts.trying.CHEAP", 0)
    driver = (search(repo, "true"), drive())[1]
    assert "Do not run the verify command" in prompt(driver, driver.run("up"), 1)
    assert "verify.sh" not in evidence(driver)


def test_notes_last_across_runs_and_the_operator_can_edit_them(repo, drive):
    search(repo, 'echo "from $JUMAR_RUN_ID" >> "$JUMAR_NOTES"')
    driver = drive()
    first = driver.run("up")
    notes_file(driver).write_text(f"Mine\r\n{notes_file(driver).read_text()}")
    second = driver.run("up")
    assert f"Mine\nfrom {first.id}\n" in prompt(driver, second, 1)
    assert notes_file(driver).read_text() == f"Mine\nfrom {first.id}\nfrom {second.id}\n"


def test_workers_keep_each_others_notes(repo, drive):
    wait = 'until test $(wc -l < "$JUMAR_EVIDENCE/index.tsv") -gt $JUMAR_ITERATION; do sleep 0.02; done'
    search(repo, f'{wait}; echo "from $JUMAR_ITERATION" >> "$JUMAR_NOTES"', iterations=3, workers=3)
    driver = drive()
    driver.run("up")
    assert notes_file(driver).read_text() == "from 1\nfrom 2\nfrom 3\n"


def test_full_notes_are_consolidated_and_never_pass_their_cap(repo, drive):
    search(repo, 'seq 2000 >> "$JUMAR_NOTES"', 'wc -c < "$JUMAR_NOTES"; echo gist > "$JUMAR_NOTES"', "true")
    driver = drive()
    run = driver.run("up")
    assert ["They are full" in prompt(driver, run, n) for n in (1, 2, 3)] == [False, True, False]
    assert notes.FULL < int(said(driver, run, 2).split()[-1]) <= notes.CAP
    assert notes_file(driver).read_text() == "gist\n"
    assert notes_file(driver).with_suffix(".older.md").read_text().startswith("1\n2\n")


@pytest.mark.parametrize("swap", ["ln -s {}", "ln {}", "mkfifo", "mkdir"])
def test_notes_are_read_only_from_a_plain_file(repo, drive, tmp_path, swap):
    (other := tmp_path / "other").write_text("planted\n")
    swapped = f'rm "$JUMAR_NOTES"; {swap.format(other)} "$JUMAR_NOTES"'
    search(repo, swapped, 'echo mine >> "$JUMAR_NOTES"', sandbox=False)
    driver = drive()
    driver.run("up")
    assert (notes_file(driver).read_text(), other.read_text()) == ("mine\n", "planted\n")


def test_a_model_gets_the_evidence_in_its_prompt_and_keeps_notes_by_its_reply(repo, drive):
    replies = iter(["Lower it\n```\n5\n```\nNOTE: lower is wrong", "Raise it\n```\n12\n```"])
    with MockServer(lambda _: Say(next(replies))) as server:
        search(repo, "true", "true", agent="it", scope=["src/value"], profile="echo hot spot")
        agent = f'[agents.it]\nuse = "model"\nmodel = "tiny"\nbase_url = "{server.url}/v1"\n'
        repo.commit({"jumar.toml": repo.read("jumar.toml") + agent})
        driver = drive()
        run = driver.run("up")
    assert statuses(driver, run) == ["discard", "keep"]
    text = prompt(driver, run, 2)
    assert all(words in text for words in ("hot spot", "-10\n+5", "- lower is wrong"))
    assert "JUMAR_EVIDENCE" not in text


def test_a_trial_of_verify_waits_for_a_timing(repo, drive):
    search(repo, "true")
    driver = drive()
    driver.run("up")
    script, stop, trials = driver.project.data / "evidence/up/verify.sh", Stop(), []

    def while_timing(text, _):
        trials.append(trial := subprocess.Popen(["sh", script], cwd=repo.root, stdout=subprocess.PIPE))
        until(lambda: [child for child in psutil.Process(trial.pid).children() if child.name() == "perl"])
        with pytest.raises(subprocess.TimeoutExpired):
            trial.wait(0.2)

    timing = Job(None, Command.shell("echo timing", env=dict(os.environ)), WorktreeConfig())
    driver.services.executor("").run([timing], while_timing, stop, exclusive=True)
    assert trials[0].communicate()[0] == b"10\n"


def test_the_strong_agent_steps_in_at_a_stall_and_efficiency_shows_what_each_earned(repo, drive):
    def agent(move, dollars):
        return f"""{move}; echo 'JUMAR_USAGE {{"cost_usd": {dollars}}}' >&2"""

    cheap = agent("echo $((JUMAR_ITERATION < 3 ? 10 + JUMAR_ITERATION : -JUMAR_ITERATION)) > src/value", 0.01)
    strong = agent("echo $((100 + JUMAR_ITERATION)) > src/value", 0.1)
    search(repo, "true", agent=[cheap, strong], iterations=8)
    driver = drive()
    rows = attempts(driver, driver.run("up"))
    assert [row.agent == strong for row in rows] == [False] * 5 + [True] * 3
    earned = {each.agent: astuple(each)[2:] for each in efficiency(driver.store).agents}
    assert earned == {cheap: (5, 2, 2, pytest.approx(0.05)), strong: (3, 3, 96, pytest.approx(0.3))}


def test_tune_may_lead_a_list_and_the_last_agent_gets_a_turn_before_the_search_gives_up():
    prices, turns = {"tune": 0, "cheap": 0.001, "strong": None}, []
    for left in range(10, 0, -1):
        turns.append(Turn(choose(prices, turns, left)))
    assert (turns[0].agent, turns[-1].agent) == ("tune", "strong")
    assert {turn.agent for turn in turns} == set(prices)
    assert choose(prices, [Turn("tune", 1)] * 5) == "tune"


def test_a_list_gets_the_strong_agents_gain_for_half_its_cost_in_simulation():
    assert agent_lists.compared(agent_lists.World(), range(2_000_000, 2_000_060))[0] <= 0.5
