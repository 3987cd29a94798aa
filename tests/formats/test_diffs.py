import difflib
import random
import subprocess

import pytest

from jumar.core.errors import InputError, JumarError
from jumar.core.text.diffs import apply_hunks, diffstat, parse_diff

TEXT = "# Plan\n\n- one\n- two\n\nEnd\n"
HEAD = "--- a/p.md\n+++ b/p.md\n"


def applied(text, diff):
    [file] = parse_diff(diff)
    return apply_hunks(text, file)


def test_reads_each_kind_of_change_that_git_writes(tmp_path):
    def git(*args):
        return subprocess.check_output(["git", "-C", tmp_path, *args], text=True).strip("\n") + "\n"

    git("init", "-q")
    for name in ("old name", "gone", "run.sh", 'café "x"\t.md', "a b/c d"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"{name}\n-- x\n")
    git("add", ".")
    before = git("write-tree").strip()
    (tmp_path / "old name").rename(tmp_path / "né name")
    (tmp_path / "gone").unlink()
    (tmp_path / "run.sh").chmod(0o755)
    (tmp_path / 'café "x"\t.md').write_text("new")
    (tmp_path / "a b/c d").write_text("a b/c d\n++ y\n")
    (tmp_path / "link").symlink_to("run.sh")
    (tmp_path / "blob").write_bytes(b"\0\1")
    (tmp_path / "empty é").touch()
    git("add", ".")
    diff = git("diff", "--cached", "--binary", "-M", "--src-prefix=a/", "--dst-prefix=b/", before)
    files = {file.path: file for file in parse_diff(diff)}
    facts = ("new", "deleted", "renamed", "binary", "symlink", "mode_changed")
    assert {path: [fact for fact in facts if getattr(file, fact)] for path, file in files.items()} == {
        "né name": ["renamed"],
        "gone": ["deleted"],
        "run.sh": ["mode_changed"],
        'café "x"\t.md': [],
        "a b/c d": [],
        "link": ["new", "symlink"],
        "blob": ["new", "binary"],
        "empty é": ["new"],
    }
    assert files["né name"].old_path == "old name"
    assert (files["a b/c d"].removed, files["a b/c d"].added) == (["-- x"], ["++ y"])
    assert apply_hunks('café "x"\t.md\n-- x\n', files['café "x"\t.md']) == "new"
    assert diffstat(diff) == "8 files, +3 -5"


@pytest.mark.parametrize(
    "diff",
    [
        HEAD + "@@ -40,9 +40,1 @@\n - one\n-- two\n+- 2\n \n End\n",
        "--- p.md\n+++ p.md\n@@\n - one\n-- two\n+- 2\n\nEnd\n\n\n",
        "Try this:\n--- ./p.md\t2027-01-02\n+++ ./p.md\t2027-01-02\n@@ ... @@\n-- two  \n+- 2",
        (HEAD + "@@ -4 +4 @@\n-- two\n+- 2\n").replace("\n", "\r\n"),
    ],
)
def test_hand_written_diffs_apply_and_keep_the_targets_line_ends(diff):
    assert parse_diff(diff)[0].path == "p.md"
    result = TEXT.replace("two", "2")
    assert applied(TEXT, diff) == result
    assert applied("\ufeff" + TEXT.replace("\n", "\r\n"), diff) == "\ufeff" + result.replace("\n", "\r\n")


def test_wrong_counts_cannot_hide_a_second_file():
    diff = HEAD + "@@ -1,50 +1,50 @@\n-a\n+b\n--- a/q.md\n+++ b/q.md\n@@\n-c\n+d\n"
    assert [(file.path, file.added) for file in parse_diff(diff)] == [("p.md", ["b"]), ("q.md", ["d"])]


def test_a_line_number_settles_a_tie():
    assert applied("x\nx\nx\n", HEAD + "@@ -2 +2 @@\n-x\n+y\n") == "x\ny\nx\n"


@pytest.mark.parametrize(
    ("diff", "cause"),
    [
        (HEAD + "@@\n-End\n@@\n-- three\n", 'Hunk 2 of p.md does not apply: there is no line "- three"'),
        (HEAD + "@@\n \n+new\n", "Hunk 1 of p.md fits in more than one place"),
        (HEAD + "@@\n+new\n", "no context"),
        (HEAD + "@@\n-- one\n-- two\n@@\n-- two\n", "overlaps"),
        ("--- /dev/null\n+++ b/p.md\n@@\n+new\n", "already exists"),
        ("--- a/p.md\n+++ /dev/null\n@@\n-End\n", "has other lines"),
    ],
)
def test_a_diff_that_does_not_fit_says_why(diff, cause):
    with pytest.raises(JumarError, match=cause):
        applied(TEXT, diff)


@pytest.mark.parametrize(
    "text", ["please change it", "@@\n-a\n+b\n", "--- /dev/null\n+++ /dev/null\n@@\n+a\n"]
)
def test_what_is_no_diff_is_refused(text):
    with pytest.raises(InputError):
        parse_diff(text)


def test_any_diff_between_two_texts_gives_the_second():
    rng = random.Random(0)
    lines = ["a\n", "a \n", "b\n", "\n", "-- x\n", "++ y\n", "@@ z\n", "diff --git a b\n", "\\ c\n", "\f\n"]
    for _ in range(1500):
        old, new = (rng.choices(lines, k=rng.randrange(1, 14)) for _ in range(2))
        for text in (old, new):
            text += ["end"] * (rng.random() < 0.3)
        diff = difflib.unified_diff(old, new, "a/f", "b/f", n=rng.randint(1, 3))
        diff = "".join(
            line if line[-1] == "\n" else line + "\n\\ No newline at end of file\n" for line in diff
        )
        if old != new:
            assert applied("".join(old), diff) == "".join(new)
