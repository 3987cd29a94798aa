"""`jumar init`, and the first-workflow form's two calls."""

import os
import shutil
import sys
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumar.core.config.appending import appended, workflow_text
from jumar.core.config.parser import parse_config
from jumar.core.errors import InputError, JumarError
from jumar.core.supervisor import Supervisor, setup
from jumar.core.supervisor.check import check
from jumar.core.supervisor.setup.starting import TEMPLATES
from jumar.core.workflows import SPECS

TASK = {"kind": "task", "run": "true"}
MINE = '# Mine\n[workflows.mine]\nkind = "task"\nrun = "true"  # no line end follows'


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """The only folder on the PATH, which has no agent in it."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("git", "sh", "bwrap", "grep", "sort", "uniq", "head", "cat"):
        if found := shutil.which(name):
            (folder / name).symlink_to(found)
    (folder / "python3").write_text(f'#!/bin/sh\nexec {os.path.realpath(sys.executable)} -S "$@"\n')
    (folder / "python3").chmod(0o755)
    for name in [name for name in os.environ if "KEY" in name or "TOKEN" in name or "CLAUDE" in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("HOME", str(tmp_path / "user"))

    def install(*names):
        for name in names:
            (folder / name).touch(0o755)

    return install


@pytest.fixture
def jumar(repo, tools):
    with Supervisor(repo.root) as jumar:
        yield jumar


def test_with_no_agent_and_no_terminal_it_writes_a_config_that_works(repo, tools):
    repo.commit({"app.py": "# TODO: everything\n"})
    added = repo.json("init")
    assert (added["workflows"], added["files"]) == (["todos"], ["jumar.toml"])
    assert "No agent was found" in added["notes"][0]
    assert repo.git("status", "--porcelain") == "?? jumar.toml"
    assert repo.json("check")["ok"]
    assert repo.json("run", "todos")["output"] == "app.py:1:# TODO: everything\n"


def test_what_is_commented_out_is_valid_once_the_marks_are_gone(repo, jumar):
    repo.write({"app.py": "", "test_app.py": ""}).git("add", "-A")  # nor need there be a commit
    setup.create_config(jumar)
    blocks = repo.read("jumar.toml").split("\n\n")
    tables = [block[block.index("# [workflows.") :] for block in blocks if "# [workflows." in block]
    text = "\n".join(line.removeprefix("# ") for table in tables for line in table.splitlines())
    assert list(parse_config(text, SPECS).workflows) == ["coverage", "ruff", "mypy", "improve"]


def test_an_agent_with_a_login_comes_first_and_a_configured_one_before_that(repo, jumar, tools, monkeypatch):
    tools("claude", "gemini", "ruff")
    monkeypatch.setenv("GEMINI_API_KEY", "dummy")
    repo.commit({"app.py": ""})
    suggested = setup.suggest(jumar)
    assert suggested.agents == ["gemini", "claude"]
    assert [each.name for each in suggested.metrics] == ["ruff"]
    assert setup.create_config(jumar).workflows == ["ruff"]
    assert jumar.config().workflows["ruff"].agent == ("gemini",)
    repo.write({"jumar.toml": repo.read("jumar.toml") + '[agents.mine]\ncommand = "true"\n'})
    assert setup.suggest(jumar) == setup.Suggestions(["mine", "gemini", "claude"], [])


def test_check_names_a_missing_login(repo, jumar, tools):
    tools("codex")
    setup.add_template(jumar, "task")
    (checked,) = check(jumar)
    assert "codex login" in checked.problems[0]


@pytest.mark.parametrize(
    "saved", [MINE.encode(), b"\xef\xbb\xbf" + MINE.replace("\n", "\r\n").encode() + b"\r\n", b""]
)
def test_what_the_file_holds_stays_byte_for_byte(repo, jumar, saved):
    real = repo.root / "elsewhere.toml"
    real.write_bytes(saved)
    real.chmod(0o600)
    (repo.root / "jumar.toml").symlink_to(real)
    assert setup.create_config(jumar).files == []
    assert real.read_bytes() == saved
    setup.create_workflow(jumar, "new", TASK | {"check": "", "scope": [], "web": False})
    setup.add_template(jumar, "chain")
    now = real.read_bytes()
    assert now.startswith(saved) and now.count(b"\r\n") in (0, now.count(b"\n"))
    assert list(jumar.config().workflows)[-4:] == ["new", "first", "second", "both"]
    assert jumar.config().workflows["new"].web is False
    assert real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("saved", "name", "table", "words"),
    [
        (MINE, "mine", TASK, r"already has \[workflows.mine\]"),
        (MINE, "two words", TASK, "a name is up to"),
        (
            MINE,
            "new",
            {"kind": "optimize", "goal": "More"},
            "^workflows.new: scope, verify, agent must be set",
        ),
        (MINE, "new", TASK | {"chek": "x"}, "nearest is 'check'"),
        (MINE, "new", TASK | {"run": object()}, "cannot be saved"),
        ("[broken", "new", TASK, "not valid TOML"),
        ('workflows = { a = { kind = "task", run = "true" } }', "new", TASK, "not valid TOML"),
    ],
)
def test_a_workflow_that_is_wrong_changes_nothing(repo, jumar, saved, name, table, words):
    repo.write({"jumar.toml": saved})
    with pytest.raises(InputError, match=words):
        setup.create_workflow(jumar, name, table)
    assert repo.read("jumar.toml") == saved


def test_a_watcher_cannot_add(repo, tools):
    with Supervisor(repo.root, read_only=True) as jumar, pytest.raises(JumarError, match="read-only"):
        setup.add_template(jumar, "optimize")
    assert not repo.git("status", "--porcelain")


def test_loose_keys_never_fall_into_the_last_table():
    with pytest.raises(InputError, match="would change"):
        appended(MINE, "sandbox = false\n", SPECS)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("'\"\\\n\r\t #[]=a\x7fé", min_size=1))
def test_a_command_is_saved_as_it_is(command):
    text = workflow_text("new", TASK | {"run": command, "check": command[::-1]})
    spec = appended(MINE, text, SPECS)[1].workflows["new"]
    assert (spec.run, spec.check) == (command, command[::-1])


def test_all_examples_go_into_one_project_and_none_twice(repo, jumar):
    repo.write({"examples/speed/bench.py": "mine"})
    kinds = [path.parent.name for path in TEMPLATES.glob("*/jumar.toml")]
    agent = 'sh -c "echo \\"$agent\\""'
    for kind in kinds:
        assert setup.add_template(jumar, kind, agent).workflows
    before = repo.read("jumar.toml")
    assert not any(setup.add_template(jumar, kind).files for kind in [*kinds, "evaluate", "drift"])
    assert repo.read("jumar.toml") == before
    assert repo.read("examples/speed/bench.py") == "mine"
    assert tomllib.loads(before)["workflows"]["chore"]["agent"] == agent
    assert jumar.config().agents and setup.suggest(jumar).agents == []


def test_a_clash_of_names_is_refused_before_any_file_is_copied(repo, jumar):
    repo.commit({"jumar.toml": MINE.replace("mine", "first")})
    with pytest.raises(InputError, match=r"already has \[workflows.first\]"):
        setup.add_template(jumar, "chain")
    assert not repo.git("status", "--porcelain")


def test_the_examples_pass_the_check_and_run(repo, jumar, drive):
    setup.add_template(jumar, "optimize")
    setup.add_template(jumar, "chain")
    setup.add_template(jumar, "task", "echo Nothing is wrong")
    repo.commit()
    assert [checked.problems for checked in check(jumar)] == [[]] * 5
    driver = drive()
    speed, both, chore = (
        driver.run("speed", iterations=1, noise="low"),
        driver.run("both"),
        driver.run("chore"),
    )
    assert [run.status for run in (speed, both, chore)] == ["finished"] * 3
    assert driver.store.attempts.last(workflow="speed").description.startswith("SHORT 1 -> ")
    assert "1 jumar.toml" in driver.output(both)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["optimise"], "nearest is 'optimize'"),
        (["--agent", "claud"], "nearest is 'claude'"),
        (["--metric", "jest"], "No ready metric 'jest' fits"),
        (["task", "--describe", "More"], "only one of"),
        (["--describe", "More"], "No agent was found"),
    ],
)
def test_bad_usage_gets_a_sentence_and_writes_nothing(repo, tools, arguments, words):
    assert words in repo.jumar("init", *arguments, code=2).stderr
    assert not repo.git("status", "--porcelain")
