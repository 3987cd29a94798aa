from hypothesis import given, settings
from hypothesis import strategies as st

from jumar.core.workflows.arena.search.edits import Edits, Mix

TEXTS = st.lists(st.sampled_from(["", "a", "b", "c", "d", "e\r", "f"]), max_size=8).map("\n".join)


def descent(base, *texts):
    edits, mix = Edits(base), Mix()
    for text in texts:
        mix |= {edits.add(mix, text)}
    return edits


@settings(max_examples=300, deadline=None, derandomize=True)
@given(TEXTS, st.lists(st.tuples(st.integers(0, 9), TEXTS), max_size=6))
def test_every_variant_is_exactly_its_parent_and_its_edit(base, children):
    edits, made = Edits(base), [(Mix(), base)]
    for parent, text in children:
        mix = made[parent % len(made)][0]
        made.append((mix | {edits.add(mix, text)}, text))
    assert [edits.text(mix) for mix, _ in made] == [text for _, text in made]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(TEXTS, st.lists(TEXTS, max_size=6), st.sets(st.integers(0, 5)))
def test_any_mix_holds_only_lines_that_were_written(base, texts, chosen):
    edits, mix = descent(base, *texts), Mix(n for n in chosen if n < len(texts))
    written = {line for text in (base, *(texts[n] for n in mix)) for line in text.split("\n")}
    assert set(edits.text(mix).split("\n")) <= written | {""}
    assert edits.text(edits.possible(mix)) == edits.text(mix)


def test_an_early_edit_can_be_taken_back_under_later_ones():
    edits = descent(
        "top\nend", "top\none\ntwo\nend", "top\none\ntwo\nthree\nend", "TOP\none\ntwo\nthree\nend"
    )
    assert edits.text(Mix({1, 2})) == "TOP\nthree\nend"


def test_an_edit_of_another_edits_lines_goes_with_it():
    edits = descent("top", "top\none\ntwo", "top\none\nbetween\ntwo", "top\nONE\nbetween\ntwo")
    assert edits.possible({1, 2}) == Mix()


def test_two_rewordings_of_one_line_are_never_both_applied():
    edits = Edits("Be kind.")
    assert edits.text(Mix(edits.add(Mix(), text) for text in ("Be nice.", "Be warm."))) == "Be nice."


def test_a_prompt_with_no_final_line_break_gains_no_blank_line():
    edits = Edits("top")
    assert (
        edits.text(Mix(edits.add(Mix(), text) for text in ("top\none\n", "top\ntwo\n"))) == "top\ntwo\none\n"
    )
