"""Chains, gates and scores on runners that are thrown away: each clone here has a data folder of its own."""

import os
import re
import shutil
import subprocess
import textwrap
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from jumar.core.engine import chains
from jumar.core.errors import JumarError
from jumar.core.gate import inbox
from jumar.core.run.signal import tail
from jumar.core.store.runs import RunStatus
from jumar.core.store.store import Store
from jumar.core.supervisor import Supervisor
from tests.support import JUMAR, Driver, Repo
from tests.toy import config, search, task

DOCS = Path(__file__).parents[2] / "docs"
RELEASE = {
    "edit": task("echo new > notes; echo edited"),
    "ship": task("echo shipped $(cat)"),
    "release": {"kind": "chain", "steps": ["edit", "ship"], "pass_output": True},
}
GATED = RELEASE | {"edit": task("echo edited"), "ship": RELEASE["ship"] | {"approval": True}}
NESTED = GATED | {"inner": GATED["release"], "release": {"kind": "chain", "steps": ["inner"]}}


class Clone(Driver):
    """A clone with its engine, which nobody has trusted."""

    def __init__(self, repo):
        super().__init__(repo, trusted=False)
        self.repo = repo

    def export(self):
        with Supervisor(self.project) as jumar:
            jumar.archive.bundle(file := self.repo.root.with_suffix(".bundle"), "release")
        return file

    def take(self, *bundles):
        with Supervisor(self.project) as jumar:
            notes = [note for each in bundles for note in jumar.archive.import_file(each).notes]
        self.settle()
        return " ".join(notes)

    def chain(self):
        return self.store.runs.last(workflow="release")

    def started(self):
        """What has run in this very clone."""
        found = [each.data["workflow"] for each in self.store.events.find(type="run.started")]
        return [name for name in found if name in ("edit", "ship")]


@pytest.fixture
def clone(repo):
    made = []

    def make():
        repo.git("clone", "-q", ".", root := repo.root.with_name(f"clone-{len(made)}"))
        made.append(Clone(Repo(root)))
        return made[-1]

    yield make
    for each in made:
        each.close()


def held(repo, clone, workflows=RELEASE):
    repo.commit({"jumar.toml": config(**workflows), "notes": "old\n"})
    chain = (runner := clone()).run("release")
    assert chain.status == "waiting"
    return runner, runner.export(), chain.proposal


@contextmanager
def opened(bundle):
    """A bundle's store, to be changed as a faulty writer might."""
    shutil.unpack_archive(bundle, folder := bundle.with_suffix(".d"), "zip")
    with closing(Store(folder)) as store:
        yield store
    Path(shutil.make_archive(folder, "zip", folder)).replace(bundle)


@pytest.mark.parametrize("workflows", [RELEASE, GATED, NESTED], ids=["patch", "start", "nested"])
def test_a_held_chain_goes_on_once_where_it_is_approved(repo, clone, workflows):
    runner, first, gate = held(repo, clone, workflows)
    laptop = clone()
    assert f"`jumar approve {gate}` goes on with the chain release" in laptop.take(first, first)
    assert (laptop.chain().status, laptop.started()) == ("waiting", [])
    laptop.approve(gate)
    laptop.take(first)
    assert (laptop.output(laptop.chain()), laptop.started()) == ("shipped edited\n", ["ship"])

    second, third = laptop.export(), clone()
    runner.take(second, first)
    third.take(first, second, first)
    for each in (runner, third):
        assert (each.chain().status, each.output(each.chain())) == ("finished", "shipped edited\n")
        assert each.store.runs.count(workflow="ship", status="finished") == 1 and "ship" not in each.started()
        with pytest.raises(JumarError, match="is applied"):
            each.approve(gate)


def test_a_change_that_arrives_by_git_stops_the_other_copies_of_its_chain(repo, clone):
    runner, bundle, gate = held(repo, clone)
    laptop = clone()
    laptop.take(bundle)
    laptop.approve(gate)
    for each in (repo, runner.repo):
        each.git("pull", "-q", laptop.repo.root, "main")
    with pytest.raises(JumarError, match="on the branch already"):
        runner.approve(gate)
    runner.settle()
    tomorrow = clone()
    assert "chain-resume" in tomorrow.take(bundle)
    assert [(each.chain().status, "ship" in each.started()) for each in (runner, tomorrow)] == [
        ("stopped", False)
    ] * 2

    runner.take(laptop.export())
    chains.rerun(tomorrow.engine.queue, "release", None)
    tomorrow.settle()
    assert (runner.chain().status, tomorrow.started()) == ("finished", ["ship"])


@pytest.mark.parametrize("workflows", [RELEASE, GATED], ids=["patch", "start"])
@pytest.mark.parametrize("status", [RunStatus.WAITING, RunStatus.QUEUED])
def test_a_bundles_word_starts_nothing(repo, clone, workflows, status):
    runner, bundle, gate = held(repo, clone, workflows)
    with opened(bundle) as store:
        store.proposals.change(gate, status="applied")
        for id in store.runs.ids(status="waiting"):
            store.runs.change(id, status=status)
    (other := clone()).trust()
    other.take(bundle)
    runner.take(bundle)
    assert (other.started(), runner.started(), runner.chain().status) == ([], ["edit"], "stopped")


