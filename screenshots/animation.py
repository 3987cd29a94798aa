"""Film the demo, from its first attempt to the approval: `python -m screenshots.animation`.

Each frame is what a real terminal showed, with a caption under it. The pace is set here, so that it does not
depend on the machine.
"""

import io
import os
import re
import tempfile
import time
from pathlib import Path

from PIL import Image

from jumar.core.supervisor.demo import make_demo
from screenshots.picture import DARK, picture
from tests.support import JUMAR, Repo
from tests.tui.app.terminal import Terminal

FILE = Path(__file__).with_name("demo.gif")
COLUMNS, ROWS = 100, 28
SEARCH_SECONDS = 11


def still(terminal):
    """The screen, once it is not half painted."""
    before, screen = None, terminal.screen(styled=True)
    while screen != before:
        time.sleep(0.03)
        before, screen = screen, terminal.screen(styled=True)
    return screen


def attempts(terminal):
    """The last screen of each attempt, until the app goes to the proposal."""
    screens, deadline = {}, time.monotonic() + 300
    while "Evidence" not in (screen := still(terminal)):
        assert time.monotonic() < deadline, f"The demo made no proposal:\n{screen}"
        if (made := re.search(r"([1-9]\d*)/\d+ attempts", screen)) and "final test" not in screen:
            screens[made[1]] = screen
    return list(screens.values())


def scenes(terminal):
    """Each screen, its caption, and the seconds for which it stays."""
    search = attempts(terminal)
    for screen in search:
        caption = "An agent makes changes. jumar measures each one, and keeps the gains."
        yield screen, caption, SEARCH_SECONDS / len(search)
    terminal.see("Measured afresh", "OFFSET_BITS", "a approve")
    time.sleep(1.5)  # the app refuses `a` until the diff has been on the screen
    yield still(terminal), "The result is a proposal, with its evidence and its diff.", 4.5
    yield still(terminal), "Nothing is merged until you press \x1b[7m a \x1b[27m.", 2
    terminal.press("a")
    terminal.see("Applied on main", "helped")
    yield still(terminal), "The commits are on your branch, and \x1b[7m z \x1b[27m would revert them.", 4


def frame(screen, caption):
    png = picture(f"{screen}\x1b[0m\n\x1b[1;33m {caption}\n", COLUMNS, DARK)
    drawn = Image.open(io.BytesIO(png)).convert("RGBA")
    ground = Image.new("RGBA", drawn.size, DARK.background_color.hex)  # a GIF has no soft corners
    return Image.alpha_composite(ground, drawn).convert("RGB")


def save(frames, seconds):
    """All frames share one palette, so that each stores only the pixels that have changed."""
    width, height = frames[0].size
    strip = Image.new("RGB", (width, height * len(frames)))
    for n, each in enumerate(frames):
        strip.paste(each, (0, n * height))
    palette = strip.quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(FILE, save_all=True, append_images=rest, duration=[1000 * each for each in seconds], loop=0)


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        os.environ.update(HOME=str(home), JUMAR_HOME=str(home / "jumar"))
        repo = Repo(make_demo(home / "squeeze"))
        try:
            with Terminal(JUMAR, "demo", repo.root, size=(COLUMNS, ROWS)) as terminal:
                screens, captions, seconds = zip(*scenes(terminal), strict=True)
        finally:
            repo.jumar("stop")
    save(list(map(frame, screens, captions)), seconds)
    print(f"{FILE.name}: {len(screens)} frames, {sum(seconds):.0f} s, {FILE.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
