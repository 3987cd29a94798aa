"""What is measured is the commit, and nothing else."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from jumar.core.errors import InputError, Stopped
from jumar.core.workspace import devices
from jumar.core.workspace.executors import Job, LocalExecutor
from jumar.core.workspace.processes import Stop
from tests.workspace.support import eventually, quiet, write

FILES = {
    "n": "1\n",
    "src/m.py": "X = 16\n",
    ".gitignore": "*.log\ncoverage\ntarget\ndist\ndeps\n.venv\nnode_modules\n",
}


def test_nothing_outside_the_commit_is_seen(each):
    litter = (
        "mkdir -p coverage self src/.git; touch a.log coverage/c self/x src/.git/x; echo '*' >self/.gitignore"
    )
    commit = each.start(FILES).attempt(f"echo 2 >n; {litter}")
    write(each.top, {"n": "the operator's edit", "untracked": ""})
    for _ in range(2):
        outcome = each.measure(f"find . -mindepth 1 | sort; cat n; echo 3 >n; {litter}", commit)
        assert outcome.stdout.split() == ["./.git", "./.gitignore", "./n", "./src", "./src/m.py", "2"]


def test_bytecode_is_never_stale(each):
    each.start(FILES).env["PYTHONPYCACHEPREFIX"] = str(each.folder / "shared")
    commit = each.attempt("echo 'X = 32' >src/m.py")
    verify = f"cd src; touch -d 2020-01-01 m.py; {sys.executable} -S -c 'import m; print(m.X)'"
    shown = [
        each.measure(verify, c, setup=verify, writable=(str(each.folder / "shared"),))
        for c in (each.head, commit)
    ]
    assert [outcome.stdout for outcome in shown] == ["16\n", "32\n"]


def test_an_agent_cannot_poison_the_cache_or_the_setup(lab):
    config = {"setup": "mkdir deps; echo good >deps/d", "cache": ("target",)}
    commit = lab.start(FILES).attempt(
        "mkdir target; echo bad | tee target/t deps/d n; : >.gitignore", **config
    )
    assert lab.changed(commit) == [".gitignore", "n"]
    for _ in range(2):
        assert lab.measure("cat deps/* target/t; echo left >deps/x", commit, **config).stdout == "good\n"


def test_each_commit_is_built_once_and_the_cache_stays(lab):
    log = lab.start(FILES).folder / "log"
    build = f"mkdir -p out/obj dist; cat n | tee -a {log}/builds out/obj/all dist/n; echo made >src/m.py"
    config = {"build": build, "cache": ("out/obj",), "writable": (str(log),)}
    commits = {n: lab.attempt(f"echo {n} >n", **config) for n in "234"} | {"1": lab.head}
    for n in "1212131441":
        outcome = lab.measure(
            "cat dist/n src/m.py out/left; touch out/left; echo x >src/m.py", commits[n], **config
        )
        assert outcome.stdout == f"{n}\nmade\n" and "out/left" in outcome.stderr
    assert (log / "builds").read_text().split() == list("1234")
    assert lab.measure("cat out/obj/all", commits["4"], **config).stdout.split() == list("234")


def test_a_failed_build_is_the_outcome(lab):
    lab.start(FILES)
    for _ in range(2):
        outcome = lab.measure("echo 1", build="echo syntax error >&2; exit 2")
        assert (outcome.code, outcome.stdout) == (2, "") and "syntax error\n`build` failed" in outcome.tail()


def test_an_editable_install_and_an_absolute_path_reach_the_candidate(each):
    each.start(FILES, name="project")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", each.top / ".venv"], check=True)
    write(next(each.top.glob(".venv/lib/*/site-packages")), {"project.pth": f"{each.top}/src\n"})
    commit = each.attempt("echo 'X = 32' >src/m.py; echo 2 >n")
    verify = f".venv/bin/python -c 'import m; print(m.X)'; cat {each.top}/n; echo $UV_NO_SYNC"
    assert each.measure(verify, commit).stdout == "32\n2\n1\n"


def test_an_editable_install_in_a_venv_elsewhere_reaches_the_candidate(each):
    each.start(FILES, name="project")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", each.folder / "user/env"], check=True)
    write(next(each.folder.glob("user/env/lib/*/site-packages")), {"project.pth": f"{each.top}/src\n"})
    commit = each.attempt("echo 'X = 32' >src/m.py")
    assert each.measure(". ~/env/bin/activate; python -c 'import m; print(m.X)'", commit).stdout == "32\n"


def test_a_path_inside_a_script_never_yields_the_checkouts_number(contained):
    contained.start({**FILES, "verify.sh": f"cat {contained.folder}/project/n"}, name="project")
    outcome = contained.measure("sh verify.sh", contained.attempt("echo 2 >n"))
    assert (
        outcome.stdout == "2\n" if contained.sandbox == "bubblewrap" else not (outcome.ok or outcome.stdout)
    )


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_node_modules_takes_caches_and_workspaces_resolve_to_the_candidate(contained):
    lab = contained.start({**FILES, "packages/own/index.js": "module.exports = 1"})
    write(
        lab.top / "node_modules",
        {"a/index.js": "module.exports = require('@s/b')", "@s/b/index.js": "module.exports = 10"},
    )
    (lab.top / "node_modules/@s/own").symlink_to("../../packages/own")
    commit = lab.attempt("echo 'module.exports = 2' >packages/own/index.js")
    verify = "mkdir node_modules/.vite && ! touch node_modules/a/x && "
    verify += """node -p "require('a') + require('@s/own')" """
    assert [lab.measure(verify, commit).stdout for _ in range(2)] == ["12\n"] * 2
    assert lab.changed(commit) == ["packages/own/index.js"] and not (lab.top / "node_modules/.vite").exists()


def test_setup_that_installs_gets_no_link_in_its_way(lab):
    write(lab.start(FILES).top, {".venv/old": "", "node_modules/old": ""})
    assert lab.measure("ls .venv node_modules", setup="mkdir .venv # as uv would").stdout.split()[1:] == [
        "node_modules:",
        "old",
    ]


def hold(executor, lab, started, release, **options):
    """Run a job that stays open until `release` is set."""

    def wait(text, _):
        started.append(text.strip())
        release.wait()

    job = Job(None, lab.command("echo ${CUDA_VISIBLE_DEVICES:-x}"), lab.config())
    executor.run([job], wait, Stop(), **options)


@pytest.mark.parametrize(
    ("held", "asked", "seen"),
    [
        ({}, {"exclusive": True}, ["x", "x"]),
        ({"resources": {"GPU": 1}}, {"resources": {"GPU": 1}}, ["4", "7"]),
        ({"resources": {"GPU": 1}, "exclusive": True}, {"exclusive": True}, ["4", "7"]),
    ],
)
def test_the_machine_and_its_devices_are_shared_only_as_asked(lab, held, asked, seen):
    executor, started, release = LocalExecutor(lab.start(FILES).pool, ["4", "7"]), [], threading.Event()
    job, stop = Job(None, lab.command("true"), lab.config()), Stop()
    with ThreadPoolExecutor(2) as threads:
        for _ in range(2):
            threads.submit(hold, executor, lab, started, release, **held)
        try:
            eventually(lambda: sorted(started) == seen)
            threading.Timer(0.3, stop.set).start()
            with pytest.raises(Stopped):
                executor.run([job], quiet, stop, **asked)
        finally:
            release.set()
    assert executor.run([job], quiet, Stop(), **asked)[0].ok
    with pytest.raises(InputError, match="has 2"):
        executor.run([job], quiet, Stop(), resources={"GPU": 3})


@pytest.mark.parametrize("exclusive", [False, True])
def test_slurm_jobs_on_one_node_take_turns_only_for_the_same_gpu(lab, monkeypatch, exclusive):
    """Each job sees its one device as number 0, and nvidia-smi lists no other."""
    write(lab.start(FILES).folder, {"bin/nvidia-smi": "#!/bin/sh\necho $DEVICE"})
    (lab.folder / "bin/nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", f"{lab.folder}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0")
    monkeypatch.setattr(devices, "_uuids", devices._uuids.__wrapped__)
    started, release, options = [], threading.Event(), {"exclusive": exclusive, "resources": {"GPU": 1}}

    def worker(job, device):
        monkeypatch.setenv("SLURM_JOB_ID", job)
        monkeypatch.setenv("DEVICE", device)
        return LocalExecutor(lab.pool)

    with ThreadPoolExecutor(2) as threads:
        try:
            threads.submit(hold, worker("1", "GPU-aaaa"), lab, started, release, **options)
            eventually(lambda: started == ["0"])
            threads.submit(hold, worker("2", "GPU-bbbb"), lab, started, release, **options)
            eventually(lambda: started == ["0", "0"])
            threading.Timer(0.3, (stop := Stop()).set).start()
            with pytest.raises(Stopped):
                worker("3", "GPU-aaaa").run(
                    [Job(None, lab.command("true"), lab.config())], quiet, stop, **options
                )
        finally:
            release.set()
