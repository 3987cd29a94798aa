import uuid

import psutil
import pytest

from jumar.core.config.address import check_address
from jumar.core.errors import InputError, JumarError, Stopped
from jumar.core.workspace.executors import Job
from jumar.core.workspace.executors.cluster import ClusterExecutor, portable
from jumar.core.workspace.processes import Stop
from tests.workspace.support import eventually, git, quiet, running, write

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(lab, monkeypatch):
    """A real scheduler and two workers on loopback, with a home of their own."""
    monkeypatch.setenv("JUMAR_HOME", str(lab.folder / "workers"))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    options = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, resources={"GPU": 1}, **options) as cluster:
        yield cluster


@pytest.fixture
def executor(lab, cluster):
    executor = ClusterExecutor(lab.start({"n": "1\n"}).project, cluster.scheduler_address)
    yield executor
    executor.close()


def job(lab, script, commit=None, **fields):
    return Job(commit or lab.head, lab.command(script, **fields), lab.config(hidden=("secret",)))


def test_commits_travel_and_jobs_run_contained_in_order(lab, executor):
    lab.env |= {"JUMAR_SEED": "7", "LD_LIBRARY_PATH": "/engine/only"}
    script = "cat n; echo $JUMAR_SEED $JUMAR_SANDBOX $CUDA_VISIBLE_DEVICES; env | grep engine/only"
    script += f"; touch {lab.folder}/x"
    commit = lab.head
    for n in "23":
        before, commit, seen = commit, lab.attempt(f"echo {n} >n", commit), []
        jobs = [
            job(lab, script, commit),
            job(lab, "cat n", before),
            Job(None, lab.command("cat", stdin="x"), lab.config()),
        ]
        outcomes = executor.run(
            jobs, lambda text, err, seen=seen: err or seen.append(text), Stop(), resources={"GPU": 1}
        )
        assert [outcome.stdout for outcome in outcomes] == [f"{n}\n7 1 0\n", f"{int(n) - 1}\n", "x"]
        assert "".join(seen) == "".join(outcome.stdout for outcome in outcomes)
    copy = next((lab.folder / "workers/cluster").glob("*/"))
    assert git(copy, "show", f"{commit}:n") == "3" and "bundles" not in git(lab.top, "for-each-ref")
    assert not (lab.folder / "x").exists()
    twice = [
        executor.run([job(lab, "cat /proc/sys/kernel/random/uuid")], quiet, Stop())[0].stdout for _ in "12"
    ]
    assert twice[0] != twice[1]
    with pytest.raises(InputError, match="no worker with GPU = 2"):
        executor.run([job(lab, "true")], quiet, Stop(), resources={"GPU": 2})


def test_a_stop_ends_the_remote_process(lab, executor):
    word, stop = f"600.{uuid.uuid4().int % 10**9}", Stop()
    with pytest.raises(Stopped):
        executor.run([job(lab, f"echo started; sleep {word}")], lambda *_: stop.set(), stop)
    eventually(lambda: not running(word))


def test_a_lost_workers_job_runs_again_and_counts_once(lab, cluster, executor):
    log = lab.folder / "log"
    script = f"echo x >>{log}/starts; test $(wc -l <{log}/starts) = 2 || {{ echo stuck; sleep 600; }}; cat n"

    def lose_the_worker(text, _):
        if text == "stuck\n":
            busy = next(worker for worker in cluster.workers.values() if worker.state.executing)
            cluster.sync(busy.close, executor_wait=False)

    jobs = [Job(lab.head, lab.command(script), lab.config(writable=(str(log),)))]
    assert [outcome.stdout for outcome in executor.run(jobs, lose_the_worker, Stop())] == ["1\n"]


def test_local_needs_no_scheduler_and_sees_links(lab):
    write(lab.start({"n": "1\n"}).top, {".venv/x": "linked ", "secret/x": "hidden"})
    executor = ClusterExecutor(lab.project, "local")
    try:
        listening = [each for each in psutil.Process().net_connections() if each.status == "LISTEN"]
        assert {each.laddr.ip for each in listening} <= {"127.0.0.1"}
        jobs = [job(lab, "cat .venv/x secret/x", sees_hidden=sees) for sees in (True, False)]
        assert [each.stdout for each in executor.run(jobs, quiet, Stop(), exclusive=True)] == [
            "linked hidden",
            "linked ",
        ]
    finally:
        executor.close()


def test_missing_certificates_are_named_before_any_connection(lab):
    with pytest.raises(InputError, match=r"needs ca.pem, cert.pem, key.pem in .*/home/tls"):
        ClusterExecutor(lab.start({"n": "1\n"}).project, "tls://cluster.invalid:8786")


@pytest.mark.parametrize(
    "address",
    ["tcp://10.0.0.5:8786", "head:8786", "tcp://127.0.0.1.example:1", "ws://localhost:1", "tls://head", ""],
)
def test_an_open_or_malformed_address_is_refused(address):
    with pytest.raises(JumarError):
        check_address(address)


@pytest.mark.parametrize(
    "address", ["local", "tls://head:8786", "127.0.0.1:8786", "tcp://[::1]:1", "tcp://localhost:1"]
)
def test_a_safe_address_passes(address):
    check_address(address)


def test_only_portable_variables_travel():
    kept = {"JUMAR_SEED": "1", "HF_TOKEN": "asked for", "RUSTFLAGS": "-O"}
    local = {"PATH": "x", "HOME": "x", "JUMAR_HOME": "x", "CUDA_VISIBLE_DEVICES": "0", "TOOL": "/usr/bin"}
    assert portable(kept | local) == kept
