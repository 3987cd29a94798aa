import pytest

from jumar.core.config.parser import Config
from jumar.core.gate.policy import Policy, named_paths
from jumar.core.store.proposals import EditRules
from jumar.core.workflows import SPECS
from jumar.core.workspace.project import Project
from tests.toy import attempts, search

FILES = "train.py bench.py src/a.py src/tests/test_a.py tests/utils/u.js tests/x.js pytest.ini Makefile"


def editable(repo, scope, verify, guard="", protect=()):
    files = [*FILES.split(), "jumar.toml", "program.md", "directives.json", "proposals/a.md"]
    named = named_paths([verify, guard], files, repo.root)
    rules = EditRules(scope=(scope,), named=named, tests=bool(guard), protect=protect)
    policy = Policy(Project(repo.root), Config(specs=SPECS), rules)
    return " ".join(path for path in files if not policy.closed(path))


@pytest.mark.parametrize(
    ("scope", "verify", "guard", "wanted"),
    [
        ("**", "true", "", FILES),
        ("*.py", "python bench.py", "pytest", "train.py src/a.py"),
        ("*.py", "python -m bench", "pytest", "train.py src/a.py"),
        ("train.py", "python train.py", "", "train.py"),
        ("tests/utils/**", "jest tests/utils", "jest", "tests/utils/u.js"),
        ("src/**/*.py", "ruff check src", "pytest", "src/a.py"),
        ("**/*.py", "ruff check src", "", "train.py bench.py"),
        ("**", "make bench", "pytest", "train.py bench.py src/a.py"),
        ("jumar.toml", "true", "", ""),
        ("program.md", "true", "", ""),
        ("proposals/**", "true", "", ""),
    ],
)
def test_what_a_scope_opens(repo, scope, verify, guard, wanted):
    assert editable(repo, scope, verify, guard) == wanted


def test_no_scope_opens_what_is_protected(repo):
    assert not editable(repo, "train.py", "true", protect=("train.*",))


def test_a_link_out_of_the_project_is_refused(repo, drive):
    search(repo, "ln -s ../../elsewhere src/link")
    driver = drive()
    assert "symbolic link" in attempts(driver, driver.run("up"))[0].reason
