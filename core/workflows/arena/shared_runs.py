"""Testing the changes of many edits together. Each answer comes from another mix of them, and credits them all.

This only steers the search, so it decides on little. The sealed test is what proves a champion.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from jumar.core.interchange.fixtures import Fixture
from jumar.core.workflows.arena.changes import Changes, Mix
from jumar.core.workflows.arena.credit import Array, Credit, Trial
from jumar.core.workflows.arena.lines import words
from jumar.core.workflows.arena.races import LAP, Races

# A change is kept while its worth, less CAUTION standard deviations, is above PRICE, in units of the scores' spread.
PRICE, CAUTION = 0.01, 0.5
CAUTION_TO_CUT = 1.5  # the fixtures may not cover all that the operator asked for
MIXES, FIXTURES_A_MIX = 5, 8  # of the trials from which each lap is chosen
SURE = 3  # standard deviations of worth, from which a change needs no ablation
RARE = 0.25  # a word of at most this share of the fixtures tells them apart
SMALLEST = 0.05  # the size of a change that only moves words


class SharedRuns:
    """`leader` is the mix of the changes that have earned their place so far."""

    def __init__(self, races: Races, base: str, refusal: Callable[[str], str]) -> None:
        self.races, self.changes, self.credit = races, Changes(base), Credit(races.fixtures)
        self.leader = Mix()
        self._caution = np.zeros(0)  # for each change
        self.text = cache(self.changes.text)
        self._allowed = cache(lambda mix: not mix or not refusal(self.text(mix)))
        self._toggled = cache(lambda mix, change: self.changes.possible(mix ^ {change}))
        self._numbers = {fixture: number for number, fixture in enumerate(races.fixtures)}
        self._rare = _rare_words(races.fixtures)
        self._tried: set[tuple[str, int]] = set()

    def enter(self, parent: Mix, text: str, targets: Sequence[Fixture]) -> Mix:
        """Take in an edit of the parent that was made for these fixtures, and return it as a mix."""
        mix = self.changes.parse(parent, text)
        clues = set[str]().union(*(self._rare[each] for each in targets)) - words(self.text(parent))
        made = {change: self.changes.all[change] for change in mix ^ parent}
        # A rewording does far less than its share of new words suggests, unless one of them comes from a failure.
        novelty = {n: 1 if each.words & clues else max(each.novelty**3, SMALLEST) for n, each in made.items()}
        crowd = math.sqrt(max(sum(novelty.values()), 1))  # of many changes at once, each tends to do less
        sizes = {change: each / crowd for change, each in novelty.items()}
        self.credit.aim(sizes, [self._numbers[fixture] for fixture in targets])
        cuts = map(self.changes.cuts, range(len(self._caution), len(self.credit.worth)))
        self._caution = np.append(self._caution, [CAUTION_TO_CUT if cut else CAUTION for cut in cuts])
        return mix

    def ask(self, mixes: Sequence[Mix], fixtures: Sequence[Fixture]) -> None:
        self._run([(mix, self._numbers[fixture]) for fixture in fixtures for mix in mixes])

    def ablate(self, calls: int) -> None:
        """Run the leader without each of its changes, the least sure first, on the failures that it was made for.

        A kept change is nearly always on, so it gets the credit when a later one mends those failures.
        """
        credit, done, stop = self.credit, set[int](), self.races.spent + calls
        while (waiting := self.leader - done) and self.races.spent < stop:
            sureness, change = min((credit.worth[each] / credit.doubt[each], each) for each in waiting)
            done.add(change)
            if sureness < SURE and self._allowed(without := self._toggled(self.leader, change)):
                self._run([(without, each) for each in credit.targets(change)[:LAP]])

    def test(self, bar: float) -> bool:
        """Run the lap that best tells which changes to keep. Return False, and run none, if it is not worth its calls.

        A lap is worth them if, at its rate, the whole budget would gain `bar` times the spread of the scores.
        """
        steps, doubt = self._steps(), self.credit.doubt
        distance = np.full(len(doubt), 30.0)  # of each change from the other decision, in standard deviations
        for change, (gain, _) in steps.items():
            distance[change] = min(abs(gain) / doubt[change], 30)
        density = np.exp(-(distance**2) / 2) / math.sqrt(2 * math.pi)
        if not (steps and self.races.left and (trials := self._candidates(distance, density * doubt))):
            return False
        # The expected loss from a wrong decision falls by density / (2 doubt) for each unit of variance.
        lap, gain = self.credit.most_telling(trials, density / (2 * doubt), LAP)
        if gain * self.races.limit < bar * self.credit.spread:
            return False
        self._run(lap)
        return True

    def _candidates(self, distance: Array, risks: Array) -> list[Trial]:
        """Return trials of the leader with its doubtful changes toggled, on their targets and on other fixtures."""
        draw, count = self.races.draw, len(self.races.fixtures)
        chances, weights = np.minimum(2 / (1 + np.exp(1.7 * distance)), 0.5).tolist(), risks.tolist()
        trials: list[Trial] = []
        for _ in range(MIXES):
            toggled = {change for change, chance in enumerate(chances) if draw.random() < chance}
            mix = self.changes.possible(self.leader ^ toggled)
            doubtful = draw.choices(range(len(weights)), weights, k=2)
            fixtures = [each for change in doubtful for each in self.credit.targets(change)][
                : FIXTURES_A_MIX - 2
            ]
            fixtures += [draw.randrange(count) for _ in range(FIXTURES_A_MIX - len(fixtures))]
            if self._allowed(mix):
                trials += [(mix, each) for each in fixtures if (self.text(mix), each) not in self._tried]
        return list(dict.fromkeys(trials))

    def _run(self, trials: Sequence[Trial]) -> None:
        races = self.races
        new = {(self.text(mix), n): (mix, n) for mix, n in trials if (self.text(mix), n) not in self._tried}
        races.ask([(text, races.fixtures[n]) for text, n in new])
        answers = {key: found for key in new if (found := races.answers[key[0]].get(races.fixtures[key[1]]))}
        if answers:
            self._tried.update(answers)
            self.credit.add([new[key] for key in answers], [each.score for each in answers.values()])
        while better := self._better():
            self.leader = better[0]

    def _better(self) -> list[Mix]:
        steps = sorted(self._steps().values(), key=lambda step: -step[0])
        return [mix for gain, mix in steps if gain > 1e-9 and self._allowed(mix)]

    def _steps(self) -> dict[int, tuple[float, Mix]]:
        """Return, for each change that can be toggled in the leader, what that would gain and the mix it would make."""
        credit, leader = self.credit, self.leader
        net = (credit.worth - self._caution * credit.doubt - PRICE * credit.spread).tolist()
        mixes = ((change, self._toggled(leader, change)) for change in range(len(net)))
        return {
            change: (sum(net[each] if each in mix else -net[each] for each in mix ^ leader), mix)
            for change, mix in mixes
            if mix != leader
        }


def _rare_words(fixtures: Sequence[Fixture]) -> dict[Fixture, set[str]]:
    said = {each: words(f"{each.input} {each.expected}") for each in fixtures}
    counts = Counter(word for own in said.values() for word in own)
    return {each: {word for word in own if counts[word] <= RARE * len(said)} for each, own in said.items()}
