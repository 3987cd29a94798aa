"""Whole runs with four workers of each real program, on a subscription's login that must be refreshed.

JUMAR_LOGIN_TRIALS says how often the numbered tests run. All need a network namespace that has only loopback.
"""

import os
import random
import re
import signal
import socket
import subprocess
import threading
import time

import pytest

from jumar.core.agents import CODING_AGENTS
from jumar.core.engine.ipc import is_held
from tests.agents.cases import MODELS, shell
from tests.agents.mock_server import Say
from tests.agents.real.login_server import LoginServer
from tests.agents.real.rig import LOGINS
from tests.agents.support import config_for
from tests.support import JUMAR, until

pytestmark = pytest.mark.skipif(
    [name for _, name in socket.if_nameindex()] != ["lo"],
    reason="these programs call their makers: run them under `bwrap --dev-bind / / --unshare-net`",
)
ROTATING = ("claude", "codex", "opencode")
WORKERS = 4
TRIALS = range(int(os.environ.get("JUMAR_LOGIN_TRIALS", "1")))
OWN_SESSION = {
    "claude": ["--print", "Hello"],
    "codex": ["exec", "--skip-git-repo-check", "Hello"],
    "gemini": ["--skip-trust", "--prompt", "Hello"],
    "opencode": ["run", "--pure", "--title", "Hello", "Hello"],
}


class Trial:
    def __init__(self, name, repo, folder):
        self.name, self.repo, self.folder, self.home = name, repo, folder, folder / "user"
        self.model = "openai/gpt-5.5" if name == "opencode" else MODELS[name]
        self.server = LoginServer(name, lambda seen: Say("Nothing to do"), folder / "tls")
        self.first_reply = Say("Nothing to do")

    def start(self, **login):
        self.env = self.server.log_in(self.home, **login) | {"JUMAR_HOME": str(self.folder / "home")}
        command = [JUMAR, "run", "grow", f"--iterations={WORKERS}", "--json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        return subprocess.Popen(command, cwd=self.repo.root, env=self.env, text=True, **pipes)

    def meet(self, then=lambda: None):
        """Hold the workers' first requests until all four are there, which shows that they run side by side."""
        barrier, self.met = threading.Barrier(WORKERS, action=then, timeout=240), False

        def script(seen):
            if not self.met and "Raise the number" in seen.text:
                barrier.wait()
                self.met = True
                return self.first_reply
            return Say("Nothing to do")

        self.server.script = script

    def finish(self, run):
        _, errors = run.communicate()
        assert run.returncode == 0, errors
        assert self.met
        assert self.server.knows(self.home)
        assert not list(self.folder.glob("home/logins/*/shared/*"))

    def kill(self, run):
        (lock,) = self.folder.glob("home/projects/*/engine.lock")
        run.kill()  # or it would start another engine
        os.kill(int(lock.read_text()), signal.SIGKILL)

    def settle(self, run):
        """Wait until nothing is left that could refresh or save the login."""
        run.communicate()
        (calls,) = self.folder.glob("home/logins/*/calls")
        until(lambda: not is_held(calls))

    def own_session(self):
        """The operator's own agent, outside jumar."""
        command = [self.name, *OWN_SESSION[self.name], "--model", self.model]
        return subprocess.run(command, cwd=self.home, env=self.env, input="", capture_output=True, text=True)

    def assert_own_session_works(self):
        answered = []  # the server asks its script only after it has accepted the token
        self.server.script = lambda seen: answered.append(seen) or Say("Hello")
        done = self.own_session()
        assert done.returncode == 0 and answered, done.stdout + done.stderr

    def expire(self):
        """Let the access token's time run out, for the server and in the operator's file."""
        self.server.access.clear()
        file = self.home / LOGINS[self.name]
        file.write_text(re.sub(r'("expires(At)?": )\d+', r"\g<1>1000", file.read_text()))


@pytest.fixture
def trial(name, backend, repo, tmp_path):
    trial = Trial(name, repo, tmp_path)
    config = config_for(name, trial.model, backend, workers=WORKERS)
    repo.commit({"number.txt": "1\n", "jumar.toml": config})
    with trial.server:
        yield trial


@pytest.mark.parametrize("name", CODING_AGENTS)
@pytest.mark.parametrize("number", TRIALS)
def test_four_workers_start_on_an_expired_login(name, number, trial):
    trial.meet()
    trial.finish(trial.start())
    assert trial.server.refused == 0
    assert trial.server.refreshed == 1 or name == "gemini"
    if number == 0:
        trial.expire()
        trial.assert_own_session_works()


@pytest.mark.parametrize("name", ROTATING)
def test_the_token_expires_while_four_calls_run(name, trial):
    trial.first_reply = shell(name, "true")
    trial.meet(then=trial.expire)
    trial.finish(trial.start(lifetime=3600))
    assert trial.server.refreshed == 1
    assert trial.server.refused == 0 or name != "claude"  # the others have no refresh lock


@pytest.mark.parametrize("name", ROTATING)
def test_the_engine_is_killed_between_a_refresh_and_its_answer(name, trial):
    trial.server.on_refresh = lambda: (trial.kill(run), time.sleep(1))  # a slow network
    run = trial.start()
    trial.settle(run)
    assert (trial.server.refreshed, trial.server.refused) == (1, 0)
    assert trial.server.knows(trial.home)


@pytest.mark.parametrize("name", ROTATING)
@pytest.mark.parametrize("number", TRIALS)
def test_the_engine_is_killed_at_a_random_moment(name, number, trial):
    trial.server.script = lambda seen: shell(name, "true")  # the calls never end
    run = trial.start()
    until(lambda: list(trial.folder.glob("home/logins/*/turn")))
    time.sleep(random.Random(number).uniform(0, 2))
    trial.kill(run)
    trial.settle(run)
    assert trial.server.knows(trial.home)


@pytest.mark.parametrize("name", ROTATING)
def test_a_revoked_login_stops_the_run_and_is_left_as_it_was(name, trial):
    run = trial.start()
    trial.server.good.clear()
    before = (trial.home / LOGINS[name]).read_text()
    run.communicate()
    assert run.returncode == 1
    assert (trial.home / LOGINS[name]).read_text() == before


@pytest.mark.parametrize("name", ROTATING)
def test_the_operators_own_session_loses_the_race_for_a_refresh(name, trial):
    trial.server.on_refresh = trial.own_session
    trial.meet()
    trial.finish(trial.start())
    assert trial.server.refused
    trial.assert_own_session_works()
