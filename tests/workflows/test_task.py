import os

import pytest

from jumar.core.run.kind import Kind
from jumar.core.store.facts import PROBLEM
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.store.tickets import Merge, Merges
from tests.toy import config, task, transcript

AWKWARD = "`touch x` $HOME {{input}} 'é\" \x1b[8m\r\n" * 1200


def agent(command, **keys):
    return {"kind": "task", "agent": f"sh -c '{command}'", "prompt": "Do it: {{input}}"} | keys


def run_of(repo, drive, table, input="", files=()):
    repo.commit({"jumar.toml": config(job=table), **dict(files)})
    driver = drive()
    return driver, driver.run("job", input)


def test_a_command_gets_its_input_byte_for_byte_and_no_template(repo, drive):
    driver, run = run_of(repo, drive, task("cat; echo '{{input}}'"), AWKWARD)
    assert (driver.output(run), run.proposal) == (AWKWARD + "{{input}}\n", None)


def test_a_prompt_is_filled_once(repo, drive):
    driver, run = run_of(repo, drive, agent("cat"), AWKWARD)
    assert driver.output(run) == f"Do it: {AWKWARD}"


def test_a_large_output_is_kept_whole(repo, drive):
    driver, run = run_of(repo, drive, task("seq 1000000"))
    assert driver.output(run).split() == [str(n) for n in range(1, 1000001)]


def test_outputs_are_kept_state_is_remembered_and_other_edits_are_proposed(repo, drive):
    script = "mkdir -p memory reports; echo x >> memory/log; cp memory/log reports/r; echo new > code; cat memory/log"
    driver, first = run_of(repo, drive, task(script, outputs=["reports/**"], state=["memory/**"]))
    second = driver.run("job")
    assert [driver.output(run) for run in (first, second)] == ["x\n", "x\nx\n"]
    assert (driver.store.runs.folder(second.id) / "outputs/reports/r").read_text() == "x\nx\n"
    driver.approve(second.proposal)
    assert repo.git("show", "--name-only", "--format=") == "code"


def test_a_failed_run_does_not_change_the_state(repo, drive):
    table = task('read word; echo $word >> memory; cat memory; test "$word" != bad', state=["memory"])
    driver, _ = run_of(repo, drive, table, "one")
    assert driver.run("job", "bad").status == "failed"
    assert driver.output(driver.run("job", "two")) == "one\ntwo\n"


def test_state_never_stands_in_for_a_protected_file(repo, drive):
    table = task("cat program.md; echo '# Anything goes' > program.md", state=["*.md"])
    driver, _ = run_of(repo, drive, table, files={"program.md": "# Objective\nBe good.\n"})
    assert driver.output(driver.run("job")) == "# Objective\nBe good.\n"


def test_an_edit_of_the_config_is_refused(repo, drive):
    driver, run = run_of(repo, drive, task("echo '#' >> jumar.toml"))
    assert driver.store.proposals[run.proposal].status == "refused"


def test_a_script_that_is_not_committed_is_pointed_out(repo, drive):
    repo.write({"job.sh": "echo one"})
    driver, run = run_of(repo, drive, task("sh job.sh"))
    assert "job.sh is in your checkout but not in the commit" in run.error
    repo.commit().write({"job.sh": "echo two"})
    assert "uncommitted edits of job.sh" in driver.run("job").flags[0]


def test_a_timeout_fails_the_run(repo, drive):
    _, run = run_of(repo, drive, task("sleep 100", timeout="0.3s"))
    assert (run.status, "timed out" in run.error) == ("failed", True)


@pytest.mark.parametrize(("verb", "status"), [("approve", "finished"), ("reject", "stopped")])
def test_a_start_that_needs_approval_waits_for_it(repo, drive, verb, status):
    driver, run = run_of(repo, drive, task("echo ran", approval=True))
    assert (run.status, run.started) == ("waiting", None)
    (start,) = driver.store.proposals.find(status="pending")
    driver.approve(start.id) if verb == "approve" else driver.gate.reject(start.id, "")
    driver.settle()
    assert (driver.store.runs[run.id].status, driver.output(run)) == (status, "ran\n" * (verb == "approve"))


def test_work_is_revised_until_the_check_and_the_reviewer_accept_it(repo, drive):
    reviewer = """test $(wc -l < work) = 3 && a=true || a=false; echo "{\\"approve\\": $a, \\"notes\\": \\"Why\\"}" """
    table = agent("echo x >> work", check="test $(wc -l < work) -gt 1", reviewer="sh review.sh")
    driver, run = run_of(repo, drive, table, files={"review.sh": reviewer})
    body = driver.store.proposals[run.proposal].body
    assert all(words in body for words in ("after 3 rounds", "1 file, +3", "passes", "approves: Why"))
    assert "The reviewer objects. Revise" in transcript(driver, run)


