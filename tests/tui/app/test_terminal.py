"""The real command on a real terminal."""

import re
import signal
import sys
from pathlib import Path

from tests.support import JUMAR, until
from tests.toy import config, task
from tests.tui.app.terminal import Terminal, needs_tmux
from tests.tui.app.wire import Wire

TRICKS = r"printf 'shown\033[8mhidden \033]0;title\007 \342\200\256evil [bold]x[/] \302\233\n'"


def test_hostile_text_reaches_the_terminal_as_text_in_16_colours_or_none(repo):
    command = f'{TRICKS} | tee "$({TRICKS} | head -c 20 | tr -d /).txt"'
    repo.commit({"jumar.toml": config(odd=task(command))})
    repo.jumar("run", "odd")
    for env in ({}, {"NO_COLOR": "1"}):
        with Wire(JUMAR, "--read-only", cwd=repo.root, size=(200, 40), env=env) as wire:
            wire.see("Workflows")
            for keys, text in (("2", "New file"), ("3", "Output"), ("t", "Transcript")):
                wire.press(keys)
                wire.see(text, r"\x1b", r"\u202e", "[bold]x[/]")
            for keys, text in (
                (":", "Commands"),
                ("help\r", "Everywhere"),
                ("q/", "cancel"),
                ("\r", "Transcript"),
            ):
                wire.press(keys)
                wire.see(text)
            wire.press("q")
            until(lambda wire=wire: wire.read(0.1) is not None and wire.child.poll() is not None)
            sent = wire.heard.decode()
        assert wire.child.returncode == 0
        assert not re.search("\x1b\\[8m|\x1b]0;|title\x07|\u202e|\x9b", sent)
        codes = {int(code) for run in re.findall(r"\x1b\[([\d;]+)m", sent) for code in run.split(";")}
        colours = {code for code in codes if code >= 30} - {39, 49}
        assert not colours if env else colours and not colours & {38, 48}


def test_a_fault_of_the_app_is_one_sentence_and_a_log(repo):
    repo.commit()
    broken = "from jumar.tui import app; app.Page.action_zoom = lambda _: 1 / 0; app.open_console('.', read_only=True)"
    with Wire(sys.executable, "-c", broken, cwd=repo.root) as wire:
        wire.see("Workflows")
        wire.press("+")
        wire.see("the app itself failed", "app.log.")
        assert wire.child.wait(60) == 1
    assert b"Traceback" not in wire.heard
    log = Path(re.search(r"are in (.*app\.log)", wire.heard.decode())[1]).read_text()
    assert "ZeroDivisionError" in log and "\x1b" not in log


def test_the_engine_outlives_a_terminal_that_stalls_and_hangs_up(repo):
    repo.commit({"jumar.toml": config(talk=task("while date +%N; do sleep 0.05; done"))})
    ignoring = f"trap '' HUP; exec {JUMAR}"  # as under nohup
    with Wire("sh", "-c", ignoring, cwd=repo.root) as wire:
        wire.see("talk")
        wire.press("s")
        wire.see("1 running")
        (run,) = repo.json("runs")["runs"]
        wire.press("123456" * 5)  # far more painting than a terminal that nobody reads can take
        lines = len(repo.jumar("logs", run["id"]).stdout)
        until(lambda: len(repo.jumar("logs", run["id"]).stdout) > lines + 100)
        wire.hang_up()
        assert wire.child.wait(60) == 128 + signal.SIGHUP
    assert [(each["id"], each["status"]) for each in repo.json("runs")["runs"]] == [(run["id"], "running")]
    repo.jumar("stop")


@needs_tmux
def test_two_operators_in_tmux_see_each_others_decisions(repo):
    repo.commit({"jumar.toml": config(note=task("echo hello > note.txt"))})
    repo.jumar("run", "note")
    editor = {"VISUAL": "sed -i s/+hello/+goodbye/"}
    with (
        Terminal(JUMAR, cwd=repo.root, env=editor) as one,
        Terminal(JUMAR, cwd=repo.root, size=(80, 24)) as two,
    ):
        for terminal in (one, two):
            terminal.see("1 waiting")
            terminal.press("2")
            terminal.see("+ hello")
        one.press("e")
        one.see("+ goodbye")
        two.see("superseded")
        two.press("j")
        two.see("+ goodbye")
        two.press("a")
        one.see("✓ applied")
        assert repo.read("note.txt") == "goodbye\n"
        one.press("q")
        two.process.terminate()
        until(lambda: one.ended() and two.ended())
    until(lambda: not repo.json("status")["engine"])
