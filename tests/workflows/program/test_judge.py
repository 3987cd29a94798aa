import json
import random

import pytest

from jumar.core.agents.protocol import BadReply
from jumar.core.run.judge import read_judgement
from jumar.core.text.excerpts import excerpts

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


def test_weak_criteria_and_quotations_are_read_and_are_optional():
    work = "**Acme** raised its prices.\nNobody else did. So they say."
    evidence = {"weak": ["depth"], "quotes": {"coverage": "Acme raised … nobody else", "Depth": ""}}
    found = read_judgement(json.dumps({"scores": dict.fromkeys(NAMES, 1), **evidence}), NAMES, work)
    assert (found.weak, found.quotes) == (("Depth",), {"Coverage": "Acme raised … nobody else"})
    plain = read_judgement(json.dumps({"scores": dict.fromkeys(NAMES, 1), "notes": "Weak."}), NAMES, work)
    assert (plain.weak, plain.quotes, plain.notes) == ((), {}, "Weak.")


@pytest.mark.parametrize(
    ("evidence", "words"),
    [
        ({"quotes": {"Depth": "Acme cut its prices"}}, "copy quotations exactly"),
        ({"quotes": {"Depth": "…"}}, "copy quotations exactly"),
        ({"quotes": {"Style": "Acme"}}, "not a criterion"),
        ({"weak": ["Style"]}, "not a criterion"),
    ],
)
def test_invented_evidence_is_sent_back(evidence, words):
    with pytest.raises(BadReply, match=words):
        read_judgement(
            json.dumps({"scores": dict.fromkeys(NAMES, 1), **evidence}), NAMES, "Acme raised prices"
        )


@pytest.mark.parametrize("seed", range(20))
def test_excerpts_fill_their_room_and_keep_short_texts_and_both_ends(seed):
    draw, room = random.Random(seed), 600
    texts = {str(n): f"<{'#' * draw.choice([0, 20, 90, 5000])}>" for n in range(draw.randint(1, 6))}
    cut = excerpts(texts, room)
    kept = sum(text.count("#") + 2 for text in cut.values())
    assert list(cut) == list(texts) and kept == min(room, sum(map(len, texts.values())))
    assert all(
        cut[n] == text if len(text) < 100 else cut[n][0] + cut[n][-1] == "<>" for n, text in texts.items()
    )
