"""Runs the demo and the core tests on the machines that people have. `python -m tests.machines.run [NAME...]`

Each machine is a folder under .machines/, made with micromamba from conda-forge.
"""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEMO = "tests/tui/cli/test_commands.py::test_the_demo_finds_a_real_gain_that_can_be_approved"
LOOP = "tests/workflows/optimize/test_loop.py"
LONG = f"{LOOP}::test_it_makes_exactly_the_attempts_asked_for[300]"
CORE = (
    *("tests/store", "tests/supervisor/test_engine_deaths.py", "tests/workspace/test_processes.py"),
    f"{LOOP}::test_gains_are_kept_and_land_one_commit_each_once_approved",
)
GIT = (
    "tests/workspace/test_worktrees.py",
    "tests/gate/test_gate.py",
    "tests/supervisor/test_archive.py",
)
LIBRARIES = (  # with the core tests, these use every dependency
    *("tests/formats/test_config.py", "tests/formats/test_proposal_file.py", "tests/agents/test_model.py"),
    *("tests/agents/test_coding.py", "tests/engine/test_triggers.py", "tests/workspace/test_cluster.py"),
    "tests/tui/app/test_pages.py",
)
CONTAINMENT = (
    LOOP,
    *(f"tests/workspace/test_{name}.py" for name in ("containment", "home", "operator", "runtime")),
)
LINUX_ONLY = "the_trial_passes_where_bubblewrap_starts or the_advice_fits_the_cause"
TOOLS = ("pytest", "pytest-asyncio", "pytest-timeout", "hypothesis")
REFTABLE = {"GIT_DEFAULT_REF_FORMAT": "reftable"}


@dataclass(frozen=True)
class Machine:
    conda: tuple[str, ...]
    """Its packages. Without a Python among them it has the system's."""
    tests: tuple[str, ...] = ()
    env: dict[str, str] = field(default_factory=dict)
    resolution: str = "highest"
    like_macos: bool = False


MACHINES = {
    "python-3.12": Machine(("python=3.12",)),
    "python-3.14": Machine(("python=3.14",), LIBRARIES),
    "reftable": Machine(("python=3.13", "git"), GIT, REFTABLE),
    "sha256": Machine(("python=3.13", "git"), GIT, REFTABLE | {"GIT_DEFAULT_HASH": "sha256"}),
    "lowest": Machine(("git=2.34",), (*GIT, *LIBRARIES), resolution="lowest-direct"),
    "portable": Machine(("python=3.13", "nodejs>=22.12"), CONTAINMENT, like_macos=True),
}


def build(name, machine):
    """Makes the machine, or brings it up to date. Returns the environment in which to use it."""
    conda, venv = ROOT / ".machines" / name / "conda", ROOT / ".machines" / name / "venv"
    env = os.environ | machine.env | {"PATH": f"{venv}/bin:{conda}/bin:{os.environ['PATH']}"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start jumar hundreds of times

    def call(*argv):
        subprocess.run(argv, cwd=ROOT, env=env, check=True, stdout=subprocess.DEVNULL)

    if not (conda / "bin").exists():
        call(
            "micromamba",
            "create",
            "-qyp",
            conda,
            "--override-channels",
            "-c",
            "conda-forge",
            "uv",
            *machine.conda,
        )
    python = conda / "bin/python3" if (conda / "bin/python3").exists() else "/usr/bin/python3"
    call("uv", "venv", "-q", "--clear", "--python", python, venv)
    install = ("uv", "pip", "install", "-q", "--system-certs", "--python", venv / "bin/python")
    call(*install, "--resolution", machine.resolution, "-e", ".[cluster]")
    call(*install, *TOOLS)
    if machine.like_macos:
        call("npm", "install", "--global", "--prefix", conda, "@anthropic-ai/sandbox-runtime")
        (site,) = venv.glob("lib/*/site-packages")
        shutil.copy(Path(__file__).with_name("not_linux.py"), site)
        (site / "not_linux.pth").write_text("import not_linux\n")
    return env


def main(names):
    if unknown := set(names) - set(MACHINES):
        sys.exit(f"There is no machine {unknown.pop()}: pick from {', '.join(MACHINES)}.")
    failed = []
    for name in names or MACHINES:
        print(f"\n## {name}\n", flush=True)
        env = build(name, machine := MACHINES[name])
        subprocess.run("python --version; git --version", shell=True, env=env, check=True)
        pytest = ["python", "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", "--deselect", LONG]
        pytest += ["-k", f"not ({LINUX_ONLY})"] if machine.like_macos else []
        if subprocess.run([*pytest, DEMO, *CORE, *machine.tests], cwd=ROOT, env=env).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
