"""What a command can read of the home folder, the tools' settings and the repository's config."""

import os
import shutil
import subprocess
import sys

import pytest

from jumar.core.workspace.containment import bubblewrap, landlock, protocol
from jumar.core.workspace.containment.sandbox import BACKENDS
from tests.workspace.support import git, write

DUMMY = "planted0dummy0value"
CREDENTIALS = (
    *(".ssh/id_ed25519", ".ssh/config", ".aws/credentials", ".git-credentials", ".netrc", "notes.txt"),
    *("code/other/.env", "code/other/main.py", ".config/new-tool/login", ".cache/huggingface/token"),
    *(".cargo/credentials.toml", ".local/share/uv/credentials/credentials.toml", ".local/share/keyrings/a"),
)


@pytest.fixture
def home(contained, monkeypatch):
    monkeypatch.setenv("HOME", contained.env["HOME"])
    monkeypatch.delenv("GIT_CONFIG_GLOBAL", raising=False)
    return contained.folder / "user"


def script(lab, text, config={}, **fields):  # noqa: B006
    """As an agent runs things: the command line itself names no path."""
    with lab.lease(**config) as tree:
        return lab.sh(tree, "sh", stdin=text, **fields)


def program(folder, name, text):
    write(folder, {name: f"#!/bin/sh\n{text}\n"})
    (folder / name).chmod(0o755)


@pytest.mark.parametrize("place", ["user/code/mine", "elsewhere/mine"])
def test_credentials_and_other_projects_are_closed(contained, home, place):
    lab = contained.start({"a": ""}, name=place)
    write(
        home, dict.fromkeys(CREDENTIALS, DUMMY) | {".cache/huggingface/hub/m": "model ", ".cargo/bin/x": ""}
    )
    write(lab.top.parent, {"beside/.env": DUMMY})
    lab.env |= {
        "XDG_CONFIG_HOME": f"{home}/.config",
        "PROJECTS": str(lab.top.parent),
        "CARGO_HOME": f"{home}/.cargo",
    }
    lab.env["PATH"] += f":{home}:{home}/.cargo/bin"
    text = f"cat {lab.top.parent}/beside/.env; cd; cat .cache/huggingface/hub/m {' '.join(CREDENTIALS)}"
    assert script(lab, text).stdout == "model "
    assert (
        lab.measure("cat ~/.ssh/config ~/.aws/* ~/code/other/.env ~/.netrc ~/.cache/huggingface/token").stdout
        == ""
    )
    lab.sandbox = False
    assert script(lab, text).stdout.count(DUMMY) == len(CREDENTIALS) + 1


def test_a_refused_read_names_the_setting_that_opens_it(contained, home):
    lab = contained.start({"a": ""})
    write(home, {"data/x": "data", "data/.env": DUMMY, ".aws/config": "region"})
    assert f"{home}/data/x: list it under `readable`" in script(lab, "cat ~/data/x").hint
    text = "cat ~/data/x ~/data/.env ~/.aws/config; echo new >~/data/x"
    assert script(lab, text, {"readable": ("~/data",)}).stdout == "data"
    assert script(lab, text, {"readable": ("~",)}).stdout == "data"
    assert script(lab, text, {"readable": ("~/.aws", "~/data/.env")}).stdout == f"{DUMMY}region"
    assert script(lab, text, readable=(f"{home}/.aws",)).stdout == "region"
    assert script(lab, text, {"readable": ("~/data",), "hidden": ("~/data/x",)}).stdout == ""
    assert (home / "data/x").read_text() == "data"


def test_toolchains_and_named_paths_work_with_no_setting(contained, home):
    lab = contained.start({"a": ""})
    write(
        home,
        {"opt/tool/lib/word": "1", "bench/helper": "2", "my data/x": "3", "sets/y": "4", "big/torch/w": "5"},
    )
    program(home, "opt/tool/bin/tool", 'cat "$(dirname "$(readlink -f "$0")")/../lib/word"')
    program(home, "bench/run.sh", 'cat "$(dirname "$0")/helper"')
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/tool").symlink_to(home / "opt/tool/bin/tool")
    (home / ".cache").symlink_to(home / "big")
    lab.env |= {"PATH": f"{home}/.local/bin:{lab.env['PATH']}", "SETS": f"{home}/sets"}
    line = 'tool; sh ~/bench/run.sh; cat "$HOME/my data/x" $SETS/y; cd; cat .cache/torch/w'
    assert lab.measure(line).stdout == "12345"


def test_a_linked_environment_brings_its_python_and_editable_installs(contained, home):
    lab = contained.start({"a": ""})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", lab.top / ".venv"], check=True)
    write(home, {"code/lib/mine.py": "print('imported')"})
    write(next((lab.top / ".venv/lib").glob("*/site-packages")), {"mine.pth": f"{home}/code/lib"})
    lab.env["PATH"] = "/usr/bin:/bin"
    assert lab.measure(".venv/bin/python -c 'import mine'").stdout == "imported\n"


def test_a_link_that_came_with_the_clone_opens_nothing(contained, home):
    write(home, {"papers/x": DUMMY})
    (top := contained.folder / "clone").mkdir()
    (top / "vendor").symlink_to(home / "papers")
    lab = contained.start({"a": ""}, name="clone")
    assert script(lab, "cat vendor/x ~/papers/x").stdout == ""
    with lab.pool.scratch(lab.config()) as folder:
        assert lab.sh(folder, "sh", stdin="cat ~/papers/x").stdout == ""


