"""A trial of a task does what the task's own run does, and leaves nothing behind."""

import json
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from jumar.core.gate.patches import live_commit
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result
from jumar.core.run.task.setup import task_of
from jumar.core.run.task.trial import try_task
from jumar.core.workspace.worktrees.steps import Steps
from tests.toy import config, task

AGENT = """\
cat; echo; cat "$JUMAR_SYSTEM_FILE"; echo; echo "$JUMAR_WORKFLOW $JUMAR_ROLE $JUMAR_EVENT_PATH"
echo x >> memory; cat memory | tee report; cat data; echo edited >> code
echo 'JUMAR_USAGE {"cost_usd": 0.25}' >&2
"""
JOB = {
    "kind": "task",
    "agent": "sh agent.sh",
    "prompt_file": "prompt.md",
    "state": ["memory"],
    "outputs": ["report"],
    "check": "test -s report",
}
FILES = {
    "agent.sh": AGENT,
    "data": "on disk\n",
    "prompt.md": "Sort {{input}} now.",
    "base.md": "# Style\nBe plain.\n",
    "program.md": "---\nextends: base.md\n---\n# Objective\nBe right.\n",
    "directives.json": json.dumps({"job": "For the job.", "trier": "Not for the job."}),
}


@pytest.fixture
def tried(repo, drive, monkeypatch):
    """Commit the task `job`, and return the engine and a function that calls `step` within another run."""

    def make(job, files=FILES, **others):
        trier = {"kind": "enhance", "agent": "sh agent.sh", "files": ["data"]}
        repo.commit({"jumar.toml": config(job=job, trier=trier, **others), **files})
        driver = drive()

        def within(step):
            found = []
            kind = Kind(lambda run: found.append(step(run)) or Result())
            monkeypatch.setattr("jumar.core.workflows.enhance.workflow.KIND", kind)
            run = driver.run("trier")
            return found[0] if found else run.error

        return driver, within

    return make


def test_a_trial_gives_what_the_next_real_run_gives_and_changes_nothing(repo, tried):
    driver, within = tried(JOB, after=task("true", on=[{"after": "job"}]))
    driver.run("job", "first")
    (repo.root / "prompt.md").write_text("Sort {{input}} today.")  # a run reads it from the checkout
    before = driver.store.proposals.count(), driver.store.runs.count(), repo.git("for-each-ref")
    trial = within(lambda run: try_task(run, task_of(run, "job"), "pears"))
    after = driver.store.proposals.count(), driver.store.runs.count() - 1, repo.git("for-each-ref")
    real = driver.run("job", "pears")
    assert (trial.output, trial.error, after) == (driver.output(real), "", before)
    assert all(text in trial.output for text in ("Sort pears today.", "Be plain.", "For the job.", "x\nx\n"))
    assert (trial.outputs, trial.cost_usd, "+edited" in trial.diff) == ({"report": "x\nx\n"}, 0.25, True)
    assert [call.workflow for call in driver.store.calls.find()] == ["job", "trier", "job"]


def test_a_trial_takes_edited_instructions_and_its_files_from_the_commit(tried):
    _, within = tried(JOB)
    edits = {"base.md": "# Style\nBe curt.\n", "prompt.md": "Rank {{input}}.", "data": "newer\n"}

    def step(run):
        tip = run.git.write(live_commit(run.project, []), edits, "Edit")
        return try_task(run, replace(task_of(run, "job", tip, edits), state=""), "figs", {"path": "a.md"})

    output = within(step).output
    assert all(text in output for text in ("Rank figs.", "Be curt.", "Be right.", "newer", "job task a.md"))


@pytest.mark.parametrize(
    ("job", "error", "crashed"),
    [
        (task("echo oops; exit 3"), "exited with 3", True),
        (task("true", check="false"), "`false` fails", False),
        (task("echo x > data", scope=["code"]), "data is out of scope", False),
    ],
)
def test_a_failure_of_the_task_is_the_trials_error(tried, job, error, crashed):
    trial = tried(job)[1](lambda run: try_task(run, task_of(run, "job"), ""))
    assert (error in trial.error, trial.crashed) == (True, crashed)


def test_an_empty_account_is_no_failure_of_the_task(tried):
    _, within = tried(JOB, FILES | {"agent.sh": "echo 'Credit balance is too low'; exit 1"})
    assert "until its account has credit" in within(lambda run: try_task(run, task_of(run, "job"), ""))


@pytest.mark.parametrize(("replay", "seen"), [(False, "none"), (True, "dummy")])
def test_a_trial_cannot_act_outside_its_worktree(repo, tried, tmp_path, monkeypatch, replay, seen):
    monkeypatch.setenv("CHAT_TOKEN", "dummy")
    (outbox := tmp_path / "outbox").mkdir()
    script = f"echo sent | tee {outbox}/mail db/row > /dev/null; cat db/old; echo ${{CHAT_TOKEN:-none}} $JUMAR_SANDBOX"
    job = task(script, writable=[str(outbox), "db"], pass_env=["CHAT_TOKEN"], replay=replay)
    _, within = tried(job, {".gitignore": "db\n"})
    (repo.root / "db").mkdir(exist_ok=True)
    (repo.root / "db/old").write_text("read\n")
    old, token, *contained = within(lambda run: try_task(run, task_of(run, "job"), "")).output.split()
    assert (old, token) == ("read", seen)
    assert not (contained and ((outbox / "mail").exists() or (repo.root / "db/row").exists()))


def test_a_trial_s_time_leaves_out_the_set_up(tried, monkeypatch):
    clock, prepare = SimpleNamespace(now=0), Steps.prepare

    def slow(steps, **options):
        clock.now += 100
        prepare(steps, **options)

    monkeypatch.setattr("jumar.core.run.task.trial.time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(Steps, "prepare", slow)
    _, within = tried(task("true", sandbox=False))
    assert within(lambda run: try_task(run, task_of(run, "job"), "")).seconds == 0 < clock.now
