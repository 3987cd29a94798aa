import difflib
import random
import re

import pytest
from msgspec.structs import replace
from rich.text import Text

from jumar.core.store.attempts import Attempt
from jumar.core.text import HIDDEN, visible
from jumar.core.workflows.optimize.report import best_so_far, search_chart
from jumar.tui.widgets import documents
from jumar.tui.widgets.diff import DiffDocument
from jumar.tui.widgets.documents import Transcript
from jumar.tui.widgets.progress_chart import chart_rows
from jumar.tui.widgets.text import LAYOUT, chop, line, prose, rendered, wrap

PIECES = ["a", "word", " ", "    ", "界", "é", "\x1b[8m", "\u202e", "\r", "\x08", "[red]", "'", "#", "(", "9"]


def gibberish(draw, most=40):
    return "".join(draw.choices(PIECES, k=draw.randrange(most)))


def texts(document, width):
    return [row.plain for _, _, row in document.down(0, width)]


@pytest.mark.parametrize("words", [True, False])
def test_wrapping_loses_no_character_and_lets_no_control_through(words):
    draw = random.Random(1)
    for _ in range(300):
        text, width = gibberish(draw), draw.randrange(4, 40)
        rows = (wrap if words else chop)(line(text), width)
        shown = "".join(row.plain for row in rows)
        assert shown.replace(" ", "") == visible(text).replace(" ", "")
        assert words or shown == visible(text)
        assert max(row.cell_len for row in rows) <= width and not re.search(HIDDEN, shown)


def test_a_rich_renderable_lets_no_control_through():
    rows = [row.plain for row in rendered(Text("a\x1b[8mb \u202ec [red]d"), 12)]
    assert "".join(rows).replace(" ", "") == r"a\x1b[8mb\u202ec[red]d" and max(map(len, rows)) <= 12


def test_markdown_hides_nothing():
    assert prose("- <!-- secret --> [a](http://b) `c` **d**").plain == "• <!-- secret --> [a](http://b) c d"


@pytest.mark.parametrize("width", [60, 200])
def test_a_diff_shows_every_changed_line_whole_under_its_right_number(width):
    draw = random.Random(width)
    for _ in range(25):
        old = [f"old{n}_{gibberish(draw, 25)}" for n in range(30)]
        new = [
            kept
            for n, text in enumerate(old)
            for kept in draw.choices([[text], [], [f"new{n}{text}"], [text, f"more{n}"]], [9, 1, 1, 1])[0]
        ]
        diff = "\n".join(difflib.unified_diff(old, new, "a/f.py", "b/f.py", lineterm=""))
        rows = texts(DiffDocument(diff), width)[1:]
        for sign, file, side in (("-", old, 0), ("+", new, -1)):
            shown = {}
            for row in rows:
                if found := re.match(rf" *(?:(\d+)|↳) +{re.escape(sign)} (.*)", row.split(" │ ")[side]):
                    number = int(found[1] or max(shown))
                    shown[number] = shown.get(number, "") + found[2].replace(" ", "")
            changed = [each[1:] for each in diff.split("\n")[2:] if each[0] == sign]
            assert shown == {file.index(text) + 1: visible(text).replace(" ", "") for text in changed}


def test_only_the_changed_words_are_marked_and_code_is_coloured():
    diff = DiffDocument("--- a/f.py\n+++ b/f.py\n@@ -1 +1 @@\n-if size < 10: go()\n+if size < 20: go()\n")
    _, old, new = (list(row.render(LAYOUT)) for _, _, row in diff.down(0, 80))
    assert [[each.text for each in row if each.style.reverse] for row in (old, new)] == [["10"], ["20"]]
    assert next(each.style.color.name for each in new if each.text == "if") == "magenta"
    assert re.fullmatch(r"1 - if size < 10: go\(\) + │ 1 \+ if size < 20: go\(\)", texts(diff, 200)[1])


def test_a_transcript_reads_the_same_from_either_end_and_is_searched_across_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "PIECE", 16)
    monkeypatch.setattr(documents, "CHUNK", 50)
    draw, transcript = random.Random(2), Transcript(tmp_path / "0.log")
    assert not texts(transcript, 80)
    for _ in range(60):
        lines = ["x" * draw.choice([0, 3, 15, 16, 17, 32, 100]) for _ in range(8)]
        lines[draw.randrange(8)] += "NeEdLe"
        text = "\n".join(lines) + draw.choice(["", "\n"])
        transcript.path.write_text(text)
        down = list(transcript.down(0, 80))
        assert down == list(transcript.up(len(text), 80))[::-1]
        assert "".join(row.plain for _, _, row in down) == text.replace("\n", "")
        place = max(at for at, _, _ in down if at <= text.index("NeEdLe"))
        assert transcript.find("needle", 0, 1) == transcript.find("needle", len(text), -1) == place
        assert transcript.find("needle", place, -1) is transcript.find("absent", 0, 1) is None


def test_a_transcript_drops_colours_and_keeps_each_state_of_a_progress_bar(tmp_path):
    (tmp_path / "0.log").write_bytes(b"\x1b[32mgreen\x1b[0m\r\n10%\r20%\n\xff\x1b[2J")
    assert texts(Transcript(tmp_path / "0.log"), 80) == ["green", "10%", "20%", r"\xff\x1b[2J"]


def test_the_chart_follows_the_keeps_and_an_outlier_does_not_flatten_it():
    results = [
        ("baseline", 100),
        ("discard", 1e9),
        ("keep", 80),
        ("crash", None),
        ("discard", 90),
        ("keep", 60),
    ]
    attempts = [
        Attempt(
            id=f"r:{n}",
            run_id="r",
            workflow="w",
            iteration=n,
            created=0,
            status=status,
            metric=metric,
            noise=6,
        )
        for n, (status, metric) in enumerate(results)
    ]
    assert best_so_far(attempts) == [100, 100, 80, 80, 80, 60]
    rows = [row.plain for row in chart_rows(search_chart(attempts), 60, 12)]
    assert rows[0].split()[0] == "106" and rows[-2].split()[0] == "54"
    assert ["".join(rows).count(mark) for mark in "◇↑●✗○"] == [1, 1, 2, 1, 1]
    assert "░" in rows[0]
    attempts[3] = replace(attempts[3], noise=15)  # an estimate that later runs corrected
    assert [row.plain for row in chart_rows(search_chart(attempts), 60, 12)] == rows
