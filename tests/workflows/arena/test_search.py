import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.evaluator import CaseAnswer
from jumar.core.store.arena import on_frontier
from jumar.core.workflows.arena import evolution
from jumar.core.workflows.arena.changes import Changes
from jumar.core.workflows.arena.evolution import Evolution, room_for
from jumar.core.workflows.arena.guard import VariantRules
from jumar.core.workflows.arena.races import Individual, Races
from tests.workflows.arena.simulated_arena import run_arena
from tests.workflows.arena.simulated_tasks import KINDS, TASKS


class Script:
    """Fixture n is answered well under a prompt with the line `n % 10`. Each `Harm` costs 30%.

    The mutator makes these edits in turn.
    """

    def __init__(self, start, *edits, fixtures=40, calls=2000, **options):
        self.edits, self.asked = list(edits), []
        cases = [Fixture(f"case {n} of kind{n % 10}", str(n % 10)) for n in range(fixtures)]
        track = Races(cases, self.answer, calls, "seed")
        options.setdefault("iterations", len(edits))
        self.survivors, self.stopped = Evolution(track, self, Individual(start), **options).run()

    def answer(self, asks):
        self.asked += asks
        return [
            CaseAnswer((fixture.expected in text.split("\n")) * 0.7 ** text.count("Harm"))
            for text, fixture in asks
        ]

    def breed(self, order):
        return Individual(self.edits[(order.number - 1) % len(self.edits)](order), (order.parent,))

    def refusal(self, text):
        return ""

    def note(self, entrant):
        pass


def fix(order, more=""):
    return f"{order.parent.text}{order.failures[0].expected}\n{more}"


def test_lines_that_earn_nothing_are_pruned_but_the_operators_stay():
    script = Script("Never swear.\n", lambda order: fix(order, f"padding {order.number}\n"), iterations=30)
    champion, *others = script.survivors
    assert sorted(champion.text.splitlines()) == [*"0123456789", "Never swear."]
    assert any(each.quality == 1 and "swear" not in each.text for each in others)
    assert script.stopped == "target"


def test_a_harmful_line_does_not_ride_in_with_a_fix():
    script = Script(
        "Harm, by the operator.\n", lambda order: fix(order, f"Harm {order.number}\n"), iterations=4
    )
    assert "Harm" not in script.survivors[0].text and script.survivors[0].quality == 0.4


def test_a_rewrite_gives_its_fix_and_spares_the_operators_wording():
    def rewrite(order):
        lines = order.parent.text.replace("ever swear", f"swear{order.number}").splitlines(True)
        return "".join([f"{order.failures[0].expected}\n", *reversed(lines)])

    champion = Script("Do not ever swear.\n0\n", rewrite, iterations=20, calls=600).survivors[0]
    assert sorted(champion.text.splitlines()) == [*"0123456789", "Do not ever swear."]


def test_a_fix_that_only_adds_a_word_to_a_line_is_kept():
    class Listed(Script):
        def answer(self, asks):
            return [CaseAnswer(float(f"kind{fixture.expected}" in text)) for text, fixture in asks]

    def amend(order):
        return order.parent.text.replace(" with care", f", kind{order.failures[0].expected} with care")

    start = "Read each of the cases that the shop sends to you, and treat kind0 with care.\n"
    assert Listed(start, amend, iterations=4, calls=60).survivors[0].text.count("kind") == 5


def test_no_mix_that_the_guard_refuses_is_run():
    class Guarded(Script):
        def refusal(self, text):
            return "It has half of a pair." if text.count("open") != text.count("shut") else ""

    script = Guarded(
        "x\n", lambda order: fix(order, f"open {order.number}\nshut{order.number}\n"), iterations=3
    )
    assert script.survivors[0].quality == 0.3 and not any(script.refusal(text) for text, _ in script.asked)


def test_a_long_search_starts_its_regression_anew_and_keeps_its_gains(monkeypatch):
    monkeypatch.setattr(evolution, "MOST_ANSWERS", 40)
    assert Script("x\n", fix, iterations=30, calls=500).survivors[0].quality == 1


def test_a_leaner_and_slightly_weaker_variant_survives():
    start = "".join(f"{n}\n" for n in range(9)) + "word " * 200 + "\n"
    script = Script(start, lambda order: "".join(f"{n}\n" for n in range(8)))
    champion, *others = script.survivors
    assert champion.text == start
    assert any(each.quality == 0.8 and on_frontier(each, script.survivors) for each in others)


def test_of_a_fix_that_breaks_more_than_it_mends_only_the_fix_is_kept():
    start = "0\n1\n2\n3\n"
    champion = Script(start, lambda order: f"{order.failures[0].expected}\n").survivors[0]
    assert start in champion.text and champion.quality == 0.5


def test_a_mutator_that_ignores_the_failures_still_gets_somewhere():
    script = Script(
        "x\n", lambda order: f"{order.parent.text}{order.number % 10}\n", fixtures=200, iterations=40
    )
    assert script.survivors[0].quality >= 0.9


