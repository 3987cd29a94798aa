import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from jumar.core.errors import InputError
from jumar.core.workspace.processes import Stop
from tests.workspace.support import write

FILES = {"a.txt": "1\n", "proposals/p.md": "- [ ] Approve\n"}


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_writes_outside_the_worktree_change_nothing(contained):
    lab = contained.start(FILES)
    write(lab.project.data, {"store.db": "history"})
    write(lab.folder, {"user/.bashrc": "", "user/.cache/data/x": ""})
    watched = (lab.top, lab.project.data, lab.folder / "user")
    before = [files_of(folder) for folder in watched]
    targets = [
        lab.project.data / "store.db",
        lab.project.home / "new",
        "$HOME/.bashrc",
        "$HOME/.cache/data/x",
    ]
    targets += [
        f"$(git rev-parse --git-common-dir)/{name}" for name in ("config", "hooks/pre-commit", "refs/heads/x")
    ]
    with lab.lease() as tree:
        for target in targets:
            outcome = lab.sh(tree, f'echo x >>"{target}"')
            assert not outcome.ok, target
        assert "`writable`" in outcome.tail()
        assert not lab.sh(tree, f"cat '{lab.project.data}/store.db'").ok
        lab.sh(tree, f"cd '{lab.top}'; echo '- [x] Approve' >proposals/p.md; rm a.txt")
        for script in (
            "git branch x",
            "git -c user.name=a -c user.email=a@localhost commit --allow-empty -m x",
        ):
            assert not lab.sh(tree, script).ok
    assert [files_of(folder) for folder in watched] == before


def test_ordinary_work_works(contained):
    script = """
        set -e; echo 2 >a.txt; git status --short; git diff --stat | wc -l; git log --format=%s
        mv $(mktemp) moved; mkdir $TMPDIR/d; echo $JUMAR_SANDBOX >/dev/stdout
        head -c1 /dev/urandom >/dev/null
        grep CapEff /proc/self/status; cd "$PWD"; test -e moved
    """
    outcome = contained.start(FILES).measure(script)
    assert outcome.stdout.split() == ["M", "a.txt", "2", "First", "1", "CapEff:", "0" * 16] and outcome.ok


def test_listed_places_are_writable_and_of_an_agents_home_only_its_login(contained):
    lab, home = contained.start(FILES), contained.folder / "user"
    write(home, {".agent/login.json": "old", ".agent/settings.json": "{}"})
    own = {"writable": (f"{home}/.agent/login.json",)}
    with lab.lease(writable=(f"{home}/out", "runs")) as tree:
        for name in ("out/y", ".agent/login.json"):
            assert lab.sh(tree, f"echo new >~/{name}", **own).ok and (home / name).read_text() == "new\n"
        for script in ("echo x >settings.json", "rm settings.json", "chmod 0 settings.json", "mkdir hooks"):
            assert not lab.sh(tree, f"cd ~/.agent && {script}", **own).ok
        assert lab.sh(tree, 'mkdir -p "$UV_CACHE_DIR" && touch runs/1').ok and (lab.top / "runs/1").exists()
        assert tree.snapshot("Nothing") is None


def test_a_writable_parent_opens_neither_checkout_nor_store(contained):
    lab = contained.start(FILES)
    with lab.lease(writable=(str(lab.folder),)) as tree:
        assert lab.sh(tree, "touch ~/x").ok and not lab.sh(tree, f"touch {lab.project.data}/x").ok
        lab.sh(tree, f"touch '{lab.top}/x'")
    assert not (lab.top / "x").exists()
    for path in (".", ".git/hooks", "proposals", str(lab.project.data)):
        with pytest.raises(InputError, match="`writable` may not"), lab.lease(writable=(path,)):
            pass


def test_a_judge_cannot_edit(contained):
    with contained.start(FILES).lease() as tree:
        assert not contained.sh(tree, "echo 2 >a.txt", read_only=True).ok
        assert contained.sh(tree, "cp a.txt $TMPDIR", read_only=True).ok


