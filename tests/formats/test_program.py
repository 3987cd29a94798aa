import subprocess
import sys

import pytest

from jumar.core.errors import InputError
from jumar.core.program.criteria import Criterion
from jumar.core.program.parser import load_program, parse_program
from jumar.core.run.programs import criteria_versions
from tests.formats.samples import PROGRAM


def test_sections_follow_commonmark():
    program = parse_program(
        "\ufeffGoal\r\n====\r\nWin.\r\n```sh\r\n# no heading\r\n```\r\n### How ##\r\nFast."
    )
    assert [(section.title, section.level) for section in program.sections] == [("Goal", 1), ("How", 3)]
    assert program.section("GOAL:").text.endswith("### How ##\nFast.")
    assert program.section("Objective") is None


@pytest.mark.parametrize("heading", ["## Evaluation Criteria", "#### 4. **EVALUATION criteria**:"])
@pytest.mark.parametrize(
    "line",
    [
        "- **Coverage (0.0–1.0):** Are all there?",
        "* **Coverage (0-1)**: Are all there?",
        "+ **Coverage** (0 to 1) — Are all there?",
        "1. Coverage (0,0 - 1,0): Are all\n   there?",
        "**Coverage [0..1]:** Are all\nthere?",
        "- **Coverage:** Are all there?",
        "- Coverage: Are all there?",
        "- Coverage - Are all there?",
        "##### Coverage (0–1)\n\nAre all there?",
        "| Name | Question |\n|--|--|\n| Coverage (0–1) | Are all there? |",
    ],
)
def test_a_criterion_as_people_type_it(heading, line):
    text = (
        f"{heading}\nBe strict.\n\n<!-- - **Old (0-1):** Gone. -->\n{line}\n\n## Next\n- **No (0-1):** no\n"
    )
    assert parse_program(text).criteria == [Criterion("Coverage", "Are all there?")]


def test_what_stands_under_or_in_a_description_is_no_criterion():
    text = (
        "## Evaluation Criteria\n- **Depth:** Sources (2-3) each?\n  - Good: three\n- **Tone (0-1):** Calm?"
    )
    assert parse_program(text).criteria == [
        Criterion("Depth", "Sources (2-3) each? - Good: three"),
        Criterion("Tone", "Calm?"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PROGRAM.replace("0.0–1.0", "1-5"), "scored from 1 to 5"),
        (PROGRAM.replace("Top 3 depth", "coverage"), "two criteria"),
        ("---\nextends: [a\n---\n", "line 3: the front matter is not valid YAML"),
        ("---\nextends: {a: b}\n---\n", "must be a path"),
        ("---\nextends: a\nExtends: b\n---\n", "twice"),
        ("---\nextend: a.md\n---\n", "write `extends`"),
    ],
)
def test_faults_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        assert parse_program(text).criteria


def test_the_version_of_the_criteria_follows_them_alone():
    base, reworded, loosened = map(
        parse_program, (PROGRAM, PROGRAM.replace("short", "brief"), PROGRAM.replace("least 4", "least 2"))
    )
    assert base.version != reworded.version
    assert criteria_versions(base) == criteria_versions(reworded) != criteria_versions(loosened)


def test_inheritance_adds_up_and_the_nearest_objective_and_criterion_win(tmp_path):
    (tmp_path / "org").mkdir()
    files = {
        "org/all.md": "# Objective\nServe.\n## Constraints\n- Obey the law.\n# Evaluation Criteria\n"
        "- **Tone (0-1):** Calm?\n- **Depth (0-1):** Two\n  sources?\n",
        "org/team.md": "---\nextends: all.md\n---\n### CONSTRAINTS\n- Cite.\n#### Money\nNone.\n",
        "program.md": "---\nextends:\n  - org/team.md\n  - org/all.md\n---\n# Scout\n## Objective\nScan.\n"
        "## Constraints\n## Evaluation Criteria\n- **Depth (0-1):** Five sources?\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    program = load_program(tmp_path / "program.md")
    assert program.sources == [tmp_path / name for name in files]
    assert program.section("Objective").text == "Scan."
    assert program.section("Constraints").text == "- Obey the law.\n\n- Cite.\n### Money\nNone."
    assert program.criteria == [Criterion("Tone", "Calm?"), Criterion("Depth", "Five sources?")]


@pytest.mark.parametrize(
    ("parent", "cause"),
    [
        ("---\nextends: a.md\n---\n", "a.md extends b.md extends a.md"),
        ("```\n", "inside a code"),
        ("", "not a file"),
    ],
)
def test_a_broken_parent_is_refused(tmp_path, parent, cause):
    (tmp_path / "a.md").write_text("---\nextends: b.md\n---\n## Constraints\nNone.\n")
    if parent:
        (tmp_path / "b.md").write_text(parent)
    with pytest.raises(InputError, match=cause):
        load_program(tmp_path / "a.md")


def test_plain_files_load_without_the_heavy_parsers(tmp_path):
    (tmp_path / "p.md").write_text(PROGRAM)
    code = """
import sys
from jumar.core.program import parser
parser.load_program(sys.argv[1]).version
print({"yaml", "markdown_it"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path / "p.md"]) == b"set()\n"
