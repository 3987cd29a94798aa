"""Help, completion, filters and the editor, with the commands run in this process."""

import json
import shlex
import subprocess
import time

import click
import pytest
from click.shell_completion import BashComplete
from click.testing import CliRunner

from jumar.core.store.runs import RunRecord
from jumar.core.store.scores import Evaluations, scored
from jumar.core.supervisor import Supervisor
from jumar.tui.cli import main
from jumar.tui.cli.common import Category
from jumar.tui.external_editor import open_editor
from tests.support import JUMAR
from tests.toy import config, search, task

NAMES = main.list_commands(click.Context(main))


def call(*args, code=0):
    result = CliRunner().invoke(main, list(map(str, args)), prog_name="jumar")
    assert result.exit_code == code, result.output
    return result


@pytest.fixture
def project(repo, tmp_path):
    """An untrusted project with three runs, whose commands would leave a mark."""
    mark = f"touch {tmp_path}/ran"
    repo.commit({"jumar.toml": config(scout=task(mark, notify=mark, on=[{"every": "1s"}]), sweep=task(mark))})
    with Supervisor(repo.root) as jumar:
        assert not jumar.trust_status().trusted
        rows = (
            ("r1", "scout", "task", "finished", 50),
            ("r2", "scout", "task", "failed", 5),
            ("r3", "$(x)", "chain", "stopped", 1),
        )
        for id, name, kind, status, hours in rows:
            created = time.time() - 3600 * hours
            jumar.store.runs.add(RunRecord(id=id, workflow=name, kind=kind, status=status, created=created))
            jumar.store.events.append(created, f"run.{status}", {"run": id})
        Evaluations(jumar.store.db).add(scored("scout", "r1", 1, {"A": 0.5, "B": 1}))
    return repo.root


def test_each_command_has_an_example_that_parses_and_stands_whole_in_the_help():
    context, overview = click.Context(main, **main.context_settings), call("--help").stdout
    assert (
        all(f"\n{category}:\n" in overview for category in Category)
        and "...\n" not in overview.partition("\n")[2]
    )
    assert max(map(len, overview.splitlines())) <= 80 and call("help").stdout == overview
    for name in NAMES:
        command = main.get_command(context, name)
        first, *arguments = shlex.split(command.example)
        assert first == name and f"\n  {name} " in overview
        command.make_context(name, arguments, context)
        assert f"  jumar {command.example}\n" in call("help", name).stdout == call(name, "-h").stdout


def test_a_wrong_command_line_or_folder_is_told_plainly(tmp_path):
    assert "Missing argument" in json.loads(call("approve", "--json", code=2).stdout)["error"]
    assert "nearest is 'run'" in call("help", "rnu", code=2).stderr
    said = call("-C", tmp_path, "status", code=2).stderr
    assert "git init" in said and "fatal" not in said


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("approve scout", "`jumar approvals --all` lists them"),
        ("logs r9", "`jumar runs` lists them"),
        ("logs r1:7", "no transcript of attempt 7"),
        ("show nightly:1", "There is no run 'nightly'"),
        ("show p1 --outputs got", "Only a run keeps files"),
        ("export --bundle all.zip --format csv", "leave out --format"),
        ("run scout --for 8", "'--for': '8' is not a duration"),
    ],
)
def test_what_cannot_take_effect_is_refused_with_the_next_step(project, words, said):
    assert said in call("-C", project, *words.split(), code=2).stderr


def test_a_detached_start_that_cannot_begin_fails_at_once(repo):
    search(repo, "true").write({"src/value": "11\n"})
    assert "uncommitted edits in src/value" in repo.json("run", "up", "--detach", code=1)["error"]


def test_runs_and_events_are_filtered(project):
    def ids(what, *filters):
        found = json.loads(call("-C", project, what, "--json", *filters).stdout)[what]
        return sorted(each.get("run", each["id"]) for each in found)

    for what in ("runs", "events"):
        assert ids(what, "--status", "failed", "--status", "stopped") == ["r2", "r3"]
        assert ids(what, "--since", "1d", "--until", "2h") == ["r2"]
        assert ids(what, "--until", "2001-01-01") == []
    assert ids("runs", "--type", "chain") == ids("events", "--type", "run.stopped") == ["r3"]
    assert len(ids("events", "--type", "run")) == 3
    assert "0.75" in call("-C", project, "runs").stdout
    assert "nearest is 'task'" in call("-C", project, "runs", "--type", "tsak", code=2).stderr
    assert "is no time" in call("-C", project, "runs", "--since", "soon", code=2).stderr


def test_status_lists_what_needs_the_operator_until_it_is_dismissed(project):
    assert "r2  scout  failed" in call("-C", project, "status").stdout
    call("-C", project, "dismiss", "--all")
    assert json.loads(call("-C", project, "status", "--json").stdout)["attention"] == []


def test_completion_knows_workflows_and_ids_and_runs_nothing(project, tmp_path):
    def offered(*args):
        found = BashComplete(main, {}, "jumar", "_").get_completions(
            ["-C", str(project), *args[:-1]], args[-1]
        )
        return [each.value for each in found]

    assert offered("run", "") == ["scout", "sweep"]
    assert offered("logs", "r") == offered("show", "r") == ["r3", "r2", "r1"]
    assert "r2" in offered("dismiss", "") and offered("nonsense", "x") == []
    script = f'eval "$({JUMAR} completion bash)"; COMP_WORDS=(jumar run sc); COMP_CWORD=2; '
    script += f'_jumar_completion {JUMAR}; echo "${{COMPREPLY[@]}}"'
    assert subprocess.check_output(["bash", "-c", script], cwd=project, text=True) == "scout\n"
    assert not (tmp_path / "ran").exists() and not list(tmp_path.glob("home/projects/*/engine.log"))


@pytest.mark.parametrize(("editor", "expected"), [("vim", "+7 {}"), ("code --wait", "--wait -g {}:7")])
def test_the_editor_opens_at_the_line(tmp_path, monkeypatch, editor, expected):
    (program := tmp_path / editor.split()[0]).write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/got\n')
    program.chmod(0o755)
    monkeypatch.setenv("VISUAL", f"{tmp_path}/{editor}")
    open_editor(file := tmp_path / "it's $a.md", 7)
    assert (tmp_path / "got").read_text().strip() == expected.format(file)
