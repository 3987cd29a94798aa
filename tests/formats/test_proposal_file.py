import random

import pytest
import yaml
from markdown_it import MarkdownIt
from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.gate.proposal_file import ProposalFile, parse_proposal, render_proposal, restamp, same_diff
from jumar.core.text import normalized, visible

DIFF = "--- a/program.md\n+++ b/program.md\n@@ -1,3 +1,3 @@\n-a\n+b\n \n ```\n"
WRITTEN = f"""\
---
status: pending  # mine
created: 2027-01-02
tags: [a, b]
---
- [ ] Approve this proposal

## What changed
The trend.

## Proposed program.md edit
```diff
{DIFF}```

## Rationale
It helps.
"""
READ = ProposalFile(
    created="2027-01-02", title="be brief", body="The trend.", diff=DIFF, rationale="It helps."
)


def parsed(text):
    return parse_proposal(text, "proposals/2027-01-02-be-brief.md")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("---\nstatus: pending", "\ufeff\n---\nStatus: 'Pending'"),
        ("## ", "#### "),
        ("## Rationale", "**RATIONALE:**"),
        ("```diff", "``` Diff"),
        ("```diff", "```"),
        ("--- a/program.md\n+++ b/program.md\n", ""),
        ("- [ ] Approve this proposal\n", ""),
        ("[ ]", "[]"),
    ],
)
def test_a_file_as_people_write_it(old, new):
    assert parsed(WRITTEN.replace(old, new)) == READ


@pytest.mark.parametrize("box", ["- [x]", "- [X]", "* [x]", "  + [ x]", "-[x ]", "1. [✓]"])
def test_ticks(box):
    assert parsed(WRITTEN.replace("- [ ]", box)) == replace(READ, ticked=True)


@pytest.mark.parametrize(
    "text",
    [
        "- [-] Approve",
        "- [x] Tests pass\n- [ ] Approve",
        "- [ ] Approve\n- [x] Approve",
        "```\n- [x] Approve\n```",
        "<!--\n- [x] Approve\n-->",
    ],
)
def test_what_is_no_tick(text):
    assert not parsed(text).ticked


def test_a_file_that_is_cut_off_is_refused_by_line():
    with pytest.raises(InputError, match=r"be-brief\.md, line 12: this code fence is never closed"):
        parsed(WRITTEN[: WRITTEN.index("+b")])


def test_ordinary_markdown_is_written_as_it_is():
    body = "### Evidence\n| a | b |\n|--|--|\n\n```\nx <y>\n```\np < 0.05"
    text = render_proposal(ProposalFile(id="p1", body=body, diff=DIFF))
    assert f"## What changed\n{body}\n\n## Proposed edit\n````diff\n{DIFF}````\n" in text


def test_restamping_changes_only_what_it_is_asked_to():
    windows = "\ufeff" + WRITTEN.replace("\n", "\r\n")
    assert restamp(windows, ticked=False) == windows
    assert restamp(windows, ticked=True, status="applied", applied="2027-01-03", created="") == (
        windows.replace("pending  # mine\r\ncreated: 2027-01-02", "applied")
        .replace("b]\r\n", "b]\r\napplied: 2027-01-03\r\n")
        .replace("[ ]", "[x]")
    )
    bare = parsed(restamp(f"```diff\n{DIFF}```\n", ticked=False, id="p1", reason="a\n---\nb"))
    assert (bare.id, bare.reason, bare.diff) == ("p1", "a\n---\nb", DIFF)


def test_same_diff_forgives_an_editor_and_nothing_else():
    assert same_diff(DIFF, DIFF.replace("\n \n", "\n\n").replace("\n", "\r\n") + "\n")
    assert not same_diff(DIFF, DIFF.replace("+b", "+ b"))
    assert not same_diff(DIFF, DIFF.replace("\n \n", "\n"))


PIECES = [
    *["\n"] * 12,
    *[
        "a",
        " ",
        "  ",
        "\t",
        "\r",
        "\r\n",
        "\x1b[8m",
        "\u2028",
        "\x85",
        "\xa0",
        "\udc80",
        "é",
        '"',
        "\\",
        ": ",
        "#",
    ],
    *[
        "```",
        "````",
        "~~~",
        "```diff",
        "diff escaped",
        "quoted",
        "> ",
        "- ",
        "<!--",
        "-->",
        "---",
        "status: applied",
    ],
    *["- [x] Approve this proposal", "## Proposed edit", "## Rationale", "**What changed**", "⟨U+000D⟩"],
    "⟨no newline⟩",
]


def test_no_text_forges_another_part_and_any_diff_comes_back_exactly():
    rng = random.Random(0)
    for _ in range(1500):
        title, body, diff, rationale, reason = (
            "".join(rng.choices(PIECES, k=rng.randrange(9))) for _ in range(5)
        )
        file = ProposalFile(
            id="p1", title="t" + title, body=body, diff=diff, rationale=rationale, reason=reason
        )
        text = render_proposal(file)
        shown = {part: visible(normalized(getattr(file, part))).strip() for part in ("body", "rationale")}
        assert parsed(text) == replace(file, **shown)
        assert visible(text) == text
        assert not parsed(text.replace("\n- [ ] Approve this proposal\n", "\n", 1)).ticked
        # Other readers see the same fields, and the one diff.
        front, rest = text[4:].split("\n---\n", 1)
        assert yaml.safe_load(front)["title"] == file.title
        fences = [token for token in MarkdownIt().parse(rest) if token.info.startswith("diff")]
        assert len(fences) == bool(diff)
