"""Keeping a login in step during one call. A process of its own does it, since that outlives a killed engine."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from jumar.core.agents.credentials import Json
from jumar.core.agents.login import EARLY, Login
from jumar.core.agents.protocol import AgentDead, AgentError
from jumar.core.store.locks import acquire
from jumar.core.workspace.processes import Stop
from jumar.core.workspace.processes.reaper_main import BUSY_WAIT

_PERIOD = 0.05  # seconds between two looks at the files
_TURN = 30  # the most seconds that a call waits for another to refresh the login
_SETTLE = 2  # seconds for the winner of a race to save its tokens, or for a killed agent to be gone


class LoginUse:
    """One call's use of a login.

    `unused` is shared among an agent's calls. It lists expired tokens that the agent has done without, as it does
    when it has a key too. Nobody waits for those to be refreshed.
    """

    def __init__(self, login: Login, unused: list[list[Json]]) -> None:
        self.login, self._unused = login, unused
        self._turn: int | None = None
        self._before: list[Json] = []

    @property
    def busy(self) -> str:
        return "" if self._before in self._unused else str(self.login.busy)

    @contextmanager
    def during_call(self, stop: Stop) -> Iterator[None]:
        with _kept_in_step(self.login):
            try:
                _wait(self._may_start, _TURN, stop.wait)
                self._before = self._latest()
                yield
            except AgentDead as error:
                # Another process may have spent the refresh token first, and be about to save the new one.
                _wait(self._renewed, BUSY_WAIT if self._due() else _SETTLE, time.sleep)
                if self._renewed():
                    raise AgentError(f"The login changed during the call. {error}", error.usage) from None
                raise
            finally:
                self._end_turn()

    def answered(self) -> None:
        """The provider has answered, so the agent has refreshed the login if it needs it."""
        if self._turn is not None:
            if self._latest() == self._before and self.login.expires_within(0):
                self._unused.append(self._before)
            self._end_turn()

    def _may_start(self) -> bool:
        """When a refresh is due one call goes first, since only Claude Code has a refresh lock."""
        if not self._due():
            return True
        self._turn = acquire(self.login.folder / "turn", wait=False)
        return self._turn is not None

    def _end_turn(self) -> None:
        if self._turn is not None:
            os.close(self._turn)
            self._turn = None

    def _renewed(self) -> bool:
        now = self._latest()
        return bool(now) and now != self._before and all(map(self.login.tokens.filled, now))

    def _due(self) -> bool:
        return self.login.expires_within(EARLY) and self.login.current() not in self._unused

    def _latest(self) -> list[Json]:
        with _saving(self.login):
            self.login.sync()
        return self.login.current()


@contextmanager
def _kept_in_step(login: Login) -> Iterator[None]:
    with _saving(login):
        counted = login.join()
    try:
        encoded = msgspec.json.encode(login, enc_hook=str).decode()
        argv = [sys.executable, "-P", "-m", __name__, encoded, str(counted)]
        with subprocess.Popen(
            argv,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            pass_fds=[counted],
            start_new_session=True,
        ) as process:
            try:
                yield
            finally:
                process.communicate(b"!")
    finally:
        with _saving(login):
            login.leave(counted)


@contextmanager
def _saving(login: Login) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AgentDead(
            f"The login {login.file} cannot be kept up to date ({error.strerror}): "
            f"make it and {login.folder} writable, and run again."
        ) from None


def _wait(condition: Callable[[], bool], seconds: float, sleep: Callable[[float], None]) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        sleep(_PERIOD)


def _serve(login: Login, counted: int) -> None:
    """Sync until standard input brings a byte. If it closes instead, the engine is dead: see the agent out."""

    def step(seconds: float) -> None:
        time.sleep(seconds)
        with suppress(OSError):  # the next step tries again, and the engine reports what lasts
            login.sync()

    while not select.select([0], [], [], _PERIOD)[0]:
        step(0)
    if not os.read(0, 1):
        _wait(lambda: not login.busy.exists(), BUSY_WAIT, step)
        _wait(lambda: False, _SETTLE, step)
        login.leave(counted)


if __name__ == "__main__":
    _serve(
        msgspec.json.decode(sys.argv[1], type=Login, dec_hook=lambda _, text: Path(text)), int(sys.argv[2])
    )
