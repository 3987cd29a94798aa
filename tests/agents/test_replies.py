import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from jumar.core.agents.protocol import BadReply
from jumar.core.agents.replies import json_reply


class Marks(Struct):
    scores: dict[str, float]
    notes: str = ""


@settings(derandomize=True, deadline=None)
@given(st.text("ab{}`\n "), st.text(), st.text("ab{}`\n "))
def test_json_is_found_in_any_prose(before, notes, after):
    answer = json.dumps({"scores": {"A": 0.5}, "notes": notes})
    assert json_reply(f"{before}\n```json\n{answer}\n```{after}", Marks) == Marks({"A": 0.5}, notes)


def test_the_answer_comes_after_what_it_quotes():
    assert json_reply('It says {"scores": {"A": 1}}, but: {"scores": {"A": 0}}', Marks).scores == {"A": 0}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Very good",
        '{"scores": {"A": 0.5}, "notes": "cut o',
        '{"draft": {"scores": {"A": 1}}, "scores": {"A"',
        'It says {"scores": {"A": 1}}, but: {"scores": {"A": 0.',
        'It says {"scores": {"A": 1}}, but: {"scores": {"A": "low"}}',
        '{"scores": {"A": NaN}}',
        '{"a":' * 100_000,
    ],
    ids=range(8),
)
def test_anything_else_is_a_bad_reply(text):
    with pytest.raises(BadReply):
        json_reply(text, Marks)
