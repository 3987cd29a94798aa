import subprocess
import sys

import pytest

from jumar.core.search.pipes import Pipes
from jumar.core.workspace.processes import Outcome

FINDS = "print('a\\nb'); exit(1)"


def run(command, folder):
    done = subprocess.run(["sh", "-c", command], cwd=folder, capture_output=True, text=True)
    return Outcome(done.returncode, done.stdout, done.stderr)


def deaths(command, folder, *programs):
    """Why each program gives no number, where the first is the baseline."""
    pipes, found, baseline = Pipes(command.replace("python", f"{sys.executable} -S")), [], None
    for program in programs:
        (folder / "lint.py").write_text("from sys import exit\n" + program)
        outcome, health = pipes.inspect(run(pipes.command, folder))
        found.append(pipes.death(health, baseline, float(outcome.stdout)))
        baseline = baseline or health
    return found


@pytest.mark.parametrize(
    ("command", "dies"),
    [
        ("python lint.py | wc -l", "1 / 0"),
        ("python lint.py | wc -l", "exit(1)"),
        ("python lint.py | wc -l", "print('a'); exit(2)"),
        ("python lint.py | wc -l", "print('a'); exit('cannot read b')"),
        ("python lint.py | wc -l", "import os; os.kill(os.getpid(), 9)"),
        ("python lint.py 2>&1 | wc -l", "def (:"),
        ("cd . && python lint.py |\n grep . | wc -l", "1 / 0"),
        ("(python lint.py) | wc -l", "1 / 0"),
    ],
)
def test_a_linter_that_dies_is_told_from_one_with_fewer_findings_or_none(tmp_path, command, dies):
    *alive, dead = deaths(command, tmp_path, FINDS, "print('a'); exit(1)", "pass", dies)
    assert alive == ["", "", ""]
    assert "died" in dead


@pytest.mark.parametrize("command", ["grep TODO lint.py | wc -l", "ls | xargs grep TODO | wc -l"])
def test_a_search_may_find_nothing(tmp_path, command):
    assert deaths(command, tmp_path, "# TODO", "pass") == ["", ""]


def test_a_missing_linter_is_noticed_on_the_baseline(tmp_path):
    assert "status 127" in deaths("no-such-linter | wc -l", tmp_path, "")[0]


@pytest.mark.parametrize(
    "command",
    [
        "yes | head -1",
        "echo 'a|b' \"c|$(echo d)\" e\\|f | cat; false | true || echo no",
        "# a | b\nprintf 'x' 2>&1 | wc -l # c | d",
        "X=1 sh -c 'echo $X' | cat && echo $(echo 2 | cat)",
        "case a in a|b) echo 1;; esac | cat",
        "for n in 1 2; do echo $n; done | cat",
        "cat <<E | cat\na | b\nE",
        "set -e; ! false | cat",
        "echo a \\\n | tr a b |\n # why\n cat",
        "echo a | # why\n tr a b | cat",
    ],
)
def test_watching_changes_nothing_that_a_command_does(tmp_path, command):
    pipes = Pipes(command)
    assert pipes.inspect(run(pipes.command, tmp_path))[0] == run(command, tmp_path)
