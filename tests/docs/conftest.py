import os
import re
import shlex
import subprocess
import sys

import pytest

from jumar.core.supervisor import Supervisor
from tests.support import JUMAR

ONCE = 'noise = "low"\nprobe = false'
# It speaks Claude Code's stream, and its reply is the one line that the script prints.
CLAUDE = r"""#!/bin/sh
prompt=$(cat)
said=$(%s)
printf '{"type": "assistant", "message": {"id": "1", "model": "claude-sonnet-4-5", '
printf '"usage": {"input_tokens": 9, "output_tokens": 9}, "content": [{"type": "text", "text": "%%s"}]}}\n' "$said"
echo '{"type": "result", "subtype": "success", "is_error": false}'
"""


class Reader:
    """A reader's account: a home, and a PATH with jumar, Python and only a scripted coding agent."""

    def __init__(self, repo, home):
        self.repo, self.home = repo, home
        self.env = {
            "HOME": str(home),
            "PATH": f"{home}/bin:/usr/bin:/bin",
            "JUMAR_HOME": os.environ["JUMAR_HOME"],
            "ANTHROPIC_API_KEY": "planted-dummy-0001",
            "LANG": "C.UTF-8",
            "OPENBLAS_NUM_THREADS": "1",
        }
        (home / "bin").mkdir(parents=True)
        (home / "bin/jumar").symlink_to(JUMAR)
        (home / "bin/python3").symlink_to(os.path.realpath(sys.executable))
        (home / ".gitconfig").write_text("[user]\nname = Reader\nemail = reader@example.com\n")
        self.claude("echo Nothing")

    def claude(self, script):
        (self.home / "bin/claude").write_text(CLAUDE % script)
        (self.home / "bin/claude").chmod(0o755)

    def shell(self, script, cwd=None):
        done = subprocess.run(
            ["sh", "-ec", f"exec 2>&1\n{script}"],
            cwd=cwd or self.repo.root,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert not done.returncode, f"{script}\n{done.stdout}"
        return done.stdout

    def follow(self, script, *, once=False):
        """Run a page's commands, with one attempt in place of hours. With `once`, verify is not repeated."""
        if once:
            script = script.replace("git add", f"echo '{ONCE}' >> jumar.toml; git add")
        return self.shell(re.sub(r"--for \d+h", "--iterations 1", script))

    def save(self, *texts):
        """Write blocks whose first line is a comment with the file's name."""
        self.repo.write({shlex.split(text.partition("\n")[0])[1]: text for text in texts})

    def result(self, name):
        """A workflow's attempts after the baseline, and its one proposal with the diff."""
        with Supervisor(self.repo.root, read_only=True) as jumar:
            (proposal,) = jumar.approvals()
            return jumar.history(name)[1:], proposal, jumar.diff(proposal.id)


@pytest.fixture
def reader(repo, tmp_path):
    return Reader(repo, tmp_path / "reader")
