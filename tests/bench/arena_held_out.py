"""Three families of simulated tasks, written without sight of the search. Never tune the search on them."""

import math
import random
from collections import Counter
from functools import cache
from statistics import fmean

import numpy as np

from jumar.core.interchange.fixtures import Fixture
from tests.bench.arena_harder import UNSEEN, Worded, zipf
from tests.workflows.arena.simulated_tasks import FIXTURES, joined


class Tools(Worded):
    """Function calling: twelve tools in four sets of near neighbours, whose descriptions compete for each request.

    Requests and descriptions are points in a space of meanings, and the nearest description tends to win. The mutator
    rewrites descriptions in place: the wanted tool's towards what it is for, or only towards the one request, and at
    times the called tool's away from it. Every rewrite also drifts. A tool with no line is known by its name alone,
    and two lines for one tool are averaged. A line means (tool, point).
    """

    TOOLS, SETS, AXES, SHARPNESS = 12, 4, 6, 1.5

    def __init__(self, seed):
        super().__init__(seed)
        draw = self.draw
        sets = [self._blur(0.8) for _ in range(self.SETS)]
        self.purposes = np.array([sets[tool % self.SETS] + self._blur(0.6) for tool in range(self.TOOLS)])
        drafts = [purpose + self._blur(0.75) for purpose in self.purposes]
        self.names = [draft + self._blur(0.4) for draft in drafts]
        self.wanted = draw.choices(range(self.TOOLS), zipf(self.TOOLS, 4), k=FIXTURES + UNSEEN)
        self.requests = np.array([self.purposes[tool] + self._blur(0.45) for tool in self.wanted])
        self.number = {
            Fixture(self._question(tool), f"tool{tool}"): n for n, tool in enumerate(self.wanted[:FIXTURES])
        }
        self.fixtures, self._points = list(self.number), cache(self._points)
        lines = [self._say((tool, draft), tool) for tool, draft in enumerate(drafts)]
        self.start = joined(["Call the one tool that serves the request.", *lines])

    def quality(self, text):
        return float(self._calls(text, slice(FIXTURES, None))[range(UNSEEN), self.wanted[FIXTURES:]].mean())

    def _blur(self, size):
        return np.array([self.draw.gauss(0, size) for _ in range(self.AXES)])

    def _points(self, text):
        said = [[] for _ in self.names]
        for tool, point in self._meanings(text.splitlines()):
            said[tool].append(point)
        return np.array(
            [sum(each) / len(each) if each else name for each, name in zip(said, self.names, strict=True)]
        )

    def _calls(self, text, which):
        """The chance that each tool is called, for one request or a slice of them."""
        apart = ((self.requests[which, None] - self._points(text)) ** 2).sum(axis=-1)
        pull = np.exp(-self.SHARPNESS * (apart - apart.min(axis=-1, keepdims=True)))
        return pull / pull.sum(axis=-1, keepdims=True)

    def _score(self, text, fixture):
        n = self.number[fixture]
        return self.draw.random() < self._calls(text, n)[self.wanted[n]]

    def _edit(self, lines, failures):
        draw, text, moves = self.draw, joined(lines), {}
        points = self._points(text)
        for n in (self.number[each] for each in failures):
            tool, request = self.wanted[n], self.requests[n]
            if draw.random() < 0.75:
                aim = self.purposes[tool] if draw.random() < 0.4 else request
                moves[tool] = draw.uniform(0.1, 0.8) * (aim - points[tool])
            if draw.random() < 0.4:
                mistakes = self._calls(text, n) + 1e-9
                mistakes[tool] = 0
                (called,) = draw.choices(range(self.TOOLS), mistakes)
                moves[called] = draw.uniform(0, 0.4) * (points[called] - request)
        moves.setdefault(draw.randrange(self.TOOLS), 0)  # it polishes one that nobody asked about
        for tool, move in moves.items():
            old = [n for n, line in enumerate(lines) if self.meaning.get(line, [None])[0] == tool]
            lines = [line for n, line in enumerate(lines) if n not in old]
            new = self._say((tool, points[tool] + move + self._blur(0.22)), tool)
            lines.insert(old[0] if old else len(lines), new)
        return lines


