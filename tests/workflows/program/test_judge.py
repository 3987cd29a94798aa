import pytest

from jumar.core.agents.protocol import BadReply
from jumar.core.run.judge import read_judgement

NAMES = ["Coverage", "Depth"]


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ('"Coverage": 0.5', "no score for Depth"),
        ('"Coverage": 0.5, "Depth": 1, "Style": 1', '"Style" is not a criterion'),
        ('"Coverage": 0.5, "coverage": 1, "Depth": 1', "scored twice"),
        ('"Coverage": 8, "Depth": 1', "from 0 to 1"),
        ('"Coverage": -0.1, "Depth": 1', "from 0 to 1"),
        *(
            (f'"Coverage": {odd}, "Depth": 1', "not the JSON")
            for odd in ("null", "true", '"good"', "NaN", "1e999")
        ),
    ],
)
def test_a_wrong_score_is_never_taken(scores, words):
    with pytest.raises(BadReply, match=words):
        read_judgement(f'{{"scores": {{{scores}}}}}', NAMES)


@pytest.mark.parametrize("text", ["", "Good work.", '{"scores": {"Coverage": 0.5, "Dep', '{"scores": {}}'])
@pytest.mark.parametrize("names", [NAMES, []])
def test_a_reply_without_scores_is_refused(text, names):
    with pytest.raises(BadReply):
        read_judgement(text, names)


def test_prose_letter_case_and_notes_by_criterion_are_read():
    text = 'Here:\n```json\n{"scores": {"depth ": 0, "COVERAGE": 1}, "notes": {"Depth": "thin"}}\n```'
    found = read_judgement(text, NAMES)
    assert (list(found.scores.items()), found.notes) == ([("Coverage", 1), ("Depth", 0)], "Depth: thin")


def test_a_breach_needs_a_quotation_from_the_work():
    text = '{"scores": {"Any": 1}, "breaches": [{"rule": "Cite", "quote": "“Trust me on this.”"}]}'
    assert read_judgement(text, [], "Just trust me\n on this, ok").breaches[0].rule == "Cite"
    assert not read_judgement(text, []).breaches
    with pytest.raises(BadReply, match="copy quotations exactly"):
        read_judgement(text, [], "All is cited.")