def test_rounds_are_bounded(repo, drive):
    driver, run = run_of(repo, drive, agent("echo x >> work", check="false", rounds=2))
    assert (run.status, driver.store.calls.count()) == ("failed", 2)


def test_directives_and_live_edits_reach_the_next_run(repo, drive):
    files = {
        "directives.json": '{"all": "ALL", "task": "ROLE", "job": "OWN", "other": "NOT"}',
        "program.md": "# Goal\nA\n",
    }
    driver, first = run_of(repo, drive, agent("cat $JUMAR_SYSTEM_FILE"), files=files)
    assert all(word in driver.output(first) for word in ("# Goal\nA", "ALL", "ROLE", "OWN"))
    assert "NOT" not in driver.output(first)
    repo.write({"directives.json": '{"all": "NEW"}', "program.md": "# Goal\nB\n"})
    second = driver.run("job")
    assert "# Goal\nB" in driver.output(second) and "NEW" in driver.output(second)
    assert [first.versions[key] == second.versions[key] for key in ("config", "program", "directives")] == [
        True,
        False,
        False,
    ]


def test_a_broken_config_is_reported_with_its_line_and_the_last_good_one_holds(repo, drive):
    driver, _ = run_of(repo, drive, task("echo good"))
    repo.write({"jumar.toml": '[workflows.job]\nkind = "task"\nrn = "echo bad"\n'})
    assert driver.output(driver.run("job")) == "good\n"
    assert "line 3" in driver.store.fact(PROBLEM.of("jumar.toml"))


@pytest.mark.parametrize("key", ["outputs", "state"])
def test_kept_files_past_the_limit_fail_the_run_but_lose_no_edit(repo, drive, key):
    command = "dd if=/dev/null of=big bs=1 seek=500000001 2>/dev/null; echo new > code"
    driver, run = run_of(repo, drive, task(command, **{key: ["big"]}))
    assert f"`{key}` are past the limit of 500 MB" in run.error
    assert not (driver.store.runs.folder(run.id) / key).exists()
    assert "+new" in driver.store.proposals.diff(run.proposal)


def test_a_coding_agent_that_times_out_is_stale_and_not_failed(repo, drive, tmp_path, monkeypatch):
    (folder := tmp_path / "bin").mkdir()
    (folder / "claude").write_text("#!/bin/sh\nexec sleep 60\n")
    (folder / "claude").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    table = {"kind": "task", "agent": "claude", "prompt": "Do it.", "timeout": "300ms"}
    _, run = run_of(repo, drive, table | {"readable": [str(folder)]})
    found = repo.json("signal")
    assert ([each["run_id"] for each in found["stale"]], found["failed"]) == ([run.id], [])


def test_a_workflow_writes_only_the_tables_that_its_kind_declares(repo, drive, monkeypatch):
    def approving(run):
        Merges(run.store.db).add(Merge(id="declared"))
        run.store.proposals.add(Proposal(id="p1", title="Mine", status=ProposalStatus.APPLIED))

    monkeypatch.setattr("jumar.core.workflows.task.workflow.KIND", Kind(approving, tables=(Merges,)))
    driver, run = run_of(repo, drive, task("true"))
    assert "proposals is not among the tables" in run.error
    assert (Merges(driver.store.db).count(), driver.store.proposals.count()) == (1, 0)


@pytest.mark.parametrize(("scope", "warned"), [(["**"], True), (["n.txt"], False)])
def test_check_says_that_a_file_which_the_check_names_is_read_only(repo, scope, warned):
    repo.commit({"n.txt": "1", "jumar.toml": config(job=task("true", check="grep -q 1 n.txt", scope=scope))})
    assert ("`check` names n.txt" in repo.jumar("check").stdout) == warned


@pytest.mark.parametrize(("pass_env", "length"), [([], 0), (["DB_PASSWORD"], 14)])
def test_a_command_gets_only_the_secrets_that_pass_env_names(repo, drive, monkeypatch, pass_env, length):
    monkeypatch.setenv("DB_PASSWORD", "dummydbpass123")
    driver, run = run_of(repo, drive, task("echo ${#DB_PASSWORD} $JUMAR_WORKFLOW", pass_env=pass_env))
    assert driver.output(run) == f"{length} job\n"