def test_a_start_shows_what_would_run_here(repo, clone):
    _, bundle, gate = held(repo, clone, GATED)
    with opened(bundle) as store:
        store.runs.change(store.proposals[gate].run_id, options={"run": "echo other", "sandbox": False})
    (laptop := clone()).take(bundle)
    shown = laptop.store.proposals[gate]
    assert (shown.status, "echo other" in shown.body, "sandbox" in shown.body) == ("pending", True, False)


def test_resuming_a_chain_does_not_pass_its_gate(repo, clone):
    runner, _, gate = held(repo, clone)
    runner.engine.queue.stop(runner.chain())
    chains.rerun(runner.engine.queue, "release", None)
    runner.settle()
    assert (runner.chain().proposal, runner.started()) == (gate, ["edit"])


def test_a_chain_that_was_resumed_elsewhere_is_finished_here(repo, clone):
    repo.commit({"jumar.toml": config(**GATED | {"ship": task("cat mended")})})
    runner = clone()
    assert runner.run("release").status == "failed"
    (laptop := clone()).take(first := runner.export())
    laptop.repo.commit({"mended": "yes"})
    chains.rerun(laptop.engine.queue, "release", None)
    laptop.settle()
    runner.take(laptop.export(), first)
    assert (runner.chain().status, runner.output(runner.chain())) == ("finished", "yes")


def test_a_pushed_tick_is_reported_and_approves_nothing(repo, clone):
    runner, bundle, gate = held(repo, clone)
    name = runner.store.proposals[gate].file
    repo.commit({name: runner.repo.read(name).replace("- [ ]", "- [x]")})
    tomorrow = clone()
    assert f"ticked in a commit, which approves nothing: `jumar approve {gate}`" in tomorrow.take(bundle)
    tomorrow.repo.git("checkout", ".")  # brings the tick back
    inbox.sync(tomorrow.gate, os.environ)
    assert [(each.id, each.status) for each in tomorrow.store.proposals.find()] == [(gate, "pending")]

    tomorrow.repo.write({name: tomorrow.repo.read(name).replace("- [ ]", "- [x]")})
    tomorrow.settle()
    assert (tomorrow.repo.read("notes"), tomorrow.started()) == ("new\n", ["ship"])


def test_the_documented_job_keeps_attempts_and_scores_from_night_to_night(repo, tmp_path):
    job = re.search(r"```yaml\n(.*?)```", (DOCS / "automation.md").read_text(), re.S)[1]
    lines = (
        textwrap.dedent(re.search(r"run: \|\n((?: {10}.*\n)+)", job)[1]) + re.search("run: (git .*)", job)[1]
    )
    judge = """sleep 0.5; echo '{"scores": {"Care": 0.8}, "notes": "Fine."}'"""  # slower than an export
    program = "## Objective\nRaise it.\n\n## Evaluation Criteria\n- **Care (0.0–1.0):** Is it careful?\n"
    files = {"judge.sh": judge, "program.md": program}
    once = "[ $JUMAR_ITERATION = 1 ] && echo $(($(cat src/value) + 1)) > src/value; true"
    search(repo, once, files=files, noise="low", give_up_after=1)
    scoring = config(score={"kind": "evaluate", "of": "speed", "agent": "sh judge.sh"})
    repo.commit({"jumar.toml": repo.read("jumar.toml").replace("workflows.up", "workflows.speed") + scoring})
    (home := tmp_path / "user").mkdir()
    for night in range(3):
        repo.git("clone", "-q", ".", work := tmp_path / f"night-{night}")
        env = {
            "HOME": str(home),
            "PATH": f"{Path(JUMAR).parent}:{os.environ['PATH']}",
            "JUMAR_HOME": str(tmp_path / f"data-{night}"),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        }
        done = subprocess.run(["bash", "-ec", lines], cwd=work, env=env, capture_output=True, text=True)
        assert done.returncode == 0 and "The run failed" not in done.stdout, done.stderr
        assert repo.git("show", "jumar/speed:src/value") == str(11 + night)
        if night == 1:
            repo.git("merge", "-q", "jumar/speed")
    with Supervisor(repo.root) as jumar:
        jumar.archive.import_file(home / "speed.bundle")
        assert [each.value for each in jumar.scoring.scores("speed")] == [0.8] * 3
        assert [each.status for each in jumar.approvals(all=True)] == ["superseded", "superseded", "pending"]


def test_the_signal_quotes_the_same_transcript_in_another_clone(repo, clone):
    repo.commit({"jumar.toml": config(release=task("echo the start; false"))})
    run = (runner := clone()).run("release")
    for iteration, text, age in ((1, "the end", 0), (2, "the middle", 60)):
        (path := runner.store.runs.transcript(run.id, iteration)).write_text(text)
        os.utime(path, (run.finished + 100 - age,) * 2)
    (other := clone()).take(runner.export())
    assert tail(runner.store, run.id) == tail(other.store, run.id) == "the end"
    assert other.store.runs.transcript(run.id, 2).stat().st_mtime == pytest.approx(run.finished + 40, abs=2)
