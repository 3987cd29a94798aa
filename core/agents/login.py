"""A login whose refresh token is good only once, shared by every call and kept in step with the operator's file.

Calls of all projects use one copy, in a folder that they may write, so each sees the others' refreshes and
locks. The operator's file is the truth. Only tokens that renew the ones in it go back.
"""

import errno
import fcntl
import json
import os
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from jumar.core.agents.credentials import Json, TokenFields, object_or_none
from jumar.core.store.locks import acquire, locked
from jumar.core.workspace.paths import empty, remove, text_or_empty

EARLY = 360  # seconds before a token expires from which an agent may refresh it
IN_FLIGHT = 60  # seconds that a refresh may take
_WRITING = 2  # seconds for which a file that does not parse is taken to be half written


class Agreed(Struct, frozen=True):
    """The login that the calls were last given."""

    login: Json = {}
    replaced: float = 0  # when the operator's own agent last changed its tokens under running calls


class Login(Struct, frozen=True):
    file: Path  # the operator's
    folder: Path  # jumar's, for this login
    link: Path  # to the shared copy, in one call's home
    tokens: TokenFields
    provider: str = ""  # the section that the call will use, where that is known

    @property
    def shared(self) -> Path:
        return self.folder / "shared"

    @property
    def copy(self) -> Path:
        return self.shared / self.link.name

    @property
    def busy(self) -> Path:
        """A file that exists while a refresh may be under way."""
        return self.shared / "refresh-due"

    def join(self) -> int:
        """Count a call in, for as long as the descriptor is open."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        with locked(self.folder / "lock"):
            self.shared.mkdir(0o700, exist_ok=True)
            self._sync()
            self._forget_if_unused()  # what a power cut left
            self._sync()
            descriptor = acquire(self.folder / "calls", shared=True)
        assert descriptor is not None
        return descriptor

    def leave(self, descriptor: int) -> None:
        with locked(self.folder / "lock"):
            fcntl.flock(descriptor, fcntl.LOCK_UN)  # a process that is just being started may hold a copy
            os.close(descriptor)
            self._sync()
            self._forget_if_unused()

    def sync(self) -> None:
        with locked(self.folder / "lock"):
            self._sync()

    def current(self) -> list[Json]:
        """The operator's tokens that the call may use."""
        sections = self.tokens.sections(object_or_none(_text(self.file)) or {})
        named = self.provider if self.tokens.section == "*" else ""
        return [each for key, each in sections.items() if named in (key, "")]

    def expires_within(self, seconds: float) -> bool:
        return any(self._expires_within(each, seconds) for each in self.current())

    def _expires_within(self, section: Json, seconds: float) -> bool:
        return 0 < self.tokens.expires(section) < time.time() + seconds

    def _sync(self) -> None:
        if not self.file.exists():  # the operator has logged out
            self._forget()
            return
        text, seen = _text(self.file), _text(self.copy)
        if (before := object_or_none(text)) is None:
            return
        agreed = Agreed(**object_or_none(_text(self.folder / "agreed")) or {})
        login = before
        for offer in (seen, _text(self.link)):  # an agent that saves by renaming replaces its link
            login = self._renewed(login, agreed, object_or_none(offer) or {})
        if login != before and not _replace(self.file, text, login, self.file.parent):
            return
        self._share(login, agreed, seen, replaced=self._differ(before, agreed.login))
        self._tidy()

    def _renewed(self, login: Json, agreed: Agreed, offer: Json) -> Json:
        """The operator's login, with those tokens of `offer` that renew it."""
        tokens = self.tokens
        given, offered = tokens.sections(agreed.login), tokens.sections(offer)
        for key, mine in tokens.sections(login).items():
            if key not in given or key not in offered or not tokens.renews(offered[key], given[key]):
                continue
            if tokens.filled(mine):
                # Nothing refreshes tokens that are new, so this refresh began with the login before them.
                late = time.time() < agreed.replaced + IN_FLIGHT and not self._expires_within(mine, EARLY)
                unchanged = mine[tokens.refresh] == given[key][tokens.refresh]
                take = (
                    unchanged
                    and not late
                    and offered[key] != given[key]
                    and tokens.renews(offered[key], mine)
                )
            else:  # the operator's agent has lost a race for the refresh, and has emptied its tokens
                take = not self._expires_within(offered[key], 0)
            if take:
                login = tokens.copied(key, offer, login)
        return login

    def _differ(self, login: Json, earlier: Json) -> bool:
        """Whether `login` has a refresh token in place of one that `earlier` had."""
        now, name = self.tokens.sections(login), self.tokens.refresh
        return any(
            key not in now or (self.tokens.filled(now[key]) and now[key][name] != each[name])
            for key, each in self.tokens.sections(earlier).items()
        )

    def _share(self, login: Json, agreed: Agreed, seen: str, *, replaced: bool) -> None:
        """Give the calls the operator's login. Emptied tokens are not passed on: a call may be renewing them."""
        given = self.tokens.sections(agreed.login)
        for key, each in self.tokens.sections(login).items():
            if key in given and not self.tokens.filled(each):
                login = login | {key: given[key]}
        copy = object_or_none(seen)
        with suppress(FileNotFoundError):
            if copy is None and abs(time.time() - self.copy.lstat().st_mtime) < _WRITING:
                return
        if copy != login and not _replace(self.copy, seen, login, self.folder):
            return
        if login != agreed.login:
            path, state = self.folder / "agreed", {"replaced": time.time() if replaced else agreed.replaced}
            _replace(path, _text(path), state | {"login": login}, self.folder)

    def _tidy(self) -> None:
        """Keep the marker true, the link a link, and the folder free of all but the agent's locks and drafts."""
        if not self.expires_within(EARLY):
            remove(str(self.busy))
        elif not os.path.lexists(self.busy):
            self.busy.touch(exist_ok=False)
        home = self.link.parent
        if object_or_none(_text(self.link)) is not None and home.resolve() == home:
            (draft := home / os.urandom(6).hex()).symlink_to(self.copy)
            draft.replace(self.link)
        for entry in self.shared.iterdir():
            with suppress(FileNotFoundError):
                age = time.time() - entry.lstat().st_ctime
                if age > IN_FLIGHT and entry not in (self.copy, self.busy) and ".lock" not in entry.name:
                    remove(str(entry))

    def _forget_if_unused(self) -> None:
        if (alone := acquire(self.folder / "calls", wait=False)) is not None:
            os.close(alone)
            if object_or_none(_text(self.file)) is not None:  # else the copy may be the only whole one
                self._forget()

    def _forget(self) -> None:
        empty(str(self.shared))
        (self.folder / "agreed").unlink(missing_ok=True)


def _text(path: Path) -> str:
    """The text of a file that is no link."""
    return "" if path.is_symlink() else text_or_empty(str(path))


def _replace(path: Path, expected: str, content: Json, drafts: Path) -> bool:
    """Replace a file in one step, unless somebody else has changed it meanwhile."""
    text, draft = json.dumps(content, indent=2), drafts / f".jumar-{os.urandom(6).hex()}"
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if _text(path) != expected:
            return False
        draft.replace(path)
    except OSError as error:
        if error.errno not in (errno.EBUSY, errno.EACCES, errno.EROFS) or path.is_symlink():
            raise
        path.write_text(text)  # a container may have this one file mounted
    finally:
        remove(str(draft))
    return True
