import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from jumar.core.errors import JumarError
from jumar.core.workspace import paths
from jumar.core.workspace.worktrees import NotReady
from tests.workspace.support import git, make_repo, write

FILES = {"a.txt": "1\n", "src/b é.txt": "b\n", ".gitignore": "*.log\n.venv/\n"}


def contents(tree):
    return {name: tree.read(name).decode() for name in tree.files(["*"])}


def test_a_snapshot_holds_every_edit_and_touches_nothing_of_the_operators(each):
    each.start(FILES)
    write(each.top, {"notes.txt": "mine", ".venv/lib": "dependency"})
    script = "echo 2 >a.txt; rm src/*; mkdir new __pycache__; echo n >'new/*'; touch x.log __pycache__/a.pyc"
    commit = each.attempt(script)
    assert each.changed(commit) == ["a.txt", "new/*", "src/b é.txt"]
    assert git(each.top, "log", "-1", "--format=%P %s", commit) == f"{each.head} An attempt"
    assert git(each.top, "status", "--short") == "?? notes.txt"
    assert git(each.top, "rev-parse", "HEAD") == each.head
    assert len(git(each.top, "worktree", "list").splitlines()) == 1


@pytest.mark.parametrize(
    "script", ["true", "touch a.txt x.log", "mkdir empty", "echo 2 >a.txt; echo 1 >a.txt"]
)
def test_no_change_is_no_snapshot(lab, script):
    assert lab.start(FILES).attempt(script) is None


def test_snapshots_repeat_exclude_and_take_another_parent(lab):
    with lab.start(FILES).lease() as tree:
        lab.sh(tree, "echo 2 >a.txt; mkdir reports; touch reports/r new")
        first = tree.snapshot("# One")
        assert "+2" in lab.sh(tree, "git diff HEAD").stdout
        assert lab.changed(tree.snapshot("Two", exclude=["reports/**", "a.txt"])) == ["new"]
        assert tree.snapshot("Same", parent=first) is None
        lab.sh(tree, "rm -r new reports")
        assert lab.changed(tree.snapshot("Three")) == ["a.txt"]
        assert git(lab.top, "rev-parse", tree.snapshot("Four", parent=first) + "^") == first
    assert git(lab.top, "log", "-1", "--format=%s", first) == "# One"


def test_an_agents_own_commits_become_one(lab):
    lab.sandbox = False
    commit = "git -c user.name=A -c user.email=a@localhost commit -qm"
    made = lab.start(FILES).attempt(
        f"echo 2 >a.txt; {commit} one a.txt; touch c x.log; git add -f .; {commit} two"
    )
    assert lab.changed(made) == ["a.txt", "c"] and git(lab.top, "rev-parse", f"{made}^") == lab.head


def test_random_edits_and_checkouts_always_agree_with_git(lab):
    rng, states = random.Random(3), {lab.start(FILES).head: FILES}
    for step in range(60):
        commit = rng.choice(list(states))
        with lab.lease(commit) as tree:
            assert contents(tree) == states[commit]
            lab.sh(tree, "true")  # the edits below stand for this command's
            for _ in range(rng.randint(1, 3)):
                path = tree.path / rng.choice(["a.txt", "src", "src/c", "src/c/d", "e/f", "e", "src/x.log"])
                paths.remove(str(path))
                if rng.random() < 0.7 and not any(folder.is_file() for folder in path.parents):
                    write(path.parent, {path.name: f"{step % 10}\n"})
            expected = {name: text for name, text in contents(tree).items() if not name.endswith(".log")}
            made = tree.snapshot("Step") if step % 5 else commit
        if step % 5:
            assert (made is None) == (expected == states[commit])
            assert sorted(lab.project.git.files(made or commit)) == sorted(expected)
            states[made or commit] = expected


def test_a_nested_repository_is_named(lab):
    with pytest.raises(JumarError, match="vendored/ is a git repository"):
        lab.start(FILES).attempt("git init -q vendored; touch vendored/x")
    assert lab.attempt("test ! -e vendored") is None


def test_locked_files_are_named_or_cleared(lab):
    assert (
        lab.start(FILES).attempt("mkdir -p x.log/d; touch x.log/d/f; chmod 0 x.log/d x.log src; mkfifo pipe")
        is None
    )
    assert lab.attempt("test ! -e x.log && test ! -e pipe && cat src/*") is None
    if os.getuid():
        with pytest.raises(JumarError, match="unreadable"):
            lab.attempt("echo x >unreadable; chmod 0 unreadable")


def test_jumars_own_git_runs_nothing_of_the_agents(lab):
    lab.start(FILES)
    git(lab.top, "config", "core.hooksPath", "hooks")
    git(lab.top, "config", "filter.tidy.clean", "sh hooks/pre-commit")
    script = f"""
        rm .git; git init -q; git config core.fsmonitor hooks/pre-commit; mkdir hooks
        printf '#!/bin/sh\ntouch {lab.folder}/ran' >hooks/pre-commit; chmod +x hooks/pre-commit
        cp hooks/pre-commit hooks/post-checkout; echo '* filter=tidy' >.gitattributes
    """
    commit = lab.attempt(script)
    assert lab.measure("git log --format=%s", commit).stdout == "An attempt\nFirst\n"
    assert lab.attempt("git log | grep First") is None
    assert not (lab.folder / "ran").exists()


