"""A bare pseudo-terminal, for when the bytes themselves matter."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from contextlib import suppress

import psutil

WHERE = b"\x1b[6n"


class Wire:
    def __init__(self, *argv, cwd=None, size=(120, 36), env=None):
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        env = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8", **(env or {})}
        for name in ("COLUMNS", "LINES"):
            env.pop(name, None)
        self.heard = b""
        self.child = subprocess.Popen(
            ["setsid", "--ctty", *map(str, argv)], cwd=cwd, env=env, stdin=slave, stdout=slave, stderr=slave
        )
        self.process = psutil.Process(self.child.pid)
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        self.child.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def press(self, keys):
        os.write(self.master, keys.encode())

    def read(self, seconds):
        """What has come, or comes first within this time. Like any terminal, it says where its cursor is."""
        data = b""
        if select.select([self.master], [], [], seconds)[0]:
            with suppress(OSError):
                data = os.read(self.master, 1 << 16)
        self.heard += data
        self.press("\x1b[9;9R" * data.count(WHERE))
        return data

    def see(self, *texts, seconds=60):
        """Read on until these have all been sent."""
        deadline, data = time.monotonic() + seconds, b""
        while not all(text.encode() in data for text in texts):
            assert time.monotonic() < deadline, f"{texts} never came, only: {data[-2000:]!r}"
            data += self.read(0.1)
        return data

    def listen(self, seconds):
        deadline, data = time.monotonic() + seconds, b""
        while (left := deadline - time.monotonic()) > 0:
            data += self.read(left)
        return data
