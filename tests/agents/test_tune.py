import math
import random

import pytest

from jumar.core.agents import connect
from jumar.core.agents.knobs import find_knobs
from jumar.core.agents.protocol import AgentDead, Tried
from jumar.core.agents.tune import choose
from jumar.core.config.specs import AgentSpec


@pytest.mark.parametrize(
    ("line", "name", "value", "whole"),
    [
        ("BLOCK = 64  # tune: 8..4096", "BLOCK", 64, True),
        ("rate: float = 1e-3  # tune: 1e-5..0.1 (the step)", "rate", 0.001, False),
        ("const N: usize = 1_000; // tune: 1..10_000", "N", 1000, True),
        ("static float gain = 0.5f; // tune: 0..1", "gain", 0.5, False),
        ("#define DEPTH 3 // tune: 1..9", "DEPTH", 3, True),
        ('    "bias": -2,  # tune: -5..5', "bias", -2, True),
        ("self.x2 = 1  #tune: 0.0 .. 2.0\r", "self.x2", 1, False),
        ("f(a=1, b=2)  # tune: 1..4", "b", 2, True),
    ],
)
def test_marks_are_read(line, name, value, whole):
    (knob,) = find_knobs({"f": f"# OLD = 1  # tune: 1..2\n{line}\n"})
    assert (knob.name, knob.value, knob.whole) == (name, value, whole)


@pytest.mark.parametrize(
    "line", ["N = 2 ** 6  # tune: 8..4096", "N = 64  # tune: 99..8", "N = 6  # tune: 1-9"]
)
def test_a_mark_that_cannot_be_read_is_named(line):
    with pytest.raises(AgentDead, match="f line 2"):
        find_knobs({"f": f"\n{line}"})


def test_constants_that_share_a_name_are_told_apart():
    line = "N = 1  # tune: 0..9\n"
    assert [knob.name for knob in find_knobs({"a": line * 2, "b": line})] == ["a:N", "a:N#2", "b:N"]


def search(values, mark, cost, attempts):
    """The loop, without files: the final values and every description."""
    memory = []
    for _ in range(attempts):
        text = "".join(f"{name} = {value}  # tune: {mark}\n" for name, value in values.items())
        if not (choice := choose(find_knobs({"f": text}), memory)):
            break
        knob, value = choice
        assert knob.low <= value <= knob.high
        gain = cost(values) - cost(values | {knob.name: value})
        memory.append(Tried(f"{knob.name} {knob.value} -> {value}", "keep" if gain > 0 else "discard", gain))
        values = values | {knob.name: int(value) if knob.whole else value} if gain > 0 else values
    return values, [each.description for each in memory]


def test_it_closes_in_on_the_best_values_and_never_repeats_itself():
    rng, shares = random.Random(0), []
    for _ in range(100):
        start, best = ({name: round(2 ** rng.uniform(3, 12)) for name in "ABC"} for _ in range(2))

        def cost(values, best=best):
            return sum(math.log(values[name] / best[name]) ** 2 for name in best)

        found, tried = search(start, "8..4096", cost, 15)
        assert len({(words[0], words[-1]) for words in map(str.split, tried)}) == 15
        shares.append(cost(found) / cost(start))
    assert sum(shares) / len(shares) < 0.05


@pytest.mark.parametrize(("start", "mark"), [(3, "0..6"), (0, "0..1"), (50, "1..8"), (4, "1..16")])
def test_it_tries_every_value_of_a_small_range_once_and_then_ends(start, mark):
    low, high = map(int, mark.split(".."))
    _, tried = search({"N": start}, mark, lambda values: 0, 100)
    assert sorted(float(each.split()[-1]) for each in tried) == [
        n for n in range(low, high + 1) if n != start
    ]


def test_it_changes_one_number_and_workers_choose_differently(desk):
    agent, before = connect(AgentSpec(use="tune")), b"\xff\r\nBLOCK = 64  # tune: 8..4096\r\n"
    said = []
    for iteration in "123":
        desk.folder.write("a.py", before)
        reply = desk.ask(agent, files=["a.py"], env={"JUMAR_RUN_ID": "1", "JUMAR_ITERATION": iteration})
        name, old, _, new = reply.text.split()
        assert (name, old, reply.usage.cost_usd) == ("BLOCK", "64", 0)
        assert desk.folder.read("a.py") == before.replace(b"64", new.encode())
        said.append(new)
    assert len(set(said)) == 3


def test_it_says_how_to_mark_a_constant(desk):
    with pytest.raises(AgentDead, match="# tune: 8"):
        desk.ask({"use": "tune"}, files=["a.py"])
