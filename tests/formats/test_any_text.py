"""The examples of docs/files.md are read as they say, and no damage to them gives a traceback."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from jumar.core.config.chain_file import parse_chain
from jumar.core.config.directives import parse_directives
from jumar.core.config.profiles import set_profile
from jumar.core.errors import JumarError
from jumar.core.gate.proposal_file import parse_proposal
from jumar.core.interchange.fixtures import parse_fixtures
from jumar.core.interchange.record import parse_record
from jumar.core.interchange.routing import parse_routing
from jumar.core.program.guardrails import check_edit
from jumar.core.program.parser import parse_program
from jumar.core.text.diffs import apply_hunks, parse_diff
from tests.formats.samples import parse_evaluations, parse_history, read_metric

DOC = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
PROGRAM, EXTENDS, PROPOSAL, EVALUATION = (text for _, text in re.findall(r"(?ms)^(`{3,})\w+\n(.*?)^\1$", DOC))
DIRECTIVES, PROFILES, CHAIN, ROUTING, RECORD = re.findall(r"\| `(\{.*\})` \|", DOC)


def amended(proposal):
    return "".join(apply_hunks(PROGRAM, file) for file in parse_diff(parse_proposal(proposal).diff))


def test_the_example_proposal_amends_the_example_program():
    assert amended(PROPOSAL) == PROGRAM.replace("the news", "filings")
    assert check_edit(PROGRAM, amended(PROPOSAL)) is None


@pytest.mark.parametrize(
    ("read", "sample"),
    [
        (lambda text: parse_program(text).criteria, EXTENDS + PROGRAM),
        (amended, PROPOSAL),
        (parse_evaluations, EVALUATION),
        (parse_directives, DIRECTIVES),
        (lambda text: set_profile(text, "scout", "big"), PROFILES),
        (parse_chain, CHAIN),
        (parse_routing, ROUTING),
        (parse_record, RECORD),
        (lambda text: read_metric(text, "ms"), 'METRIC ms=1.5\nkb: 2\n{"a": 1}'),
        (lambda text: parse_fixtures(text, "f"), 'input,expected\n"a, b",c\nd,e\n'),
        (lambda text: parse_history(text, "f"), "iter\tms\tkept\tnote\n1\t2.5\tyes\ta\n2\t0\tno\tb\n"),
        (lambda text: parse_history(text, "f"), '{"type": "config"}\n{"metric": 1, "status": "keep"}\n'),
    ],
    ids=range(12),
)
def test_damage_gives_a_result_or_a_message(read, sample):
    assert read(sample)
    rng = random.Random(0)
    pieces = ["", "", *'\n\t\0"#,:[]{}-`é', "null", "true", "[]", "{}", "1e999", "9" * 400]
    for _ in range(300):
        parts = re.split(r'("[^"]*"|\W)', sample)
        for _ in range(rng.randint(1, 3)):
            parts[rng.randrange(len(parts))] = rng.choice(pieces)
        with suppress(JumarError):
            read("".join(parts))
