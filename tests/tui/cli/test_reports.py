"""One report in its three forms, in each of which users' text stays text."""

from rich.console import Console

from jumar.core.text.document import Heading, Lines, Prose, Report, Table, as_markdown, as_text
from jumar.core.text.inline import badge, meter
from jumar.tui.render import renderable
from tests.support import JUMAR
from tests.toy import put, search
from tests.tui.app.wire import Wire

ODD = "[red]a|b[/] :smile: \x1b[2J"
SHOWN = "[red]a|b[/] :smile: \\x1b[2J"
TABLE = Table(("status", "", "note", "cost"), [(badge("failed"), meter(0.5, 4), ODD, "")], "<<*>")


def drawn(block, width):
    rows = Console(width=width).render_lines(renderable(block, width), pad=False)
    return ["".join(segment.text for segment in row).rstrip() for row in rows]


def test_a_piped_table_has_no_ornaments_and_no_empty_cell():
    assert [line.split("  ")[0] for line in as_text([TABLE]).split("\n")] == ["STATUS", "failed"]
    assert as_text([TABLE]).endswith(f"\nfailed  {SHOWN}  -")


def test_no_form_reads_markup_or_passes_an_escape():
    for block in (Heading(ODD), Lines([ODD]), Prose(ODD), TABLE, Table(("note",), [(ODD,)] * 500, "*")):
        assert SHOWN in as_text([block]) and SHOWN in drawn(block, 80)[-1]
        assert "\x1b" not in as_markdown(Report(ODD, [block]))
    assert r"| failed | \[red\]a\|b\[/\]" in as_markdown(Report("", [TABLE]))


def test_a_narrow_panel_drops_the_last_columns_and_keeps_a_line_for_a_row():
    head, row = drawn(TABLE, 30)
    assert (
        head.split() == ["status", "note"] and row.startswith("✗ failed  ━━──  [red]") and row.endswith("…")
    )


def test_a_terminal_gets_live_progress_and_styled_tables(repo):
    search(repo, put(11))
    with Wire(JUMAR, "run", "up", "--iterations", "1", cwd=repo.root) as wire:
        wire.see("up, attempt 1", "Apply it")
        assert wire.child.wait() == 0
    with Wire(JUMAR, "history", "up", cwd=repo.root) as wire:
        wire.see("\x1b[32m● ")
        assert wire.child.wait() == 0
