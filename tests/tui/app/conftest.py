import asyncio
import time
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.binding import Binding

from jumar.core.supervisor import Supervisor
from jumar.tui.app import JumarApp


def key_name(character):
    """Textual's name for a key. A binding's list of keys cannot hold a space or a comma as it is."""
    spelled = {" ": "space", ",": "comma"}.get(character, character)
    return next(iter(Binding.make_bindings([(spelled, "")]))).key


class Operator:
    """Presses keys in bursts, as a slow link delivers them, and reads the screen."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def press(self, *keys):
        for key in keys:
            name, character = (key_name(key), key) if len(key) == 1 else (key, None)
            self.app.post_message(events.Key(name, character))

    @property
    def screen(self):
        """The text of each widget that is in view, one after another."""
        shown = [each for each in self.app.screen.query("*") if each.region and each.is_on_screen]
        return "\n".join(row.text for each in shown for row in each.render_lines(each.region.reset_offset))

    async def until(self, condition):
        deadline = time.monotonic() + 60
        while not (value := condition()):
            assert time.monotonic() < deadline and not self.app.return_code, self.screen
            await asyncio.sleep(0.05)
        return value

    async def see(self, *texts, without=()):
        """Wait for these texts on a screen whose panels have all been read, as a person would."""

        def shown():
            if any(isinstance(job, tuple) for job in self.app.session.running):
                return False
            screen = self.screen
            return all(text in screen for text in texts) and not any(text in screen for text in without)

        await self.until(shown)
        return self.screen


@pytest.fixture
def console(repo):
    """`async with console() as operator` opens the app on `repo`."""

    @asynccontextmanager
    async def opened(size=(120, 36), **options):
        app = JumarApp(repo.root, **options)
        try:
            async with app.run_test(size=size) as pilot:
                yield Operator(app, pilot)
        finally:
            app.session.close()

    return opened


@pytest.fixture
def jumar(repo):
    """Another operator, who keeps the engine up."""
    with Supervisor(repo.root) as supervisor:
        supervisor.trust()
        supervisor.engine.attach()
        yield supervisor
