"""Simulated tasks whose true quality is known, each with a scripted mutator. The search was tuned on these.

A prompt is a list of lines. A question belongs to one of twelve topics, and is answered well if the prompt
holds that topic's rule. The mutator reads up to three failures, and finds each one's rule with some skill.
"""

import random
from dataclasses import dataclass
from functools import cache, partial
from statistics import fmean

from jumar.core.interchange.fixtures import Fixture

TOPICS, FIXTURES, READS = 12, 200, 3
SHARES = [1 / (topic + 3) / sum(1 / (each + 3) for each in range(TOPICS)) for topic in range(TOPICS)]
HARM = 0.01  # a line is harmful if the prompt is truly better by this much without it


def joined(lines):
    return "".join(f"{line}\n" for line in dict.fromkeys(lines))


class Task:
    """A subclass has `fixtures` and `start`, and says how a prompt is answered, edited and truly worth."""

    def __init__(self, seed):
        self.seed, self.draw = seed, random.Random(seed)
        self.answers = self.reflections = 0

    def score(self, text, fixture):
        self.answers += 1
        return float(self._score(text, fixture))

    def mutate(self, text, failures):
        self.reflections += 1
        return joined(self._edit(text.splitlines(), failures[:READS]))

    def quality(self, text):
        """The mean score, without noise, on questions that no search has seen."""
        raise NotImplementedError

    def has_harmful_line(self, text):
        lines, whole = text.splitlines(), self.quality(text)
        return any(
            self.quality(joined(lines[:n] + lines[n + 1 :])) >= whole + HARM for n in range(len(lines))
        )

    def _question(self, *topics):
        words = [f"topic{topic}word{n}" for topic in topics for n in self.draw.sample(range(5), 2)]
        return " ".join(words + [f"common{n}" for n in self.draw.sample(range(40), 5)])


@dataclass(frozen=True)
class Kind:
    right: float = 0.9  # the chance of a good answer with the rule
    lucky: float = 0.2  # and without it
    skill: float = 0.6
    harm: float = 0.15  # the chance that an edit also drops a line, or breaks a topic
    memorize: float = 0  # the chance that a fix holds for that one question alone
    repeatable: bool = False  # one prompt always gives one answer, and any edit draws its luck anew
    diffuse: bool = False  # there are no rules: each edit moves every answer a little, either way
    side_effects: bool = False  # each edit also moves every answer a little, more often down than up
    overreach: float = 0  # the chance that an edit also spoils four in ten of the answers on other topics
    trap: bool = False  # the first style cannot learn half the topics, and another must start over