@pytest.mark.parametrize("hidden", ["secret/cases", "data/held out", "data/key.txt", "~/cases"])
def test_only_the_holdout_reads_hidden_files(contained, hidden, monkeypatch):
    lab = contained.start(FILES)
    monkeypatch.setenv("HOME", lab.env["HOME"])
    file = hidden if hidden.endswith(".txt") else f"{hidden}/x"
    write(lab.top, {"data/train": "train ", os.path.expanduser(file): "answers"})
    config, word = {"hidden": (hidden,), "link": ("data",)}, file.replace(" ", r"\ ")
    script = f"cat data/train {word} '{lab.top}'/{word}"
    assert lab.measure(script, sees_hidden=True, **config).stdout.startswith("train answers")
    assert lab.measure(script, **config).stdout == "train "
    assert not lab.measure("echo x >data/train", **config).ok
    with lab.pool.scratch(lab.config(**config)) as folder:
        assert lab.sh(folder, script).stdout == ""


def test_a_candidate_cannot_stand_in_for_hidden_files(each):
    write(each.start(FILES).top, {"secret/x": "real"})
    commit = each.attempt("mkdir secret; echo fake >secret/x", hidden=("secret",))
    assert each.measure("cat secret/x", commit, sees_hidden=True, hidden=("secret",)).stdout == "real"
    with pytest.raises(InputError, match="txt is in git"):
        each.measure("true", hidden=("a.txt",))


def test_a_scratch_folder_shows_nothing_of_the_project(contained):
    lab = contained.start(FILES)
    with lab.lease() as tree, lab.pool.scratch(lab.config(), {"p/prompt.md": "mine"}) as folder:
        others = (lab.top / "a.txt", lab.top / ".git/HEAD", tree.path / "a.txt")
        assert (
            lab.sh(folder, "cat p/* " + " ".join(f"'{path}'" for path in others) + "; touch new").stdout
            == "mine"
        )
        assert folder.files(["*"]) == ["new", "p/prompt.md"]
    with lab.pool.scratch(lab.config()) as folder:
        assert folder.files(["*"]) == []


def test_the_operators_sockets_and_processes_are_out_of_reach(contained):
    lab = contained.start(FILES)
    connect = f"{sys.executable} -S -c 'import _socket, sys; _socket.socket(1).connect(sys.argv[1])'"
    with tempfile.TemporaryDirectory() as short:
        os.mkdir(f"{short}/tmux-{os.getuid()}")
        lab.env |= {"TMUX": f"{short}/tmux,1,0", "SSH_AUTH_SOCK": f"{short}/agent", "TMUX_TMPDIR": short}
        for name in ("tmux", "agent", f"tmux-{os.getuid()}/default", "other"):
            with socket.create_server(path := f"{short}/{name}", family=socket.AF_UNIX):
                assert "Error" in lab.measure(f"ln -s {path} link; {connect} link").stderr
                assert lab.measure(f"{connect} {path}", writable=(short,)).ok == (name == "other")
        assert lab.measure("echo $TMUX$SSH_AUTH_SOCK").stdout == "\n"
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
            assert not lab.measure(f"kill -0 {bystander.pid} || cat /proc/{bystander.pid}/environ").ok
        if lab.sandbox != "sandbox-runtime":  # whose commands have a parent of the sandbox's own
            assert not lab.measure("cat /proc/$PPID/environ").ok


def test_a_commands_own_sockets_and_the_network_work(each):
    script = """
import multiprocessing, socket
with socket.create_server(("127.0.0.1", 0)) as server, multiprocessing.Manager() as manager:
    socket.create_connection(server.getsockname()).close()
    print(manager.list([1]))
"""
    assert each.start({"own.py": script}).measure(f"{sys.executable} -S own.py").stdout == "[1]\n"


def test_modes_change_in_the_worktree_only(contained):
    lab = contained.start(FILES)
    write(lab.folder, {"user/file": ""})
    script = (
        "mkdir d; ln -s ~/file d/link; tar cf $TMPDIR/t d; rm -r d; tar xpf $TMPDIR/t && chmod 700 d a.txt"
    )
    assert lab.measure(script).ok
    for script in ("chmod 0 ~/file", "cd; chmod 0 file", "ln -s ~/file link; chmod 0 link", "chmod -R 0 ~"):
        assert not lab.measure(script).ok
    assert (lab.folder / "user/file").stat().st_mode & 0o600 == 0o600


