"""Take the pictures: `python -m screenshots.make`. Needs tmux, and the Fira Code font.

Each is what a real terminal showed while `jumar` ran in it, on the project of stage.py.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from jumar.core.supervisor.demo import make_demo
from screenshots.picture import DARK, LIGHT, picture
from screenshots.stage import HERE, keep_working, live_a_day, make_project
from tests.support import JUMAR, Repo
from tests.tui.app.terminal import Terminal

WIDE, NARROW = (150, 40), (80, 24)


def shoot(terminal, name, *texts, theme=DARK):
    terminal.see(*texts)
    time.sleep(1.5)  # for the panels that are read in the background
    width = int(terminal.tmux("display", "-p", "#{pane_width}"))
    (HERE / f"{name}.png").write_bytes(picture(terminal.screen(styled=True), width, theme))
    print(f"{name}.png")


def tour(repo):
    with Terminal(JUMAR, cwd=repo.root, size=WIDE) as terminal:
        shoot(terminal, "overview", "speed #1", "speed #2", "OK")
        terminal.press("2")
        shoot(terminal, "approvals", "report.py")
        terminal.press("c", "j", "x")
        shoot(terminal, "commits", "report.py")
        terminal.press("c", "G", "k")
        terminal.see("program.md")
        terminal.press("BTab", "+", *"j" * 11)
        shoot(terminal, "replay", "Replay of scout")
        terminal.press("3")
        terminal.see("Attempts")
        terminal.press(*"jjjjjj")
        shoot(terminal, "history", "report.py")
        terminal.press("l", "l")
        shoot(terminal, "trends", "Importance")
        terminal.press("4")
        shoot(terminal, "experiments", "frontier")
        terminal.press("j")
        shoot(terminal, "ab-tests", "champion")
        terminal.press("j")
        shoot(terminal, "model-matrix", "verdict")
        terminal.press("5")
        shoot(terminal, "chains", "for you")
        terminal.press("6")
        shoot(terminal, "directives", "sealed")
        for key, name, text in (
            ("?", "help", "Everywhere"),
            (":", "palette", "Start the workflow"),
            ("o", "projects", "this one"),
        ):
            terminal.press("1", key)
            shoot(terminal, name, text)
            terminal.press("Escape")
            time.sleep(0.5)
    with Terminal(JUMAR, cwd=repo.root, size=(200, 40)) as terminal:
        terminal.see("Overview")
        terminal.press("2")
        shoot(terminal, "side-by-side-light", "report.py", theme=LIGHT)
    with Terminal(JUMAR, cwd=repo.root, size=NARROW, env={"NO_COLOR": "1"}) as terminal:
        shoot(terminal, "small-no-color", "speed #")


def first_run(root):
    repo = Repo(make_demo(root))
    repo.git("rm", "-q", "jumar.toml")
    repo.git("commit", "-qm", "Start with no config")
    with Terminal(JUMAR, cwd=root, size=NARROW) as terminal:
        shoot(terminal, "welcome", "no workflow yet")
        terminal.press("c")
        if "What should improve?" in terminal.see("What should improve"):
            terminal.press("else", "Enter")
        terminal.see("New workflow")
        terminal.press(
            "Shrink the compressed log", "Enter", "squeeze.py", "Enter", "python3 bench.py", "Enter"
        )
        shoot(terminal, "form", "bench.py")


def main():
    assert subprocess.getoutput("fc-list 'Fira Code' family").startswith("Fira"), (
        "Install the Fira Code font."
    )
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        os.environ.update(HOME=str(home), JUMAR_HOME=str(home / "jumar"))
        repo = make_project(home / "code" / "logtools")
        try:
            first_run(home / "code" / "squeeze")
            live_a_day(repo)
            keep_working(repo)
            tour(repo)
        finally:
            repo.jumar("stop")
            Repo(home / "code" / "squeeze").jumar("stop")


if __name__ == "__main__":
    main()
