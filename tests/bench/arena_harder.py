"""Simulated tasks whose mutators and scores are less tidy. The search was tuned on these."""

import random
from collections import Counter
from functools import cache
from statistics import NormalDist, fmean

from jumar.core.interchange.fixtures import Fixture
from tests.workflows.arena.simulated_tasks import FIXTURES, OneAtATime, Task, joined

UNSEEN = 600  # questions behind a true quality


def zipf(count, offset):
    weights = [1 / (n + offset) for n in range(count)]
    return [weight / sum(weights) for weight in weights]


class Worded(Task):
    """Its lines are words, whose meaning only the task knows. Good and bad lines look alike."""

    def __init__(self, seed):
        super().__init__(seed)
        self.meaning = {}

    def _say(self, meaning, *topics):
        words = [f"topic{topic}word{self.draw.randrange(5)}" for topic in topics]
        words += [f"prose{n}" for n in self.draw.sample(range(60), 6)]
        self.meaning[line := " ".join(words)] = meaning
        return line

    def _meanings(self, lines):
        return [self.meaning[line] for line in lines if line in self.meaning]


class Rewrites(Worded):
    """The mutator writes the whole prompt anew each time, and is often wrong.

    It rewords a quarter of the lines, which may strengthen, weaken or garble them. It moves lines, merges two
    into one, and forgets some. A diagnosis is right 45% of the time, and a wrong one misleads on another topic.
    A line means a list of (topic, strength), where a negative strength misleads.
    """

    TOPICS, RIGHT = 16, 0.93

    def __init__(self, seed):
        super().__init__(seed)
        self.shares = zipf(self.TOPICS, 3)
        self.known = [self.draw.uniform(0.1, 0.6) for _ in self.shares]  # without any rule
        topics = self.draw.choices(range(self.TOPICS), self.shares, k=FIXTURES)
        self.topic = {Fixture(self._question(topic), f"label{topic % 5}"): topic for topic in topics}
        self.fixtures, self._chances = list(self.topic), cache(self._chances)
        rules = [self._line([(topic, 0.8)]) for topic in self.draw.sample(range(self.TOPICS), 3)]
        self.start = joined([self._line([]), *rules, self._line([])])

    def quality(self, text):
        return sum(share * chance for share, chance in zip(self.shares, self._chances(text), strict=True))

    def _line(self, claims):
        return self._say(claims, *(topic for topic, _ in claims))

    def _chances(self, text):
        claims = [claim for meaning in self._meanings(text.splitlines()) for claim in meaning]
        chances = []
        for topic, known in enumerate(self.known):
            said = [0, *(strength for about, strength in claims if about == topic)]
            chances.append((known + (self.RIGHT - known) * max(said)) * (1 + min(said)))
        return chances

    def _score(self, text, fixture):
        return self.draw.random() < self._chances(text)[self.topic[fixture]]

    def _edit(self, lines, failures):
        draw = self.draw
        lines = [
            self._reworded(line) if draw.random() < 0.25 else line for line in lines if draw.random() > 0.02
        ]
        for topic in dict.fromkeys(self.topic[each] for each in failures):
            if draw.random() < 0.45:
                lines = [
                    line for line in lines if not any(t == topic and s < 0 for t, s in self.meaning[line])
                ]
                new = self._line([(topic, draw.uniform(0.6, 1))])
            elif draw.random() < 0.35:
                new = self._say([(draw.randrange(self.TOPICS), -draw.uniform(0.2, 0.7))], topic)
            else:
                new = self._say([], topic)
            lines.insert(draw.randint(0, len(lines)), new)
        if len(lines) > 8 and draw.random() < 0.4:
            one, other = (lines.pop(draw.randrange(len(lines))) for _ in range(2))
            lines.append(self._line(self.meaning[one] + self.meaning[other]))
        if draw.random() < 0.3:
            draw.shuffle(lines)
        return lines

    def _reworded(self, line):
        draw, words = self.draw, line.split()
        for n in draw.sample(range(-6, 0), 3):
            words[n] = f"prose{draw.randrange(60)}"
        claims = [
            (t, max(min(s * draw.gauss(1, 0.1), 1), -1))
            for t, s in self.meaning[line]
            if draw.random() > 0.06
        ]
        self.meaning[new := " ".join(words)] = claims
        return new