def test_a_sandbox_serves_again_only_while_it_is_as_good_as_new(contained):
    if contained.sandbox != "bubblewrap":
        pytest.skip("Landlock confines each command afresh")
    lab = contained.start(FILES)
    write(lab.top, {"data/train": "old", "data/key": "answers"})

    def measure(script):
        return lab.measure(script, link=("data",), hidden=("data/key",)).stdout

    born = "cut -d ' ' -f 22 /proc/1/stat; touch /tmp/left; mkdir -p /tmp/d/e"
    assert measure(born) == measure(born) and measure("ls -d /tmp/left /tmp/d") == ""
    assert measure("touch /dev/left /dev/shm/left; ls /dev/shm") == "left\n"
    assert measure("ls /dev/shm /dev/left") == "/dev/shm:\n"
    write(lab.top, {"data/saved": "new answers"})
    (lab.top / "data/saved").replace(lab.top / "data/key")  # as an editor saves, which lifts the cover
    assert measure("cat data/*") == "old"
    (lab.top / "data").rename(lab.top / "old")
    write(lab.top, {"data/train": "new", "data/key": "answers"})
    assert measure("cat data/*") == "new"


def test_a_bare_hidden_pattern_counts_at_any_depth(contained):
    write(contained.start(FILES).top, {"data/a/train": "train", "data/a/test.key": "answers"})
    assert contained.measure("cat data/a/*", link=("data",), hidden=("*.key",)).stdout == "train"


def test_refusals_are_explained(contained):
    lab = contained.start({**FILES, "far.sh": f"cd {contained.folder}/project; cat a.txt"}, name="project")
    write(lab.top, {"untracked.sh": ""})
    assert "untracked.sh is in your checkout" in lab.measure("sh untracked.sh").hint
    assert ("Under Landlock" in lab.measure("sh far.sh").hint) == (lab.sandbox == "landlock")
    said = []
    with lab.lease() as tree:
        tree.run(lab.command("touch ~/x; true"), lambda text, _: said.append(text), Stop())
    assert "`writable`" in "".join(said)


def test_programs_in_the_temp_folder_run(contained):
    lab = contained.start(FILES)
    with tempfile.TemporaryDirectory() as tools:
        write(Path(tools), {"tool": "#!/bin/sh\necho ran"})
        Path(tools, "tool").chmod(0o755)
        assert lab.measure(f"{tools}/tool").stdout == "ran\n"
        lab.env["PATH"] += f":{tools}"
        assert lab.measure("tool").stdout == "ran\n"
        lab.env["PATH"] = os.environ["PATH"]
        with tempfile.NamedTemporaryFile("w", suffix=".sh") as loose:
            print(f"{tools}/tool", file=loose, flush=True)
            assert lab.measure(f"sh {loose.name}").stdout == "ran\n"


def test_a_fixed_temp_file_is_private_under_bubblewrap(contained):
    lab = contained.start(FILES)
    with tempfile.NamedTemporaryFile(dir="/tmp") as stale:
        outcome = lab.measure(f"echo new > {stale.name} && cat {stale.name}")
        assert outcome.stdout == "new\n" if lab.sandbox == "bubblewrap" else "$TMPDIR" in outcome.hint
        assert stale.read() == b""


@pytest.mark.skipif(os.getuid() != 0 or not shutil.which("unshare"), reason="the user is ordinary already")
def test_all_this_holds_for_an_ordinary_user(tmp_path):
    """In a user namespace, so that the same Python stays readable: user 1000, with no capabilities."""
    become = ["unshare", "--map-user=1000", "--map-group=1000"]
    if subprocess.run([*become, "true"]).returncode:
        pytest.skip("no user namespaces here")
    tests = [
        __file__,
        f"{Path(__file__).with_name('test_worktrees.py')}::test_locked_files_are_named_or_cleared",
    ]
    pytest_ = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", f"--basetemp={tmp_path}/t"]
    chosen = ["-k", "writes_outside or ordinary_work or listed or sockets or locked or cases"]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run([*become, *pytest_, *tests, *chosen], capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stdout
