"""What is particular to sandbox-runtime. The tests of containment run on it too, where `srt` is installed."""

import os
import shutil

import pytest

from jumar.core.errors import JumarError
from jumar.core.workspace.containment import runtime
from jumar.core.workspace.containment.protocol import SandboxAccess
from jumar.core.workspace.processes import Command, NoSandbox
from tests.workspace.support import Lab, write

needs_srt = pytest.mark.skipif(not shutil.which("srt"), reason="needs @anthropic-ai/sandbox-runtime")


@pytest.fixture
def lab(tmp_path):
    yield (lab := Lab(tmp_path, "sandbox-runtime").start({"a": ""}))
    lab.close()


@pytest.fixture
def profile(tmp_path, monkeypatch):
    """Gives the Seatbelt profile that the package writes when Node says that it is on macOS. Nothing runs it."""
    monkeypatch.setattr(runtime, "_ask_package", runtime._ask_package.__wrapped__)
    pretend = 'Object.defineProperty(process, "platform", { value: "darwin" });\nconst {'
    monkeypatch.setattr(runtime, "_WRAP", runtime._WRAP.replace("const {", pretend))

    def written(**paths):
        places = dict.fromkeys(("work", "seen_at", "cwd", "temp"), f"{tmp_path}/work")
        empty = {"writable": [], "readable": [], "denied": [], "sockets": [], "links": {}}
        access = SandboxAccess(**places, read_only=False, **empty | paths)
        argv = runtime.SandboxRuntime().launch(access, Command(("true",), {})).command.argv
        return argv[argv.index("/usr/bin/sandbox-exec") + 2]

    return written


def test_a_path_is_split_only_around_a_hole_with_an_allowed_path_inside(tmp_path):
    write(tmp_path, {"a/other": "", "a/hole/work/x": "", "b/key": "", "b/data": ""})
    (tmp_path / "a/link").symlink_to("hole")
    allowed, holes = (
        [f"{tmp_path}/{name}" for name in names] for names in (("a", "a/hole/work", "b"), ("a/hole", "b/key"))
    )
    paths, left = (
        [os.path.relpath(path, tmp_path) for path in each] for each in runtime._flatten(allowed, holes)
    )
    assert (paths, left) == (["a/hole/work", "a/other", "b"], ["b/key"])


@needs_srt
def test_on_macos_the_network_is_open_and_sockets_are_closed(profile, tmp_path):
    text = profile(denied=[f"{tmp_path}"], writable=["/var/é x"], sockets=["/var/é x/tmux"])
    assert "(deny default" in text and "(allow network*)" not in text and '(remote ip "*:*")' in text
    assert f'(deny file-read*\n  (subpath "{tmp_path}")' in text
    reach = [line for line in text.splitlines() if "remote unix-socket" in line]
    assert [(line[1:].split()[0], line.split('"')[1]) for line in reach] == [
        ("allow", "/private/var/run/mDNSResponder"),
        ("allow", f"{tmp_path}/work"),
        ("allow", "/var/é x"),
        ("deny", "/var/é x/tmux"),
    ]


@needs_srt
def test_a_hidden_path_is_never_taken_for_a_pattern(profile):
    with pytest.raises(JumarError, match="as a pattern"):
        profile(denied=["/data/cases[1]"])


@needs_srt
def test_a_package_that_does_not_contain_fails_its_trial(monkeypatch):
    assert runtime.SandboxRuntime().obstacle() == ""
    monkeypatch.setattr(runtime, "_amend_bubblewrap", lambda *_: [])
    monkeypatch.setattr(runtime, "_amend_seatbelt", lambda *_: [])
    obstacle = runtime.SandboxRuntime().obstacle()
    assert all(words in obstacle for words in ("write anywhere", "read what is hidden", "reach sockets"))


@needs_srt
def test_a_sandbox_that_does_not_start_is_not_the_commands_failure(lab, monkeypatch):
    assert lab.measure("exit 1").code == 1
    broken = ["sh", "-c", "echo no namespace >&2; exit 1"]
    monkeypatch.setattr(runtime, "_amend_bubblewrap", lambda *_: broken)
    monkeypatch.setattr(runtime, "_amend_seatbelt", lambda *_: broken)
    with pytest.raises(NoSandbox, match="no namespace"):
        lab.measure("true")