class Conflicts(Worded):
    """Classification at temperature 0, with thirty classes, most of them rare, in pairs that are easily confused.

    Half the rules are too broad, and capture the other class of the pair, unless a rule for that one comes later
    in the prompt. One label in fourteen is wrong, and the mutator believes it. A question that fails under a prompt
    always fails under it. A line means (class, whether it is too broad, whether it is false).
    """

    CLASSES = 30

    def __init__(self, seed):
        super().__init__(seed)
        draw = self.draw
        order = draw.sample(range(self.CLASSES), self.CLASSES)
        self.twin = {order[n]: order[n ^ 1] for n in range(self.CLASSES)}
        self.known = [draw.choice([0.1, 0.3, 0.5, 0.85]) for _ in order]
        self.shares, self.case = zipf(self.CLASSES, 2), {}
        for topic in draw.choices(range(self.CLASSES), self.shares, k=FIXTURES):
            label = self.twin[topic] if draw.random() < 0.07 else topic
            question = f"{self._question(topic)} topic{self.twin[topic]}word{draw.randrange(5)}"
            self.case[Fixture(question, f"label{label}")] = topic, label, draw.random()
        self.fixtures, self._chances = list(self.case), cache(self._chances)
        rules = [self._say((topic, False, False), topic) for topic in draw.sample(range(self.CLASSES), 3)]
        self.start = joined(["Name the class of the question.", *rules])

    def quality(self, text):
        return sum(share * chance for share, chance in zip(self.shares, self._chances(text), strict=True))

    def _chances(self, text):
        chances = list(self.known)
        for topic, broad, false in self._meanings(text.splitlines()):  # the later line wins
            chances[topic] = 0.35 if false else 0.95
            if broad:
                chances[self.twin[topic]] *= 0.4
        return chances

    def _score(self, text, fixture):
        topic, label, hardness = self.case[fixture]
        wobble = random.Random(f"{self.seed}{text}{fixture.input}").gauss(
            0, 0.04
        )  # any edit flips close calls
        return ((hardness + wobble) % 1 < self._chances(text)[topic]) == (label == topic)

    def _edit(self, lines, failures):
        draw = self.draw
        for topic, label, _ in (self.case[each] for each in failures):
            if draw.random() < 0.55:
                new = self._say((topic, label == topic and draw.random() < 0.5, label != topic), topic)
                same = [n for n, line in enumerate(lines) if self.meaning.get(line, [None])[0] == topic]
                if same and draw.random() < 0.5:
                    lines[same[-1]] = new
                else:
                    lines.insert(len(lines) if draw.random() < 0.6 else draw.randint(1, len(lines) or 1), new)
            elif draw.random() < 0.4:
                lines.append(self._say((self.twin[topic], True, False), topic))
        return lines


class Graded(Worded):
    """Free writing, which a noisy judge grades in tenths, so that hardly any answer is perfect.

    Four of fourteen criteria apply to a question, and its words give away only one. Advice helps one criterion, less
    so when it is repeated, and a third of it hurts another. Each line past the tenth dilutes all the others. The
    judge's feedback names the weakest criterion 60% of the time. A line means {criterion: effect}.
    """

    CRITERIA, NOISE = 14, 0.15

    def __init__(self, seed):
        super().__init__(seed)
        draw = self.draw
        self.known = [draw.uniform(0.25, 0.7) for _ in range(self.CRITERIA)]
        cases = [(self._criteria(), draw.gauss(0, 0.1)) for _ in range(FIXTURES + UNSEEN)]
        self.case = {Fixture(self._question(case[0][0]), ""): case for case in cases[:FIXTURES]}
        self.fixtures, self.unseen, self._levels = list(self.case), cases[FIXTURES:], cache(self._levels)
        self.start = joined(
            [self._say({}), self._say({}), *(self._advice(n) for n in draw.sample(range(14), 2))]
        )

    def quality(self, text):
        means = Counter(round(self._mean(text, *case), 3) for case in self.unseen)
        steps = [n / 10 + 0.05 for n in range(10)]
        grade = lambda mean: fmean(1 - NormalDist(mean, self.NOISE).cdf(step) for step in steps)  # noqa: E731
        return sum(grade(mean) * times for mean, times in means.items()) / UNSEEN

    def _criteria(self):
        found = {}
        while len(found) < 4:
            found[self.draw.choices(range(self.CRITERIA), zipf(self.CRITERIA, 4))[0]] = None
        return tuple(found)

    def _advice(self, criterion):
        effects = {self.draw.randrange(self.CRITERIA): -self.draw.uniform(0.2, 0.6)}
        effects = effects if self.draw.random() < 1 / 3 else {}
        return self._say(effects | {criterion: self.draw.uniform(0.2, 0.9)}, criterion)

    def _levels(self, text):
        lines = text.splitlines()
        heed, levels = 0.97 ** max(len(lines) - 10, 0), []
        for criterion, known in enumerate(self.known):
            effects = [meaning.get(criterion, 0) for meaning in self._meanings(lines)]
            helps = sorted((effect for effect in effects if effect > 0), reverse=True)
            gain = min(sum(effect / 4**n for n, effect in enumerate(helps)), 1)
            loss = min(-sum(effect for effect in effects if effect < 0), 1)
            levels.append((known + (0.95 - known) * gain * heed) * (1 - loss))
        return levels

    def _mean(self, text, criteria, offset):
        levels = self._levels(text)
        return sum(levels[n] for n in criteria) / len(criteria) + offset

    def _score(self, text, fixture):
        return min(max(round(self.draw.gauss(self._mean(text, *self.case[fixture]), self.NOISE), 1), 0), 1)

    def _edit(self, lines, failures):
        draw, levels = self.draw, self._levels(joined(lines))
        for criteria, _ in (self.case[each] for each in failures):
            named = min(criteria, key=levels.__getitem__) if draw.random() < 0.6 else draw.choice(criteria)
            if draw.random() < 0.6:
                lines.append(self._advice(named) if draw.random() < 0.7 else self._say({}, named))
        if len(lines) > 12 and draw.random() < 0.3:
            lines.pop(draw.randrange(len(lines)))
        return lines


HARDER = {
    "one fix at a time": OneAtATime,
    "whole rewrites": Rewrites,
    "conflicting rules": Conflicts,
    "a graded judge": Graded,
}
