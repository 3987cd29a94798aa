"""A search with no model: each attempt moves one marked constant into its most promising gap.

It is a coordinate search by bisection. The weights of constants and of gaps are judgements.
Where no constant is marked, it follows up the other agents of a list, as line_search.py describes.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from jumar.core.agents.knobs import Knob, find_knobs
from jumar.core.agents.line_search import next_variation
from jumar.core.agents.numbers import NUMBER, with_values
from jumar.core.agents.protocol import Agent, AgentDead, AgentRequest, Reply, Tried, Usage
from jumar.core.config.specs import AgentSpec

FREE = Usage("tune", cost_usd=0.0)
_MOVE = re.compile(rf"(.+) ({NUMBER}) -> ({NUMBER})")


class Move(Struct, frozen=True):
    name: str
    old: float
    new: float
    status: str
    gain: float | None


class TuneAgent(Agent):
    needs_sandbox = costs_money = explores = can_repair = False

    def __init__(self, spec: AgentSpec) -> None:
        super().__init__(spec)
        self._lock = threading.Lock()
        # By run and attempt. Memory is bounded, and lacks what another worker chose a moment ago.
        self._offered: dict[str, dict[str, str]] = defaultdict(dict)

    def billing(self, env: Mapping[str, str]) -> str:
        return "It needs no model, and costs nothing."

    def ask(self, request: AgentRequest) -> Reply:
        if not request.edits:
            raise AgentDead(f"tune only changes constants; choose another agent as the {request.role}.")
        if any(tried.shifts for tried in request.memory):
            return _follow_up(request)
        contents = {path: request.folder.read(path) for path in request.files}
        texts = {
            path: data.decode(errors="surrogateescape") for path, data in contents.items() if b"tune:" in data
        }
        if not (knobs := find_knobs(texts)):
            raise AgentDead("tune found no constant in scope; mark one like `BLOCK = 64  # tune: 8..4096`.")
        with self._lock:
            offered = self._offered[request.env.get("JUMAR_RUN_ID", "")]
            known = {tried.description for tried in request.memory}
            others = [Tried(text, "running") for text in offered.values() if text not in known]
            if not (choice := choose(knobs, [*others, *request.memory])):
                return Reply("Every value has been tried", FREE)
            knob, value = choice
            description = f"{knob.name} {knob.literal(knob.value)} -> {knob.literal(value)}"
            offered[request.env.get("JUMAR_ITERATION", "")] = description
        text = texts[knob.path]
        edited = text[: knob.start] + knob.literal(value) + text[knob.end :]
        request.folder.write(knob.path, edited.encode(errors="surrogateescape"))
        request.emit(f"{description} in {knob.path}\n")
        return Reply(description, FREE)


def _follow_up(request: AgentRequest) -> Reply:
    if not (variation := next_variation(request.memory)):
        return Reply("No change is left to follow up", FREE)
    for path in {spot.path for spot in variation.values}.intersection(request.files):
        text = request.folder.read(path).decode(errors="surrogateescape")
        request.folder.write(path, with_values(path, text, variation.values).encode(errors="surrogateescape"))
    request.emit(f"{variation.description}\n")
    return Reply(variation.description, FREE)


def choose(knobs: Sequence[Knob], memory: Sequence[Tried]) -> tuple[Knob, float] | None:
    """The constant to change next and its new value, or None when no value is left."""
    moves = [
        Move(found[1], float(found[2]), float(found[3]), tried.status, tried.gain)
        for tried in memory
        if (found := _MOVE.match(tried.description))
    ]
    own = {knob.name: [move for move in moves if move.name == knob.name] for knob in knobs}
    effects = {name: max((abs(move.gain or 0) for move in its[-2:]), default=0) for name, its in own.items()}
    largest = max(effects.values()) or 1.0
    best, choice = 0.0, None
    for knob in knobs:
        # Each constant gets a turn; after that, those that lately moved the metric most come first.
        weight = 0.3 + (effects[knob.name] / largest) ** 0.5 if own[knob.name] else 3.0
        for promise, value in _gaps(knob, own[knob.name]):
            if weight * promise > best:
                best, choice = weight * promise, (knob, value)
    return choice


def _gaps(knob: Knob, moves: Sequence[Move]) -> Iterator[tuple[float, float]]:
    """An untried value in each gap between the tried ones, with how much that gap promises."""
    tried = {value for move in moves for value in (move.old, move.new)} | {knob.value}
    worse = {
        move.old if move.status == "keep" else move.new
        for move in moves
        if move.status != "running" and (move.gain != 0 or move.status != "discard")
    } - {knob.value}
    here = min(max(knob.value, knob.low), knob.high)
    if here not in tried:  # it starts outside its range
        yield 1.0, here
    for edge, sign in ((knob.high, 1), (knob.low, -1)):
        ahead = {value for value in tried | {edge} if sign * here < sign * value <= sign * edge}
        open_side = not ahead & worse
        # Worse values behind and none ahead: the metric improves this way.
        promise = (2.0 if worse else 1.0) if open_side else 0.5
        for near, far in pairwise([here, *sorted(ahead, reverse=sign < 0)]):
            width = abs(knob.position(far) - knob.position(near))
            middle = knob.between(near, far)
            usable = middle not in tried and min(near, far) < middle < max(near, far)
            if far not in tried and (width < 0.15 or not usable):
                yield promise * width, far
            elif usable:
                yield promise * width, middle
            promise *= 0.05 if far in worse else 0.5
