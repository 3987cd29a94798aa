"""A real terminal: a tmux server of its own, with one command in it."""

import os
import shlex
import shutil
import subprocess
import tempfile
import time

import psutil
import pytest

needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")


class Terminal:
    def __init__(self, *argv, cwd=None, size=(120, 36), env=None):
        self.folder = tempfile.mkdtemp(prefix="jumar-tmux-")
        self.env = {**os.environ, "LANG": "C.UTF-8", "SHELL": "/bin/sh", **(env or {})}
        window = ("-x", size[0], "-y", size[1], "-c", cwd or ".", f"exec {shlex.join(map(str, argv))}")
        options = ("set", "-g", "status", "off", ";", "set", "-g", "remain-on-exit", "on", ";")
        self.tmux("start-server", ";", *options, "new-session", "-d", *window)
        self.process = psutil.Process(int(self.tmux("display", "-p", "#{pane_pid}")))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def tmux(self, *args, check=True):
        argv = ["tmux", "-u", "-S", f"{self.folder}/socket", "-f", os.devnull, *map(str, args)]
        return subprocess.run(argv, env=self.env, check=check, capture_output=True, text=True).stdout

    def screen(self, styled=False):
        return self.tmux("capture-pane", "-p", *(["-e", "-N"] if styled else []))

    def press(self, *keys):
        """All in one burst."""
        self.tmux("send-keys", *keys)

    def see(self, *texts, seconds=60):
        deadline = time.monotonic() + seconds
        while not all(text in (screen := self.screen()) for text in texts):
            assert time.monotonic() < deadline, f"{texts} never appeared on:\n{screen}"
            time.sleep(0.1)
        return screen

    def ended(self):
        try:
            return not self.process.is_running() or self.process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    def close(self):
        """Hangs up on the command."""
        self.tmux("kill-server", check=False)
        shutil.rmtree(self.folder, ignore_errors=True)