class HiddenRules(Task):
    def __init__(self, kind, seed):
        super().__init__(seed)
        self.kind, draw = kind, self.draw
        self.topic, self.number, self.ease, self.fixtures = {}, {}, {}, []
        for number in range(FIXTURES):
            (topic,) = draw.choices(range(TOPICS), SHARES)
            fixture = Fixture(self._question(topic), f"label{topic % 4}")
            self.topic[fixture], self.number[fixture], self.ease[fixture] = topic, number, draw.random()
            self.fixtures.append(fixture)
        self.start = joined(
            ["style plain", *(f"rule plain {topic}" for topic in draw.sample(range(TOPICS), 3))]
        )

    def quality(self, text):
        return sum(share * self._chance(text.splitlines(), topic) for topic, share in enumerate(SHARES))

    def _score(self, text, fixture):
        lines, luck = text.splitlines(), self.draw.random()
        if self.kind.repeatable:
            luck = random.Random(f"{self.seed}{text}{fixture.input}").random()
        if self.kind.diffuse and self.draw.random() < 0.8:
            luck = self.ease[fixture]
        return f"memo {self.number[fixture]}" in lines or luck < self._chance(lines, self.topic[fixture])

    def _edit(self, lines, failures):
        kind, draw, before = self.kind, self.draw, list(lines)
        if kind.diffuse or kind.side_effects:
            tones = [line for line in lines if line.startswith("tone")]
            if len(tones) == 12:
                lines.remove(draw.choice(tones))
            lines.append(f"tone {draw.gauss(0 if kind.diffuse else -0.005, 0.03):.4f}")
        if kind.diffuse:
            return lines
        for fixture in failures:
            if draw.random() < kind.skill:
                lines = self._fixed(lines, fixture)
        if lines == before:
            lines.append(f"filler {draw.randrange(10**6)}")
        if kind.overreach and failures and draw.random() < kind.overreach:
            lines.append(f"always {self.topic[failures[0]]}")
        if draw.random() < kind.harm:
            if draw.random() < 0.5 and len(lines) > 1:
                lines.pop(draw.randrange(1, len(lines)))
            else:
                lines.append(f"wrong {draw.randrange(TOPICS)}")
        return lines

    def _fixed(self, lines, fixture):
        topic = self.topic[fixture]
        if self.draw.random() < self.kind.memorize:
            return [*lines, f"memo {self.number[fixture]}"]
        if self.kind.trap and topic % 2 and lines[0] == "style plain":
            if self.draw.random() > 0.3:
                return lines
            lines = ["style careful", *lines[1:]]
        rule = f"rule {lines[0].split()[1]} {topic}"
        return [line for line in lines if line != f"wrong {topic}"] + [rule] * (rule not in lines)

    def _chance(self, lines, topic):
        tones = sum(float(line[5:]) for line in lines if line[:4] == "tone")
        if self.kind.diffuse:
            return min(max(0.5 + tones, 0), self.kind.right)
        style = lines[0].split()[1] if lines and lines[0].startswith("style") else ""
        trapped = self.kind.trap and topic % 2 and style == "plain"
        knows = f"rule {style} {topic}" in lines and f"wrong {topic}" not in lines and not trapped
        spoilt = sum(line[:6] == "always" and line != f"always {topic}" for line in lines)
        return max((self.kind.right if knows else self.kind.lucky) + min(tones, 0), 0) * 0.6**spoilt


class OneAtATime(Task):
    """The mutator mends one thing at a time, and is right half the time. Its other edits add filler, or a line
    that costs a tenth of every answer. Three inputs in ten need two rules.
    """

    RIGHT, LUCKY = 0.9, 0.15

    def __init__(self, seed):
        super().__init__(seed)
        self.needs = {}
        for _ in range(FIXTURES):
            topics = self._topics()
            self.needs[Fixture(self._question(*topics), f"label{topics[0] % 4}")] = topics
        self.fixtures, self.unseen = list(self.needs), [self._topics() for _ in range(500)]
        self.start = joined(
            ["Answer the question.", *(f"rule {n}" for n in self.draw.sample(range(TOPICS), 2))]
        )

    def quality(self, text):
        return fmean(map(cache(partial(self._chance, text.splitlines())), self.unseen))

    def _topics(self):
        return tuple(sorted(set(self.draw.choices(range(TOPICS), SHARES, k=1 + (self.draw.random() < 0.3)))))

    def _score(self, text, fixture):
        return self.draw.random() < self._chance(text.splitlines(), self.needs[fixture])

    def _edit(self, lines, failures):
        missing = [n for each in failures for n in self.needs[each] if f"rule {n}" not in lines]
        if missing and self.draw.random() < 0.5:
            return [*lines, f"rule {missing[0]}"]
        return [*lines, f"{self.draw.choice(['filler', 'harm'])} {self.draw.randrange(10**6)}"]

    def _chance(self, lines, topics):
        knows = all(f"rule {n}" in lines for n in topics)
        return (self.RIGHT if knows else self.LUCKY) * 0.9 ** sum(line[:4] == "harm" for line in lines)


KINDS = {
    "no noise": Kind(right=1, lucky=0),
    "some noise": Kind(),
    "much noise": Kind(right=0.75, lucky=0.35),
    "weak mutator": Kind(skill=0.2, harm=0.3),
    "edits that memorize": Kind(memorize=0.6),
    "deterministic answers": Kind(repeatable=True),
    "fixes with side effects": Kind(side_effects=True),
    "small diffuse gains": Kind(right=0.75, diffuse=True),
    "rules that overreach": Kind(overreach=0.3),
    "local optima": Kind(right=0.95, lucky=0.1, trap=True),
}
TASKS = {name: partial(HiddenRules, kind) for name, kind in KINDS.items()}