def test_index_settings_arrive_without_their_logins_but_for_the_operators_setup(contained, home):
    lab = contained.start({"a": ""})
    npm = f"registry=https://npm.invalid/\n//npm.invalid/:_authToken={DUMMY}\n"
    write(
        home,
        {".npmrc": npm, ".config/pip/pip.conf": f"[global]\nindex-url = https://me:{DUMMY}@pip.invalid/\n"},
    )
    outcome = script(lab, "cat ~/.npmrc ~/.config/pip/pip.conf $npm_config_userconfig $PIP_CONFIG_FILE")
    assert outcome.stdout == "registry=https://npm.invalid/\n[global]\nindex-url = https://pip.invalid/\n"
    write(home, {".nvm/etc/npmrc": npm, ".nvm/README": "open"})
    assert script(lab, "cat ~/.nvm/etc/npmrc ~/.nvm/README").stdout == "open"
    setup = "cat a >/dev/null; cd; grep -c authToken .npmrc >$OLDPWD/seen; true"
    assert lab.measure("cat seen", setup=f"{setup} # 1").stdout == "1\n"
    assert lab.measure("cat seen", lab.attempt("echo 2 >a"), setup=f"{setup} # 2").stdout == ""


def test_git_works_with_no_password_in_reach(contained, home):
    write(home, {".gitconfig": f"[user]\nname = Op\n[github]\ntoken = {DUMMY}\n"})
    lab = contained.start({"a": "1\n"})
    git(lab.top, "remote", "add", "origin", f"https://me:{DUMMY}@git.invalid/x")
    git(lab.top, "config", "http.https://git.invalid/.extraheader", f"AUTHORIZATION: basic {DUMMY}")
    git(lab.top, "tag", "v1")
    git(lab.top, "pack-refs", "--all")
    write(lab.top, {".git/FETCH_HEAD": DUMMY, ".git/modules/m/config": DUMMY})
    search = (
        f"git config -l; grep -Rsh planted $(git rev-parse --git-common-dir) '{lab.top}/.git' ~/.gitconfig"
    )
    assert DUMMY not in script(lab, search).stdout
    work = "echo 2 >a; git status -s; git diff | tail -1; git log --format=%s v1; "
    work += "git config user.name; git remote get-url origin"
    outcome = script(lab, work)
    assert (outcome.stdout, outcome.stderr) == (" M a\n+2\nFirst\nOp\nhttps://git.invalid/x\n", "")


def test_the_trial_passes_where_bubblewrap_starts():
    line = "bwrap --ro-bind / / --dev /dev --proc /proc --unshare-pid true"
    starts = not subprocess.run(line, shell=True, capture_output=True).returncode
    assert starts == (not BACKENDS["bubblewrap"].obstacle())


def test_landlock_is_not_chosen_where_seccomps_listener_is_taken(contained):
    if contained.sandbox != "landlock":
        pytest.skip("only Landlock takes the listener")
    code = "from jumar.core.workspace.containment.sandbox import *; print(BACKENDS['landlock'].obstacle())"
    assert (
        "seccomp's one listener" in contained.start({"a": ""}).measure(f'{sys.executable} -c "{code}"').stdout
    )


def test_the_advice_fits_the_cause(monkeypatch):
    for module in (bubblewrap, landlock):
        monkeypatch.setattr(module, "trial", lambda _: "refused")
    monkeypatch.setattr(bubblewrap, "_program", lambda: "bwrap")
    monkeypatch.setattr(bubblewrap, "text_or_empty", lambda path: "1" if "apparmor" in path else "")
    monkeypatch.setattr(bubblewrap, "_CONTAINER", ())
    assert "AppArmor" in BACKENDS["bubblewrap"].obstacle()
    monkeypatch.setattr(bubblewrap, "_CONTAINER", (protocol.__file__,))
    assert "--security-opt" in BACKENDS["bubblewrap"].obstacle()
    wsl = os.uname_result(("Linux", "pc", "6.6.87-microsoft-standard-WSL2", "", "x86_64"))
    monkeypatch.setattr(os, "uname", lambda: wsl)
    assert any(words in BACKENDS["landlock"].obstacle() for words in (".wslconfig", "too old"))


def test_git_keeps_the_operators_ignore_rules(contained, home):
    write(home, {"ignored": "*.swp\n", ".gitconfig": "[core]\nexcludesfile = ~/ignored\n"})
    assert contained.start({"a": ""}).measure("touch x.swp y; git status -s").stdout == "?? y\n"


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs Git LFS")
def test_git_diff_shows_a_changed_lfs_file(contained):
    lab = contained.start({".gitattributes": "*.bin filter=lfs\n", "a.bin": "old\n"})
    outcome = lab.measure("echo new >>a.bin; git -c 'filter.lfs.process=git-lfs filter-process' diff")
    assert "+oid sha256:" in outcome.stdout, outcome.tail()


def test_the_advice_names_the_real_obstacle(contained, home):
    lab = contained.start({"a": ""})
    write(home, {"data/x": "1"})
    (lab.top / "tracked").symlink_to(home / "data")
    git(lab.top, "add", "tracked")
    git(lab.top, "commit", "-qm", "Link")
    write(lab.top, {".env": f"API_KEY={DUMMY}\n"})
    lab.open(lab.top)
    assert f"may not read {home}/data/x" in lab.measure("cat tracked/x").hint
    assert f"may not write to {home}/data/new" in lab.measure("echo 1 >$(echo ~)/da''ta/new").hint
    advice = lab.measure("cat .env").hint
    assert "`link`" in advice and "commit it" not in advice
    with lab.lease(link=(".env",)) as tree:
        assert tree.places.variables() == {"API_KEY": DUMMY}
