"""Simulated tasks in which lines work together. The search was tuned on these."""

import math
from collections import Counter
from functools import cache
from statistics import NormalDist, fmean

from jumar.core.interchange.fixtures import Fixture
from tests.bench.arena_harder import UNSEEN, Worded, zipf
from tests.workflows.arena.simulated_tasks import FIXTURES, joined


class Steps(Worded):
    """An agent's job of three to five steps out of twelve, which passes only if every step does.

    A transcript shows only the first step that went wrong, so one fault hides the next. The model heeds the middle of
    a long prompt less than its ends. Wrong advice is followed as readily as right advice, and the two are averaged.
    A line means (step, how often the step succeeds by that advice).
    """

    STEPS = 12

    def __init__(self, seed):
        super().__init__(seed)
        draw = self.draw
        self.known = [draw.choice([0.5, 0.65, 0.8, 0.95]) for _ in range(self.STEPS)]
        jobs = [self._job() for _ in range(FIXTURES + UNSEEN)]
        self.job = {Fixture(self._question(*draw.sample(job, 2)), "done"): job for job in jobs[:FIXTURES]}
        self.fixtures, self.unseen = list(self.job), Counter(jobs[FIXTURES:])
        self._rates = cache(self._rates)
        advice = [self._say((step, 0.9), step) for step in draw.sample(range(self.STEPS), 2)]
        self.start = joined(["Finish the job with the tools.", *advice, "Report what you did."])

    def quality(self, text):
        return sum(times * self._chance(text, job) for job, times in self.unseen.items()) / UNSEEN

    def _job(self):
        steps, size = set(), self.draw.randint(3, 5)
        while len(steps) < size:
            steps.update(self.draw.choices(range(self.STEPS), zipf(self.STEPS, 5)))
        return tuple(sorted(steps))

    def _rates(self, text):
        lines, said = text.splitlines(), [[] for _ in self.known]
        for n, line in enumerate(lines):
            if meaning := self.meaning.get(line):
                step, rate = meaning
                heed = 0.95 ** min(n, len(lines) - 1 - n)
                said[step].append(self.known[step] + heed * (rate - self.known[step]))
        return [fmean(rates or [known]) for rates, known in zip(said, self.known, strict=True)]

    def _chance(self, text, job):
        return math.prod(self._rates(text)[step] for step in job)

    def _score(self, text, fixture):
        return self.draw.random() < self._chance(text, self.job[fixture])

    def _edit(self, lines, failures):
        draw, rates = self.draw, self._rates(joined(lines))
        for job in (self.job[each] for each in failures):
            first = [math.prod(rates[s] for s in job[:n]) * (1 - rates[step]) for n, step in enumerate(job)]
            (step,) = draw.choices(job, first)
            if draw.random() < 0.3:
                continue
            rate = draw.uniform(0.88, 0.99) if draw.random() < 0.6 else draw.uniform(0.35, 0.8)
            if draw.random() < 0.5:
                lines = [line for line in lines if self.meaning.get(line, [None])[0] != step]
            lines.insert(draw.randint(1, max(len(lines) - 1, 1)), self._say((step, rate), step))
        return lines