def test_reads_and_writes_follow_no_link_out(lab):
    write(lab.folder, {"outside/key": "private"})
    with lab.start(FILES).lease() as tree:
        lab.sh(
            tree,
            f"ln -s {lab.folder}/outside out; ln -s {lab.folder}/outside/key key; mkfifo pipe; touch x.log",
        )
        for name in ("out/key", "key", "../git/HEAD", str(lab.folder / "outside/key")):
            with pytest.raises(JumarError, match="leads out"):
                tree.read(name)
            with pytest.raises(JumarError, match="leads out"):
                tree.write(name, b"")
        with pytest.raises(FileNotFoundError):
            tree.read("pipe")
        assert tree.files(["key", "pipe", "*.log", "src/**"]) == ["src/b é.txt", "x.log"]


def test_setup_runs_once_until_its_inputs_change(each):
    each.start({**FILES, "requirements.txt": "one"})
    setup = "mkdir deps; cat requirements.txt /proc/sys/kernel/random/uuid >deps/made"

    def made(commit=None):
        with each.lease(commit, setup=setup) as tree:
            assert tree.snapshot("Nothing") is None
            return tree.read("deps/made")

    first = made()
    assert made(each.attempt("echo 2 >a.txt", setup=setup)) == first
    each.open(each.top)
    assert made() == first
    assert made(each.attempt("printf two >requirements.txt", setup=setup)).startswith(b"two")
    with (
        pytest.raises(NotReady, match=r"`setup` failed(.|\n)*no network"),
        each.lease(setup="echo no network; false"),
    ):
        pass


@pytest.mark.parametrize(
    "damage",
    [
        "touch git/index.lock git/HEAD.lock",
        "echo x >git/index",
        "rm -r git",
        "rm -r work",
        ": >git/HEAD; touch work/half",
    ],
)
def test_what_a_kill_leaves_is_repaired(lab, damage):
    with lab.start(FILES).lease() as tree:
        assert os.system(f"cd '{tree.slot}' && {damage}") == 0
    with lab.open(lab.top).lease() as again:
        assert again.slot == tree.slot and contents(again) == FILES
    assert lab.changed(lab.attempt("echo 2 >a.txt")) == ["a.txt"]


def test_a_moved_and_a_copied_repository(lab):
    lab.start(FILES).attempt("true")
    moved = lab.top.rename(lab.folder / "moved")
    copy = shutil.copytree(moved, lab.folder / "copy")
    for lab.top in (moved, copy):
        assert lab.changed(lab.open(lab.top).attempt("git log && echo 2 >a.txt")) == ["a.txt"]


def test_a_project_in_a_subfolder_of_a_sparse_linked_checkout(each):
    each.start({**FILES, "other/c": "c"})
    linked = each.folder / "linked"
    git(each.top, "worktree", "add", "-q", linked)
    git(linked, "sparse-checkout", "set", "src")
    write(linked, {"src/.venv/lib": "dependency"})
    commit = each.open(linked / "src").attempt("cat .venv/lib ../other/c >new; touch out", exclude=["/out"])
    assert each.changed(commit) == ["src/new"]
    assert each.measure("cat new; git status --short -uno", commit).stdout == "dependencyc"


def test_a_submodule_is_at_its_recorded_commit(lab):
    lab.start(FILES)
    git(lab.top, "submodule", "add", "-q", make_repo(lab.folder / "library", {"f": "recorded"}), "lib")
    git(lab.top, "commit", "-qm", "Add a submodule")
    write(lab.top, {"lib/f": "the operator's edit"})
    commit = lab.open(lab.top).attempt("cat lib/f >a.txt; echo agent >lib/f; touch lib/g; git init -q lib")
    assert lab.changed(commit) == ["a.txt"]
    for _ in range(2):
        assert lab.measure("cat a.txt lib/*; echo verify >lib/f", commit).stdout == "recordedrecorded"


def test_parallel_leases_are_apart_and_prune_spares_those_in_use(lab):
    lab.start(FILES)
    with ThreadPoolExecutor(4) as threads:
        commits = list(threads.map(lambda n: lab.attempt(f"touch f{n}"), range(12)))
    assert [lab.changed(commit) for commit in commits] == [[f"f{n}"] for n in range(12)]
    lab.measure("true")
    with lab.lease() as tree:
        assert lab.pool.prune() > 0
        assert [path for path in lab.project.trees.iterdir() if path.is_dir()] == [Path(tree.slot)]


def test_an_unknown_commit_is_named(lab):
    with pytest.raises(JumarError, match="not in this repository"), lab.start(FILES).lease("1" * 40):
        pass


@pytest.mark.parametrize("file", [".git/config", "not-yet-there"])
def test_a_new_setting_is_seen_at_once(lab, file):
    repository = lab.start(FILES).project.git
    git(lab.top, "config", "include.path", "../not-yet-there")
    assert repository.config() is repository.config()
    git(lab.top, "config", "--file", file, "filter.new.clean", "cat")
    assert ("local", "filter.new.clean", "cat") in repository.config()
