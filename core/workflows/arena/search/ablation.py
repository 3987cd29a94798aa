"""Finding out which edits earn their place, by running the leader with and without those that are in doubt.

This only steers the search, so it decides on little. The sealed test is what proves a champion.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from jumar.core.evidence.attribution import Array
from jumar.core.evidence.credit import Credit, Probe
from jumar.core.interchange.fixtures import Fixture
from jumar.core.workflows.arena.races import Races
from jumar.core.workflows.arena.search.edits import Edits, Mix
from jumar.core.workflows.arena.search.likeness import Likeness

LAP = 4  # answers that are asked for at a time
PRICE = 0.005  # what an edit must gain to be kept, in units of the scores' spread
LAST_BAR = 0.003  # that a test must clear once its calls have no other use
CLEAR = 2  # standard deviations, by which a suspect must gain
AIMED, ANY = 10, 5  # fixtures of each sort among which a lap is chosen


class Ablation:
    """`leader` is the mix of the edits that have earned their place so far."""

    def __init__(self, races: Races, base: str, refusal: Callable[[str], str]) -> None:
        self.races, self.edits, self.likeness = races, Edits(base), Likeness(races.fixtures)
        self.credit, self.leader = Credit(self.likeness.kinds()), Mix()
        self.text = cache(self.edits.text)
        self.allowed = cache(lambda mix: not mix or not refusal(self.text(mix)))
        self.toggled = cache(self._toggled)
        self.suspects: set[int] = set()  # edits that must clearly gain
        self.targets: dict[str, Sequence[Fixture]] = {}  # the failures that each bred line was written for
        self._births: list[Mix] = []  # the mix that each edit first made
        self._focus: list[list[float]] = []  # how much each fixture should tell of each edit
        self._numbers = {fixture: number for number, fixture in enumerate(races.fixtures)}
        self._observe([(Mix(), self._numbers[each]) for each in races.answers[base]])

    @property
    def price(self) -> float:
        return PRICE * self.credit.spread

    def enter(self, parent: Mix, text: str, targets: Sequence[Fixture] = (), gain: float = 0) -> int:
        """Take in an edit that was made for these failures, or else that has this gain, and return its number."""
        edit = self.edits.add(parent, text)
        self._births.append(parent | {edit})
        lines = self.edits.all[edit].new
        self.targets |= dict.fromkeys(lines, targets)
        if not lines:  # the fixtures may not cover all that a prompt asks for
            self.suspects.add(edit)
        numbers = [self._numbers[each] for each in targets]
        reaches = {n: self.likeness.reach(" ".join(lines), n) for n in numbers}
        if reaches:
            self.credit.add_aimed(reaches)
        else:
            self.credit.add_given(gain)
        self._focus.append((sum(reaches.values(), np.full(len(self._numbers), 1e-3)) ** 2).tolist())
        self.credit.fit()
        return edit

    def ask(self, mixes: Iterable[Mix], fixtures: Iterable[Fixture]) -> None:
        self._run([(mix, self._numbers[each]) for each in fixtures for mix in mixes])

    def score(self, mix: Mix, fixture: Fixture) -> float | None:
        answer = self.races.answers[self.text(mix)].get(fixture)
        return answer.score if answer else None

    def quality(self, mix: Mix) -> float:
        scores = self.credit.expected(mix)
        for fixture, answer in self.races.answers[self.text(mix)].items():
            scores[self._numbers[fixture]] = answer.score
        return math.fsum(scores) / len(scores)

    def beats(self, mix: Mix, other: Mix) -> bool:
        return bool(self._worth(other, [mix])[1][0] > 0)

    def lead(self) -> None:
        """Add or drop edits, one at a time, while that should gain."""
        seen = set()
        while self._births and self.leader not in seen:
            seen.add(self.leader)
            mixes, _, gains, _ = self._steps()
            if gains.max() > 0:
                self.leader = mixes[int(gains.argmax())]

    def check(self, edit: int) -> None:
        """Run the leader on some of the fixtures that went best without this edit, where harm shows most."""
        fixtures, answered = self.races.fixtures, self.races.answers[self.text(self.leader)]
        ranked = np.argsort(-self.credit.expected(self.leader - {edit}), kind="stable").tolist()
        best = [n for n in ranked if fixtures[n] not in answered][: len(fixtures) // 3]
        self._run([(self.leader, n) for n in self.races.draw.sample(best, min(len(best), LAP))])
        self.credit.fit()
        self.lead()

    def test(self, bar: float) -> bool:
        """Run the lap that best tells which edits to keep. Return False, and run none, if it is not worth its calls.

        A lap is worth them if, at its rate, all the search's calls would gain `bar` times the spread of the scores.
        """
        if not (self._births and self.races.left):
            return False
        mixes, steps, gains, doubts = self._steps()
        density = np.exp(-((gains / doubts).clip(-30, 30) ** 2) / 2) / math.sqrt(2 * math.pi)
        if not (probes := self._candidates(mixes, density * doubts)):
            return False
        # The expected loss from a wrong decision falls by density / (2 doubt) for each unit of variance.
        lap = self.credit.most_telling(probes, steps, density / (2 * doubts), LAP)
        if sum(lap.values()) / len(lap) * self.races.limit < bar * self.credit.spread:
            return False
        self._run(list(lap))
        self.lead()
        return True

    def settle(self, spare: int) -> None:
        """Test what is in doubt until only so many calls are left, and choose the leader on all the answers."""
        while self.races.left > spare and self.test(LAST_BAR):
            pass
        self.credit.fit()
        self.lead()

    def _candidates(self, mixes: Sequence[Mix], risks: Array) -> list[Probe]:
        """Return probes of the leader, with and without the edit whose fate is most at risk."""
        draw, fixtures, probes = self.races.draw, range(len(self._numbers)), []
        for edit in np.argsort(-risks.round(12), kind="stable").tolist():
            for mix in (self.leader, mixes[edit]) if mixes[edit] != self.leader else ():
                answered = self.races.answers[self.text(mix)]
                if open := [n for n in fixtures if self.races.fixtures[n] not in answered]:
                    drawn = draw.choices(open, [self._focus[edit][n] for n in open], k=AIMED)
                    probes += [(mix, n) for n in (*drawn, *draw.choices(open, k=ANY))]
            if probes:
                break
        return list(dict.fromkeys(probes))

    def _run(self, probes: Sequence[Probe]) -> None:
        asks = {(self.text(mix), self.races.fixtures[n]): (mix, n) for mix, n in probes}
        self._observe([asks[each] for each in self.races.ask(asks)])

    def _observe(self, probes: Sequence[Probe]) -> None:
        if probes:
            self.credit.observe(probes, [self.score(mix, self.races.fixtures[n]) or 0 for mix, n in probes])

    def _steps(self) -> tuple[list[Mix], Array, Array, Array]:
        """Return for each edit the leader with it toggled, what that adds and drops, its gain and its doubt."""
        leader = self.leader
        mixes = [self.toggled(leader, edit) for edit in range(len(self._births))]
        return mixes, *self._worth(leader, mixes)

    def _worth(self, start: Mix, mixes: Sequence[Mix]) -> tuple[Array, Array, Array]:
        steps = np.zeros((len(mixes), len(self._births)))
        for step, mix in zip(steps, mixes, strict=True):
            step[list(mix - start)], step[list(start - mix)] = 1, -1
        gains, doubts = self.credit.gains(steps)
        suspects = np.sign(steps[:, sorted(self.suspects)].sum(1))
        return steps, gains - self.price * steps.sum(1) - CLEAR * doubts * suspects, doubts

    def _toggled(self, mix: Mix, edit: int) -> Mix:
        """An edit that does not fit the mix leads back to the line of descent that it was made on."""
        toggled = self.edits.possible(mix ^ {edit})
        if edit not in mix and not (edit in toggled and self.allowed(toggled)):
            toggled = self._births[edit]
        return toggled if self.allowed(toggled) else mix