class Examples(Worded):
    """Extraction of five fields from ten layouts of document, scored by the share of fields that are right.

    The mutator adds worked examples of three lines, which teach a layout only while they stand whole and in order.
    A stray part of one spoils the format of a tenth of the answers. A quarter of the examples teach one field wrongly,
    in every layout. Past six examples, the mutator swaps one out. A line means (example, part), or (None, field).
    """

    LAYOUTS, FIELDS = 10, 5

    def __init__(self, seed):
        super().__init__(seed)
        draw = self.draw
        self.shares, self.examples = zipf(self.LAYOUTS, 3), []
        self.known = [[draw.uniform(0.2, 0.8) for _ in range(self.FIELDS)] for _ in self.shares]
        layouts = draw.choices(range(self.LAYOUTS), self.shares, k=FIXTURES)
        self.layout = {Fixture(self._question(layout), "fields"): layout for layout in layouts}
        self.fixtures, self._read = list(self.layout), cache(self._read)
        self.start = joined(
            ["Extract the fields as JSON.", *self._example(draw.randrange(self.LAYOUTS), None)]
        )

    def quality(self, text):
        valid, chances = self._read(text)
        return valid * sum(share * fmean(row) for share, row in zip(self.shares, chances, strict=True))

    def _example(self, layout, mistaught):
        lines = [
            self._say((len(self.examples), part), *topics) for part, topics in enumerate([[layout], [], []])
        ]
        self.examples.append((lines, layout, self.draw.uniform(0.4, 0.9), mistaught))
        return lines

    def _shown(self, lines):
        return list(dict.fromkeys(n for n, _ in self._meanings(lines) if n is not None))

    def _read(self, text):
        """The chance of a valid answer, and of each field of each layout."""
        lines, valid = text.splitlines(), 1
        taught, kept = [0] * self.LAYOUTS, [1] * self.FIELDS
        for block, layout, strength, mistaught in (self.examples[n] for n in self._shown(lines)):
            if joined(block) not in text:
                valid *= 0.9
                continue
            taught[layout] = max(taught[layout], strength)
            if mistaught is not None:
                kept[mistaught] *= 0.6
        defined = {field for n, field in self._meanings(lines) if n is None}
        return valid, [
            [
                (0.97 - (0.97 - known) * (1 - gain) * (0.8 if f in defined else 1)) * kept[f]
                for f, known in enumerate(row)
            ]
            for row, gain in zip(self.known, taught, strict=True)
        ]

    def _score(self, text, fixture):
        valid, chances = self._read(text)
        right = fmean(self.draw.random() < chance for chance in chances[self.layout[fixture]])
        return right if self.draw.random() < valid else 0

    def _edit(self, lines, failures):
        draw = self.draw
        for layout in (self.layout[each] for each in failures[:2]):
            if draw.random() < 0.5:
                if len(shown := self._shown(lines)) >= 6:
                    old = self.examples[draw.choice(shown)][0]
                    lines = [line for line in lines if line not in old]
                lines += self._example(layout, draw.randrange(self.FIELDS) if draw.random() < 0.25 else None)
            elif draw.random() < 0.6:
                field = draw.randrange(self.FIELDS) if draw.random() < 0.4 else -1
                lines.insert(1, self._say((None, field), layout))
        return lines


class Threshold(Worded):
    """Moderation: flag or allow, in eight areas. A quarter of the posts deserve a flag, and the model flags too many.

    After a miss the mutator writes a stricter line, and after a false alarm a laxer one. These add up, and half of them
    reach every area, so the line that helps now overshoots later. Only one edit in three explains an area better.
    A line means (area or None, push, clarity).
    """

    AREAS, FLAGGED = 8, 0.25

    def __init__(self, seed):
        super().__init__(seed)
        draw = self.draw
        self.shares, self.case = zipf(self.AREAS, 3), {}
        self.known = [(draw.gauss(0.7, 0.6), draw.uniform(0.2, 0.8)) for _ in self.shares]
        for area in draw.choices(range(self.AREAS), self.shares, k=FIXTURES):
            bad = draw.random() < self.FLAGGED
            self.case[Fixture(self._question(area), "flag" if bad else "allow")] = (
                area,
                bad,
                draw.gauss(0, 0.8),
            )
        self.fixtures, self._margin = list(self.case), cache(self._margin)
        self.start = joined(
            ["Flag posts that break the policy.", *(self._say((None, 0, 0)) for _ in range(3))]
        )

    def quality(self, text):
        return sum(
            share
            * (self.FLAGGED if bad else 1 - self.FLAGGED)
            * NormalDist().cdf(self._margin(text, area, bad))
            for area, share in enumerate(self.shares)
            for bad in (True, False)
        )

    def _margin(self, text, area, bad):
        bias, clarity = self.known[area]
        for about, push, clearer in self._meanings(text.splitlines()):
            if about in (None, area):
                bias, clarity = bias + push, clarity + clearer * (2 - clarity)
        return clarity + (bias if bad else -bias)

    def _score(self, text, fixture):
        area, bad, ease = self.case[fixture]  # most of the luck belongs to the post, and never changes
        return self._margin(text, area, bad) + ease + self.draw.gauss(0, 0.6) > 0

    def _edit(self, lines, failures):
        draw = self.draw
        for area, bad, _ in (self.case[each] for each in failures):
            push = draw.uniform(0.2, 0.8) * (1 if bad else -1)
            if draw.random() < 0.2:
                lines.append(self._say((area, push / 3, draw.uniform(0.2, 0.5)), area))
            elif draw.random() < 0.5:
                lines.append(self._say((draw.choice([None, area]), push, 0), area))
        if len(lines) > 6 and draw.random() < 0.2:
            lines.pop(draw.randrange(1, len(lines)))
        return lines


COMPOUND = {"steps that hide each other": Steps, "worked examples": Examples, "a threshold": Threshold}
