import asyncio
import time
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.keys import _character_to_key

from jumar.core.supervisor import Supervisor
from jumar.tui.console import Console


class Operator:
    """Presses keys in bursts, as a slow link delivers them, and reads the screen."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def press(self, *keys):
        for key in keys:
            name, character = (_character_to_key(key), key) if len(key) == 1 else (key, None)
            self.app.post_message(events.Key(name, character))

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)

    async def until(self, condition):
        deadline = time.monotonic() + 60
        while not (value := condition()):
            assert time.monotonic() < deadline and not self.app._exception, self.screen
            await asyncio.sleep(0.05)
        return value

    async def see(self, *texts, without=()):
        """Wait for these texts on a screen whose panels have all been read, as a person would."""

        def shown():
            if any(isinstance(job, tuple) for job in self.app.session._running):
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
        app = Console(repo.root, **options)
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
        supervisor.link.attach()
        yield supervisor
