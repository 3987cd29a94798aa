"""Ready metrics count what their tools find, and give no number when a tool is missing or crashes."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from jumar.core.search.reading.metric import NoMetric
from jumar.core.supervisor import Supervisor, setup
from jumar.core.supervisor.check import check
from jumar.core.supervisor.setup.metrics import ready_metrics
from jumar.core.supervisor.setup.survey import Survey
from jumar.core.workspace.project import Project
from tests.formats.samples import read_metric

PYTHON = {
    ".gitignore": ".venv\n_version.py\n",
    "ruff.toml": 'fix = true\nlint.select = ["F"]\n',
    "shop/__init__.py": "import os\nimport re\n\nfrom ._version import VERSION as VERSION\n",
    "shop/prices.py": 'TAX: int = "high"\n',
    "tests/test_shop.py": "import shop\n\n\ndef test_it():\n    assert shop.VERSION\n",
    "docs/conf.py": "import sys\n",
}
JAVASCRIPT = {
    "package.json": json.dumps({"scripts": {"test": "jest", "build": "vite build"}}),
    **dict.fromkeys(("eslint.config.js", "tsconfig.json", "src/a.ts", "src/a.test.ts", "index.js"), ""),
}


def metrics(repo, command=""):
    return {each.name: each for each in ready_metrics(Survey(Project(repo.root)), command)}


def measure(repo, name, tmp_path):
    """The metric in the checkout, or None."""
    verify = metrics(repo, "make all")[name].table["verify"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run(["/bin/sh", "-c", verify], cwd=repo.root, env=env, capture_output=True, text=True)
    try:
        return None if done.returncode else read_metric(done.stdout)
    except NoMetric:
        return None


@pytest.fixture
def shop(repo):
    """A Python project whose .venv has the tools of this one."""
    repo.commit(PYTHON)
    repo.write({"shop/_version.py": "VERSION = 1\n"})
    (repo.root / ".venv").symlink_to(Path(sys.executable).parents[1])
    return repo


def test_scopes_hold_the_sources_or_the_tests_and_no_settings(repo):
    repo.commit(PYTHON | JAVASCRIPT | {"my app/main.py": ""})
    scopes = {name: each.table["scope"] for name, each in metrics(repo).items()}
    assert scopes["ruff"] == scopes["mypy"] == ["my app/**/*.py", "shop/**/*.py"]
    assert scopes["eslint"] == scopes["bundle"] == ["/index.js", "src/**/*.ts"]
    assert (scopes["coverage"], scopes["jest"], scopes["tsc"]) == (
        ["tests/**"],
        ["*.test.ts"],
        ["src/**/*.ts"],
    )
    assert "'my app' shop" in metrics(repo)["ruff"].table["verify"]


def test_ruff_is_driven_to_its_target_with_the_generated_module_at_hand(shop, drive):
    with Supervisor(shop.root) as jumar:
        setup.add_metric(jumar, "ruff", "sed -i 1d shop/__init__.py")
    run = drive().run("ruff")
    assert (run.summary["baseline"], run.summary["best"], run.stopped) == (2, 0, "target")


@pytest.mark.parametrize(("name", "count"), [("ruff", 2), ("mypy", 1)])
def test_a_syntax_error_never_hides_the_findings(shop, tmp_path, name, count):
    assert measure(shop, name, tmp_path) == count
    shop.write({"shop/__init__.py": "def (:\n"})
    assert measure(shop, name, tmp_path) is None


def test_wall_time_is_that_of_any_command(repo):
    repo.commit({"work.sh": "sleep 0.01\n", "lib/part.sh": "true\n"})
    added = repo.json("init", "--command", "sh -e work.sh && sh lib/part.sh # it's all", "--agent", "tune")
    assert added["workflows"] == ["time"]
    with Supervisor(repo.root) as jumar:
        (checked,) = check(jumar)
    assert not checked.problems
    assert float(re.search(r"Verify gives ([\d.]+)", " ".join(checked.notes))[1]) >= 10


@pytest.mark.parametrize("script", ["exit 127", "exit 1", "exit 2", "kill -9 $$"])
def test_a_tool_that_is_missing_or_crashes_gives_no_number(repo, tmp_path, monkeypatch, script):
    repo.commit(PYTHON | JAVASCRIPT)
    tools = tmp_path / "bin"
    tools.mkdir()
    for name in ("python3", "ruff", "jest", "eslint", "tsc", "npm", "make"):
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    names = ["coverage", "ruff", "mypy", "jest", "eslint", "tsc", "bundle", "time"]
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    assert {name: measure(repo, name, tmp_path) for name in names} == dict.fromkeys(names)


def test_a_python_that_is_in_git_is_not_run(repo):
    repo.write({"app.py": "", ".venv/bin/python": "#!/bin/sh\necho mypy\n"}).git("add", "app.py")
    (repo.root / ".venv/bin/python").chmod(0o755)
    assert not metrics(repo)["mypy"].needs
    repo.commit()
    assert metrics(repo)["mypy"].needs


def test_benchmarks_and_a_training_script_are_offered_with_their_evaluators_out_of_scope(repo):
    files = {
        **dict.fromkeys(("Cargo.toml", "src/lib.rs", "go.mod", "pkg/a.go", "shop/a.py", "prepare.py"), ""),
        "benches/speed.rs": "criterion_main!(benches);",
        "pkg/a_test.go": "func BenchmarkA(b *testing.B) {}",
        "benchmarks/test_a.py": "def test_a(size,\n    benchmark): ...",
        "train.py": "print('val_bpb:', 1)",
    }
    repo.commit(files)
    tables = {name: each.table for name, each in metrics(repo).items()}
    assert (tables["cargo-bench"]["scope"], tables["go-bench"]["scope"]) == (["src/**/*.rs"], ["pkg/**/*.go"])
    assert tables["pytest-benchmark"]["verify"].endswith(" benchmarks/test_a.py")
    assert (tables["val_bpb"]["scope"], tables["val_bpb"]["protect"]) == (["train.py"], ["prepare.py"])
    with Supervisor(repo.root) as jumar:
        for name in ("cargo-bench", "go-bench", "pytest-benchmark", "val_bpb"):
            assert setup.add_metric(jumar, name, "tune").workflows == [name]
