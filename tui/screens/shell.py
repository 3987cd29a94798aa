"""What the app does for every page: it keeps keys and screen in step, asks the engine, and tells the result."""

import asyncio
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

from textual import events
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from jumar.core.errors import JumarError
from jumar.core.supervisor import Trust
from jumar.core.supervisor.records import RunRecord
from jumar.core.supervisor.status import Status
from jumar.tui.screens.dialogs import confirm
from jumar.tui.screens.trust import TrustDialog
from jumar.tui.session import Session
from jumar.tui.widgets.bars import KeyBar, Notice
from jumar.tui.widgets.panel import Surface

T = TypeVar("T")
LINGER = 8  # seconds for which a message stays, if no key is pressed; a judgement
CONTROLS = {
    "pause": ("Pausing", "Paused {}: a call that is under way ends first."),
    "resume": ("Resuming", "Resumed {}."),
    "stop": ("Stopping", "Stopped {}."),
}


class TerminalDriver(LinuxDriver):
    """Textual's driver, which also lets the app write to the terminal, in turn with what is painted."""

    def __init__(self, app: "AppShell", **options: Any) -> None:
        super().__init__(app, **options)
        app.write = self.write


class AppShell(App[str], inherit_bindings=False):
    def __init__(self, folder: Path | str, read_only: bool) -> None:
        super().__init__(TerminalDriver, ansi_color=True)
        self.write: Callable[[str], None] = lambda _: None
        self.session = Session(folder, read_only, self.call_later, self.complain)
        self.message: Notice | None = None
        self.farewell = ""
        self.unsaved: list[str] = []  # the directives whose edits leaving would lose
        self.stamp: Hashable = None
        self.awaited = ""  # the run whose proposal is opened when it ends
        self._asked = self._answered = 0
        self._announced = {item.occasion for item in self.session.status.attention}
        self._shown_title = ""

    async def go(self, name: str, **wanted: Any) -> None:
        """Open a page, at what `wanted` names."""
        raise NotImplementedError

    async def on_event(self, event: events.Event) -> None:
        """Keys and `call_later` both pass here, so a JumarError in either is a message, and not the app's end."""
        if isinstance(event, events.CursorPosition):
            self._answered += 1
            return
        if isinstance(event, events.Key) and not event.is_forwarded:
            if self.message and self.message.tone != "busy":
                self._say(None)
            await self._catch_up()
        try:
            await super().on_event(event)
        except (JumarError, OSError) as error:
            self.complain(str(error))

    async def _catch_up(self) -> None:
        """Let a text field take in the letters that were typed before this key."""
        taken = asyncio.Event()
        if self.focused and not isinstance(self.focused, Surface) and self.focused.call_later(taken.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(taken.wait(), 1)

    def announce(self, status: Status) -> None:
        """Put the count of what needs the operator in the terminal's title, and ring for what is new.

        The title holds nothing that an agent wrote.
        """
        occasions = {item.occasion for item in status.attention}
        if occasions - self._announced:
            self.write("\a")
        self._announced = occasions
        name = re.sub(r"[^\w .-]", "", Path(status.project).name)[:40]
        title = f"({len(occasions)}) jumar: {name}" if occasions else f"jumar: {name}"
        if title != self._shown_title:
            self._shown_title = title
            self.write(f"\x1b]2;{title}\x1b\\")

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Lend the terminal to another program, and take it back before an error is shown."""
        failure = None
        with self.suspend():
            try:
                yield
            except (JumarError, OSError) as error:
                failure = error
        self._shown_title = ""  # an editor sets its own
        if failure:
            self.complain(str(failure))

    def receipt(self) -> int:
        """Ask the terminal where its cursor is. The answer comes behind every key that was pressed before."""
        self._asked += 1
        self.write("\x1b[6n")
        return self._asked

    def has_seen(self, receipt: int) -> bool:
        """Whether the terminal had caught up when this key was pressed. Behind a stalled link it had not."""
        return self._answered >= receipt or not self._answered  # some terminals never answer

    # Messages and requests

    def tell(self, text: str) -> None:
        self._say(Notice(text, "done"))

    def complain(self, text: str) -> None:
        self._say(Notice(text, "wrong"))

    def _say(self, message: Notice | None) -> None:
        self.message = message
        if message and message.tone == "done":
            self.set_timer(LINGER, lambda: self._say(None) if self.message is message else None)
        for bar in self.screen.query(KeyBar):
            bar.show(message)

    def act(self, doing: str, work: Callable[[], T], done: str | Callable[[T], str]) -> None:
        """Ask something of the engine. `done` is the message for its success, or makes that from the answer."""

        def finished(result: T) -> None:
            self.tell(done(result) if callable(done) else done)

        self._say(Notice(f"{doing}…", "busy"))
        self.session.run(object(), work, finished)

    async def launch(self, doing: str, work: Callable[[], T], done: str | Callable[[T], str]) -> None:
        """Like `act`, for a request that may start a run."""
        await self.once_trusted(partial(self.act, doing, work, done))

    async def ask_trust(self, then: Callable[[], object] = lambda: None) -> None:
        """Show what the config asks for. After a yes, trust just that, and go on with `then`."""

        def trusted(_: Trust) -> str:
            self.call_later(then)
            return "The project is trusted."

        shown = self.session.jumar.trust_status()
        yes = partial(self.act, "Trusting", partial(self.session.jumar.trust, shown), trusted)
        await TrustDialog(shown, None if shown.trusted or self.session.read_only else yes).open()

    async def once_trusted(self, work: Callable[[], object]) -> None:
        """Starting work trusts the project, so the operator first sees what still waits for that."""
        if self.session.jumar.trust_status().withheld and not self.session.read_only:
            await self.ask_trust(work)
        else:
            work()

    async def start(self, name: str, input: str = "", *, awaited: bool = False) -> None:
        def started(run: RunRecord) -> str:
            self.awaited = run.id if awaited else self.awaited
            if run.error:
                self.call_later(self.complain, run.error)
            elif run.id in live:
                return f"{name} is under way{', and has your words' if input else ' already'}."
            return f"Started {name}."

        live = [run.id for run in self.session.status.runs if run.workflow == name]
        work = partial(self.session.views.start, name, input)
        begin = partial(self.launch, f"Starting {name}", work, started)
        if not live and not self.session.read_only and (forecast := self.session.jumar.forecast(name)):
            await confirm(f"Start {name}?", forecast, "Start it", begin)
        else:
            await begin()

    def control(self, verb: Literal["pause", "resume", "stop"], target: str = "") -> None:
        doing, done = CONTROLS[verb]
        work = partial(self.session.jumar.control, verb, target)
        self.act(doing, work, done.format(target or "everything"))
