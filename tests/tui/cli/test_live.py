"""Any command that takes a while says how far it has come."""

import os
import sys

from jumar.core.store import progress
from jumar.core.store.progress import counted, progress_in
from tests.tui.app.wire import Wire

SLOW = """
import os, time
from jumar.core.store import progress
from jumar.tui.cli import common, live

live.AFTER = progress.EVERY = 0.01

@common.command("slow", common.Category.RUN, "slow")
def slow():
    for n in progress.counted(common.supervisor().data, "Counting [red]sheep", range(10**6)):
        if os.path.exists("enough"):
            return common.emit(None, "All done")
        time.sleep(0.02)

slow()
"""


def test_a_loop_is_counted_while_it_lasts(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "EVERY", -1)
    assert [progress_in(tmp_path) for _ in counted(tmp_path, "Rows", "ab")] == [
        "Rows: 0 of 2",
        "Rows: 1 of 2",
    ]
    assert progress_in(tmp_path) == ""
    endless = counted(tmp_path, "Rows", iter("ab"))
    assert (next(endless), progress_in(tmp_path)) == ("a", "Rows: 0")
    os.utime(tmp_path / progress.FILE, (0, 0))  # as a killed process leaves it
    assert progress_in(tmp_path) == ""


def test_a_terminal_gets_a_live_line_that_makes_way_for_the_result(repo):
    with Wire(sys.executable, "-c", SLOW, cwd=repo.root) as wire:
        wire.see("Counting [red]sheep: ", " of 1,000,000 0:00:")
        repo.write({"enough": ""})
        wire.see("All done")
        assert wire.heard.partition(b"All done")[0].endswith(b"\x1b[2K")


def test_a_log_gets_plain_lines(repo):
    with Wire("sh", "-c", '"$0" -c "$1" 2>&1 | cat', sys.executable, SLOW, cwd=repo.root) as wire:
        wire.see(" of 1,000,000\r\n")
        repo.write({"enough": ""})
        wire.see("All done")
        assert b"\x1b" not in wire.heard