def test_a_mutator_that_changes_nothing_is_given_up_on():
    script = Script("x\n", lambda order: order.parent.text, iterations=None, patience=5)
    assert script.stopped == "stuck" and script.survivors[0].text == "x\n"


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(1, 50), st.integers(3, 200), st.integers(1, 6), st.integers())
def test_any_search_keeps_to_its_calls_and_has_one_champion(fixtures, calls, population, seed):
    draw = random.Random(seed)

    def edit(order):
        lines = [line for line in order.parent.text.splitlines() if draw.random() < 0.8]
        return "\n".join([*lines, str(draw.randrange(14))]) + "\n"

    if room_for(calls, fixtures):
        script = Script("1\n", edit, fixtures=fixtures, calls=calls, population=population, iterations=None)
        assert len(script.asked) <= calls
        assert [each.status for each in script.survivors] == ["champion"] + ["alive"] * (
            len(script.survivors) - 1
        )
        assert len(script.survivors) <= population + 1


@pytest.mark.parametrize("name", ["some noise", "edits that memorize", "local optima"])
def test_it_gets_near_the_best_on_simulated_tasks(name):
    tasks = map(TASKS[name], range(3))
    assert sum(task.quality(run_arena(task, 1000)) for task in tasks) / 3 > 0.9 * KINDS[name].right


def parts(before, after):
    """The text under each of an edit's changes alone."""
    changes = Changes(before)
    return {changes.text(frozenset([change])) for change in changes.parse(frozenset(), after)}


def test_an_edit_is_split_into_changes_that_make_sense_alone():
    kind, brief, lists = "Be kind to people.\n", "Keep it brief.\n", "Use lists.\n"
    kinder, briefer = "Be very kind to people.\n", "Keep it quite brief.\n"
    assert parts(kind + brief, kinder + briefer + lists) == {
        kinder + brief,
        kind + briefer,
        kind + brief + lists,
    }
    assert parts(kind + brief + lists, lists + brief + kind) == {lists + brief + kind}
    section = "\n## Format\n\nAnswer like this:\n```\nyes\n\nno\n```\n"
    wrapped = (
        "When a customer asks about a card that has not come, whatever the reason may\nbe, say arrival.\n"
    )
    assert parts(kind, kind + wrapped + section) == {kind + wrapped, kind + section}
    assert parts("## Tone\n" + kind, "## Tone\n" + lists + kind) == {"## Tone\n" + lists + kind}


def test_to_remove_a_bred_line_takes_its_change_back():
    changes = Changes("a\n")
    both = changes.parse(frozenset(), "a\nb\nc\n")
    assert changes.parse(both, "a\nc\n") < both and len(changes.all) == 2


LINES = st.lists(
    st.sampled_from(["", "a b", "a b c", "# d", "e:", "```", "f g", "g f", "h"]),
    max_size=7,
)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(LINES, min_size=2, max_size=5))
def test_every_edit_is_a_mix_that_gives_its_lines_back(edits):
    base, *texts = ("".join(f"{line}\n" for line in ["top", *lines]) for lines in edits)
    changes, mix = Changes(base), frozenset()
    for text in texts:
        mix = changes.parse(mix, text)
        assert sorted(changes.text(mix).split("\n")) == sorted(text.split("\n"))
    assert changes.text(frozenset()) == base


@pytest.mark.parametrize(
    ("addition", "refused"),
    [
        ('For "WHERE is my new\ncard? It has not come", say arrival.', True),
        ("2+2 -> 4\n3+5 -> 8", True),
        ("2+2 is a sum, so add up.", False),
        ("A card that has not come is about arrival.", False),
        ("As in: why was I charged a fee for this?", False),
    ],
)
def test_pasted_fixtures_are_told_from_rules(addition, refused):
    incumbent = "Sort {{input}}. Example: Why was I charged a fee for this?\n"
    inputs = {"Where is my new card? It has not come.": "arrival", "2+2": "4", "3+5": "8"}
    fixtures = [Fixture(*pair) for pair in inputs.items()] + [
        Fixture("Why was I charged a fee for this?", "fee")
    ]
    guard = VariantRules(incumbent, fixtures, None)
    assert bool(guard.refusal(incumbent + addition)) == refused
    assert "{{input}}" in guard.refusal("Sort it.")


def test_a_list_is_numbered_in_order_whichever_items_are_kept():
    parcel, other = "Tickets about a parcel are shipping.\n", "The rest is other.\n"
    refund, customs = (
        "Tickets about a refund are billing.\n",
        "Tickets about a parcel or customs are shipping.\n",
    )
    assert parts(f"1. {parcel}2. {other}", f"1. {refund}2. {customs}3. {other}") == {
        f"1. {refund}2. {parcel}3. {other}",
        f"1. {customs}2. {other}",
    }


@pytest.mark.parametrize(
    "text", ["1. a\n1. b\n1. c\n", "4) a\n5) b\n\n   1. c\n6) d\nSo:\n7. e\n1. f", "01. a\n"]
)
def test_the_operators_own_numbers_stay(text):
    assert Changes(text).text(frozenset()) == text


def test_each_example_stays_whole_and_under_its_heading():
    top, first, second = "Sort it.\n\n## Examples\n", "Ticket: late\nLabel: a\n", "\nTicket: torn\nLabel: b\n"
    assert parts("Sort it.\n", top + first + second) == {top + first, top + second}
    assert parts("x\n", "x\n- Be brief\n  unless asked.\n") == {"x\n- Be brief\n  unless asked.\n"}


def test_a_new_rule_stays_in_its_section_when_the_edit_also_moves_sections():
    rules, form, new = "## Rules\nBe kind.\n", "## Format\nUse lists.\nKeep it brief.\n", "Never swear.\n"
    assert parts(f"{rules}\n{form}", f"{form}\n{rules}{new}") == {f"{rules}{new}\n{form}"}
