import os
import subprocess
import sys

import pytest

from jumar.core.search.reading.pipes import Pipes
from jumar.core.workspace.processes import Outcome

PYTHON = f"{sys.executable} -S"
FINDS = "print('a\\nb'); exit(1)"


def run(command, folder, env=None):
    env = os.environ | (env or {})
    done = subprocess.run(["sh", "-c", command], cwd=folder, env=env, capture_output=True, text=True)
    return Outcome(done.returncode, done.stdout, done.stderr)


def watched(command, folder):
    return Pipes(command, lambda path: (folder / path).read_text() if path.endswith(".sh") else None)


def deaths(command, folder, *programs):
    """Why each program gives no number, where the first is the baseline."""
    pipes, found, baseline = watched(command.replace("python", PYTHON), folder), [], None
    for program in programs:
        (folder / "lint.py").write_text("from sys import exit\n" + program)
        outcome, health = pipes.inspect(run(pipes.command, folder, pipes.env))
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


@pytest.mark.parametrize("dies", ["exit(1)", "exit('cannot read b')", "import os; os.kill(os.getpid(), 9)"])
@pytest.mark.parametrize(
    ("command", "script"),
    [
        ("sh v.sh", "set -e\n# count | them\npython lint.py 2>/dev/null | wc -l"),
        (
            "X=1 ./v.sh",
            '#!/usr/bin/env bash\ncd "$(dirname "${BASH_SOURCE[0]}")"\necho "$(python lint.py | wc -l)"',
        ),
        ("bash v.sh lint.py", 'count() {\n  for f in "$@"; do python "$f" | wc -l; done\n}\ncount "$1"'),
    ],
)
def test_a_linter_that_dies_inside_a_script_is_noticed_even_if_it_says_nothing(
    tmp_path, command, script, dies
):
    (tmp_path / "v.sh").write_text(script.replace("python", PYTHON))
    *alive, dead = deaths(command, tmp_path, FINDS, "print('a'); exit(1)", "pass", dies)
    assert alive == ["", "", ""] and "died inside a pipe" in dead


def test_where_no_pipe_can_be_watched_a_zero_with_a_new_complaint_is_a_death(tmp_path):
    found = deaths("sh -c 'python lint.py | wc -l'", tmp_path, FINDS, "pass", "exit('cannot read b')")
    assert [bool(each) for each in found] == [False, False, True]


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
        "case a in (c) case b in b) ;; esac;; (a|b) echo 1;; esac",
        "for n in 1 2; do echo $n; done | cat",
        "cat <<E | cat\na | b\nE",
        "set -e; ! false | cat",
        "echo a \\\n | tr a b |\n # why\n cat",
        "echo a | # why\n tr a b | cat",
        "( false | cat; echo a ) 2>&1 | wc -l",
        "f() { false | cat; }; f 2>&1 | wc -l",
        "set -e\nf() { false; echo on; }\nf | cat",
        'x="$(echo "a|b" | tr a c)"; echo "$x" $((1 | 2)) ${x:-a|b} `echo a | cat` | cat',
        "if echo a | grep -q a; then echo b | cat; fi | cat; { echo c | cat; } | cat",
        "echo a | while read x; do false | cat; done; echo $0 | wc -l; echo a | cat & wait",
    ],
)
def test_watching_changes_nothing_that_a_command_does(tmp_path, command):
    (tmp_path / "v.sh").write_text(command)
    for call in (command, "sh v.sh", "bash v.sh"):
        pipes = watched(call, tmp_path)
        assert pipes.inspect(run(pipes.command, tmp_path, pipes.env))[0] == run(call, tmp_path)
