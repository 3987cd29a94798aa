import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumar.core.interchange.fixtures import Fixture
from jumar.core.search.fixtures.evaluator import CaseAnswer
from jumar.core.store.arena import on_frontier
from jumar.core.workflows.arena.guard import VariantRules
from jumar.core.workflows.arena.individual import Individual
from jumar.core.workflows.arena.races import Races, room_for
from jumar.core.workflows.arena.search.evolution import Evolution
from jumar.core.workflows.arena.search.population import TAKEN_BACK
from tests.workflows.arena.simulated_arena import run_arena
from tests.workflows.arena.simulated_tasks import KINDS, TASKS


class Script:
    """Fixture n is answered well under a prompt with the line `n % kinds`. The mutator makes these edits in turn."""

    def __init__(self, start, *edits, fixtures=40, calls=2000, kinds=10, seed="seed", **options):
        self.edits, self.asked, self.losses = list(edits), [], []
        cases = [Fixture(f"case {n} of kind{n % kinds}", str(n % kinds)) for n in range(fixtures)]
        track = Races(cases, self.answer, calls, seed)
        options.setdefault("iterations", len(edits))
        self.survivors, self.stopped = Evolution(track, self, Individual(start), **options).run()

    def answer(self, asks):
        self.asked += asks
        return [CaseAnswer(float(fixture.expected in text.split("\n"))) for text, fixture in asks]

    def breed(self, orders):
        texts = [self.edits[(order.number - 1) % len(self.edits)](order) for order in orders]
        return [
            Individual(text, (order.parent,), targets=tuple(order.failures))
            for text, order in zip(texts, orders, strict=True)
        ]

    def refusal(self, text):
        return ""

    def note(self, entrant):
        self.losses.append(entrant.lost)


def fix(order, more=""):
    return f"{order.parent.text}{order.failures[0].expected}\n{more}"


def test_lines_that_earn_nothing_are_pruned_but_the_operators_stay():
    script = Script("Never swear.\n", lambda order: fix(order, f"padding {order.number}\n"), iterations=30)
    champion, *others = script.survivors
    assert sorted(champion.text.splitlines()) == [*"0123456789", "Never swear."]
    assert any(each.quality == 1 and "swear" not in each.text for each in others)
    assert script.stopped == "target"


def test_a_leaner_and_slightly_weaker_variant_survives():
    start = "".join(f"{n}\n" for n in range(9)) + "word " * 200 + "\n"
    script = Script(start, lambda order: "".join(f"{n}\n" for n in range(8)))
    champion, *others = script.survivors
    assert champion.text == start
    assert any(each.quality == 0.8 and on_frontier(each, script.survivors) for each in others)


def test_a_fix_that_breaks_more_than_it_mends_does_not_win():
    start = "0\n1\n2\n3\n"
    assert Script(start, lambda order: f"{order.failures[0].expected}\n").survivors[0].text == start


def test_a_line_is_not_taken_out_unless_that_clearly_gains():
    start = "0\n1\nNever swear.\n"
    script = Script(start, lambda order: "0\n1\n", fix, fixtures=200, calls=300, iterations=8)
    assert script.survivors[0].text.startswith(start) and script.survivors[0].text != start


def test_a_loser_that_mended_something_is_followed_when_the_leader_stalls():
    class Trapped(Script):
        """Under `old`, only the first five kinds can be learned. Under `new` all can, but from scratch."""

        def answer(self, asks):
            def knows(lines, kind):
                return f"{lines[0]} {kind}" in lines and (lines[0] == "new" or kind < "5")

            return [CaseAnswer(float(knows(text.split("\n"), each.expected))) for text, each in asks]

    def edit(order):
        rules = [f"new {each.expected}" for each in order.failures[:1]]
        return "\n".join(["new", *order.parent.text.split("\n")[1:], *rules])

    start = "old\n" + "\n".join(f"old {n}" for n in range(5))
    assert Trapped(start, edit, iterations=20).survivors[0].quality == 1


def test_a_mutator_that_ignores_the_failures_still_gets_somewhere():
    script = Script(
        "x\n", lambda order: f"{order.parent.text}{order.number % 10}\n", fixtures=200, iterations=40
    )
    assert script.survivors[0].quality >= 0.9


def test_a_mutator_that_changes_nothing_is_given_up_on():
    script = Script("x\n", lambda order: order.parent.text, iterations=None, patience=5)
    assert script.stopped == "stuck" and script.survivors[0].text == "x\n"


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.integers(1, 50), st.integers(3, 300), st.integers(1, 6), st.integers())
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


class Overruled(Script):
    """A line `always N` gives that answer, whatever else the prompt says."""

    def answer(self, asks):
        return super().answer(
            [("".join(re.findall("always (.)", text)) or text, each) for text, each in asks]
        )


def test_a_mutator_that_repeats_itself_gets_the_bad_edit_in_its_way_taken_back():
    def guess(order):
        return f"{order.parent.text}always {order.failures[0].expected}\n"

    def replace(order):
        return re.sub("always .\n", "", fix(order))

    options = {"fixtures": 14, "kinds": 4, "calls": 180, "population": 1}
    scripts = [Overruled("start\n", guess, replace, *[fix] * 40, seed=str(n), **options) for n in range(40)]
    assert {each.survivors[0].quality for each in scripts} == {1}
    assert any(TAKEN_BACK in each.losses for each in scripts)


@pytest.mark.parametrize("name", ["some noise", "edits that memorize", "local optima"])
def test_it_gets_near_the_best_on_simulated_tasks(name):
    tasks = map(TASKS[name], range(5))
    assert sum(task.quality(run_arena(task, 1000)) for task in tasks) / 5 > 0.9 * KINDS[name].right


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