class Queries(Worded):
    """Text to SQL, checked by running it. A question has a table, two of its columns and two constructs of SQL.

    Some of these are pitfalls, and the mutator must guess which is to blame. It favours one that several failures
    share, and misreads a question in the same way each time. A lesson from a lone failure is usually narrow: it holds
    only beside another feature of that question. A note on a harmless feature often makes it a pitfall. One question in
    eight is beyond the model, and is diagnosed all the same. A line means (feature, condition or None, risk left).
    """

    TABLES, COLUMNS, CONSTRUCTS, BEYOND = 6, 5, 14, 1 / 8

    def __init__(self, seed):
        super().__init__(seed)
        draw = self.draw
        features = range(self.CONSTRUCTS + self.TABLES * (1 + self.COLUMNS))
        pitfalls = draw.sample(features, len(features) // 3)
        self.risks = [draw.uniform(0.3, 0.7) * (feature in pitfalls) for feature in features]
        cases = [self._features() for _ in range(FIXTURES + UNSEEN)]
        self.case = {
            Fixture(self._question(*draw.sample(case, 3)), "rows"): (case, draw.random() < self.BEYOND)
            for case in cases[:FIXTURES]
        }
        self.fixtures, self.unseen, self._notes = list(self.case), cases[FIXTURES:], cache(self._notes)
        notes = [self._say((each, None, self.risks[each] / 2), each) for each in draw.sample(features, 3)]
        self.start = joined(["Write one SQL query that answers the question.", *notes])

    def quality(self, text):
        chances = (math.prod(1 - risk for risk in self._risks(text, case)) for case in self.unseen)
        return (1 - self.BEYOND) * fmean(chances)

    def _features(self):
        draw, constructs = self.draw, set()
        while len(constructs) < 2:
            constructs.update(draw.choices(range(self.CONSTRUCTS), zipf(self.CONSTRUCTS, 4)))
        table = (
            self.CONSTRUCTS + (1 + self.COLUMNS) * draw.choices(range(self.TABLES), zipf(self.TABLES, 3))[0]
        )
        return *sorted(constructs), table, *draw.sample(range(table + 1, table + 1 + self.COLUMNS), 2)

    def _notes(self, text):
        notes = [[] for _ in self.risks]
        for feature, condition, risk in self._meanings(text.splitlines()):
            notes[feature].append((condition, risk))
        return notes

    def _risks(self, text, case):
        notes, risks = self._notes(text), []
        for feature in case:
            said = [risk for condition, risk in notes[feature] if condition is None or condition in case]
            risks.append(sum(said) / len(said) if said else self.risks[feature])
        return risks

    def _slips(self, text, fixture):
        """The features that one answer gets wrong. Mostly a question meets the same luck again."""
        case, _ = self.case[fixture]
        luck = random.Random(f"{self.seed}{fixture.input}") if self.draw.random() < 0.75 else self.draw
        return [
            each for each, risk in zip(case, self._risks(text, case), strict=True) if luck.random() < risk
        ]

    def _score(self, text, fixture):
        return not self.case[fixture][1] and not self._slips(text, fixture)

    def _edit(self, lines, failures):
        draw, text = self.draw, joined(lines)
        seen = Counter(feature for each in dict.fromkeys(failures) for feature in self.case[each][0])
        for fixture in failures:
            case, slips = self.case[fixture][0], self._slips(text, fixture)
            hunch = random.Random(f"{fixture.input}{self.seed}")
            _, blamed = max(
                (hunch.gauss(0, 1) + draw.gauss(0, 0.5) + 1.7 * (each in slips) + 0.5 * seen[each], each)
                for each in case
            )
            general = draw.random() < (0.85 if seen[blamed] > 1 else 0.45)
            condition = None if general else draw.choice([each for each in case if each != blamed])
            if self.risks[blamed]:
                risk = self.risks[blamed] * (draw.uniform(0, 0.3) if draw.random() < 0.75 else 1.1)
            else:
                risk = draw.uniform(0.1, 0.4) * (draw.random() < 0.4)
            if general and draw.random() < 0.6:
                lines = [line for line in lines if self.meaning.get(line, [None])[0] != blamed]
            lines.append(self._say((blamed, condition, risk), blamed))
        return lines


class Pipeline(Worded):
    """Questions over documents, scored by word overlap. One stage searches and takes notes, and one answers.

    What a line is worth depends on the others. Advice on reading helps only once the evidence is found. A wider
    search finds more, and distracts more. Keeping to the notes forfeits what the model knows by heart, so it pays only
    once the search is good. A form for the notes helps if both stages are told of it, and hurts if one is. The mutator
    often blames the wrong stage, and condenses a long prompt. A line means (subject, kind or form, amount).
    """

    KINDS, LONG = 8, 24

    def __init__(self, seed):
        super().__init__(seed)
        draw = self.draw
        self.shares = zipf(self.KINDS, 4)
        self.known = [(draw.uniform(0.3, 0.7), draw.uniform(0.45, 0.85)) for _ in self.shares]
        self.by_heart = [draw.uniform(0, 0.45) for _ in self.shares]
        kinds = draw.choices(range(self.KINDS), self.shares, k=FIXTURES)
        self.case = {Fixture(self._question(kind), "answer"): (kind, draw.random()) for kind in kinds}
        self.fixtures, self._stages = list(self.case), cache(self._stages)
        self.start = joined(["Search for the evidence, and take notes.", "Answer the question."])

    def quality(self, text):
        stages, terse = self._stages(text)
        right = sum(share * chance for share, (*_, chance) in zip(self.shares, stages, strict=True))
        return right * (terse + (1 - terse) / 2)

    def _stages(self, text):
        """Each kind's chances of a failed search, a misreading and a right answer, and that of a terse one."""
        said = {}
        for about, which, amount in self._meanings(text.splitlines()):
            said.setdefault((about, which), []).append(amount)

        def level(base, about, which=None):
            amounts = [0, *said.get((about, which), [])]
            return (base + (1 - base) * max(amounts)) * (1 + min(amounts))

        written, expected = ({form for about, form in said if about == side} for side in ("write", "expect"))
        passed = (1 if written & expected else 0.87) * 0.88 ** len(written ^ expected)
        width, strict, stages = sum(said.get(("widen", None), [])), level(0, "ground"), []
        for kind, ((finds, reads), by_heart) in enumerate(zip(self.known, self.by_heart, strict=True)):
            found = 1 - (1 - level(finds, "search", kind)) * 0.7**width
            read = level(reads, "read", kind) * passed * (0.85 + 0.15 * strict) / (1 + 0.06 * width**2)
            stages.append(
                (1 - found, found * (1 - read), found * read + (1 - found) * by_heart * (1 - strict))
            )
        return stages, level(0.6, "terse")

    def _score(self, text, fixture):
        draw, (kind, hardness), (stages, terse) = self.draw, self.case[fixture], self._stages(text)
        if (hardness if draw.random() < 0.6 else draw.random()) >= stages[kind][-1]:
            return 0
        return 1 if draw.random() < terse else draw.choice([0.25, 0.5, 0.75])

    def _advice(self, stage, kind):
        draw = self.draw
        amount = draw.uniform(0.3, 0.9) if draw.random() < 0.6 else -draw.uniform(0, 0.35)
        if stage == "terse":
            return [("terse", None, amount)]
        if (roll := draw.random()) < 0.65:
            return [(stage, kind, amount)]
        if roll < 0.85:
            return [("widen" if stage == "search" else "ground", None, draw.uniform(0.4, 1))]
        form = draw.randrange(3)
        return [(side, form, 0) for side in draw.sample(["write", "expect"], draw.randint(1, 2))]

    def _edit(self, lines, failures):
        draw, (stages, terse) = self.draw, self._stages(joined(lines))
        if len(lines) > self.LONG and draw.random() < 0.5:
            lines = [line for line in lines if line not in self.meaning or draw.random() < 0.75]
        for kind, _ in (self.case[each] for each in failures):
            missed, misread, right = stages[kind]
            blame = [missed, misread, right * (1 - terse)] if draw.random() < 0.6 else [1, 3, 0]
            (stage,) = draw.choices(["search", "read", "terse"], blame)
            if draw.random() < 0.75:
                for meaning in self._advice(stage, kind):
                    if draw.random() < 0.5:
                        lines = [line for line in lines if self.meaning.get(line, ())[:2] != meaning[:2]]
                    lines.append(self._say(meaning, kind))
        return lines


HELD_OUT = {"tool descriptions": Tools, "text to SQL": Queries, "a pipeline of two stages": Pipeline}
