"""Simulated tasks whose true quality is known, each with a scripted mutator.

A prompt is a list of lines. A question belongs to one of twelve topics, and is answered well if the prompt
holds that topic's rule. The mutator reads up to three failures, and finds each one's rule with some skill.
"""

import random
from dataclasses import dataclass

from jumar.core.interchange.fixtures import Fixture

TOPICS, FIXTURES, READS = 12, 200, 3
SHARES = [1 / (topic + 3) / sum(1 / (each + 3) for each in range(TOPICS)) for topic in range(TOPICS)]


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
    trap: bool = False  # the first style cannot learn half the topics, and another must start over


KINDS = {
    "no noise": Kind(right=1, lucky=0),
    "some noise": Kind(),
    "much noise": Kind(right=0.75, lucky=0.35),
    "weak mutator": Kind(skill=0.2, harm=0.3),
    "edits that memorize": Kind(memorize=0.6),
    "deterministic answers": Kind(repeatable=True),
    "fixes with side effects": Kind(side_effects=True),
    "small diffuse gains": Kind(right=0.75, diffuse=True),
    "local optima": Kind(right=0.95, lucky=0.1, trap=True),
}


class Done(BaseException):
    """The budget of the comparison is spent."""


class Task:
    def __init__(self, kind, seed, budget):
        self.kind, self.seed, self.budget = kind, seed, budget
        self.draw = draw = random.Random(seed)
        self.answers = self.reflections = 0
        self.reached = None  # the answers and reflections at which the target was first held
        self.topic, self.number, self.ease, self.fixtures = {}, {}, {}, []
        for number in range(FIXTURES):
            (topic,) = draw.choices(range(TOPICS), SHARES)
            words = [f"topic{topic}word{n}" for n in draw.sample(range(5), 2)]
            words += [f"common{n}" for n in draw.sample(range(40), 5)]
            fixture = Fixture(" ".join(words), f"label{topic % 4}")
            self.topic[fixture], self.number[fixture], self.ease[fixture] = topic, number, draw.random()
            self.fixtures.append(fixture)
        rules = [f"rule plain {topic}" for topic in draw.sample(range(TOPICS), 3)]
        self.start = self.held = "".join(f"{line}\n" for line in ["style plain", *rules])

    def quality(self, text):
        """On questions that no search has seen."""
        return sum(share * self._chance(text.splitlines(), topic) for topic, share in enumerate(SHARES))

    def hold(self, text):
        """Note the prompt that the search would hand over now."""
        self.held = text
        if not self.reached and self.quality(text) >= 0.9 * self.kind.right:
            self.reached = self.answers, self.reflections

    def score(self, text, fixture):
        if self.answers >= self.budget:
            raise Done
        self.answers += 1
        lines, luck = text.splitlines(), self.draw.random()
        if self.kind.repeatable:
            luck = random.Random(f"{self.seed}{text}{fixture.input}").random()
        if self.kind.diffuse and self.draw.random() < 0.8:
            luck = self.ease[fixture]
        if f"memo {self.number[fixture]}" in lines:
            return 1.0
        return float(luck < self._chance(lines, self.topic[fixture]))

    def mutate(self, text, failures):
        self.reflections += 1
        kind, draw, lines = self.kind, self.draw, text.splitlines()
        if kind.diffuse or kind.side_effects:
            tones = [line for line in lines if line.startswith("tone")]
            if len(tones) == 12:
                lines.remove(draw.choice(tones))
            lines.append(f"tone {draw.gauss(0 if kind.diffuse else -0.005, 0.03):.4f}")
        if kind.diffuse:
            return "".join(f"{line}\n" for line in lines)
        for fixture in failures[:READS]:
            if draw.random() < kind.skill:
                lines = self._fixed(lines, fixture)
        if lines == text.splitlines():
            lines.append(f"filler {draw.randrange(10**6)}")
        if draw.random() < kind.harm:
            if draw.random() < 0.5 and len(lines) > 1:
                lines.pop(draw.randrange(1, len(lines)))
            else:
                lines.append(f"wrong {draw.randrange(TOPICS)}")
        return "".join(f"{line}\n" for line in dict.fromkeys(lines))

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
        tones = sum(float(line.split()[1]) for line in lines if line.startswith("tone"))
        if self.kind.diffuse:
            return min(max(0.5 + tones, 0), self.kind.right)
        style = lines[0].split()[1] if lines and lines[0].startswith("style") else ""
        trapped = self.kind.trap and topic % 2 and style == "plain"
        knows = f"rule {style} {topic}" in lines and f"wrong {topic}" not in lines and not trapped
        return max((self.kind.right if knows else self.kind.lucky) + min(tones, 0), 0)
