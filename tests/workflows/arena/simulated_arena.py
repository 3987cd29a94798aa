"""The evolution of an arena, on a simulated task."""

from jumar.core.search.evaluator import CaseAnswer
from jumar.core.workflows.arena.evolution import Evolution
from jumar.core.workflows.arena.races import Individual, Races

BUDGET = 2000  # answers


class Scripted:
    """The task's own mutator and answers, in place of agents."""

    def __init__(self, task):
        self.task = task
        track = Races(task.fixtures, self.answer, task.budget, str(task.seed))
        self.search = Evolution(track, self, Individual(task.start))

    def answer(self, asks):
        self.task.hold(self.search.leader.text)
        return [CaseAnswer(self.task.score(text, fixture)) for text, fixture in asks]

    def breed(self, orders):
        self.task.hold(self.search.leader.text)
        texts = [self.task.mutate(order.parent.text, order.failures) for order in orders]
        return [
            Individual(text, (order.parent,), targets=tuple(order.failures))
            for text, order in zip(texts, orders, strict=True)
        ]

    def refusal(self, text):
        return ""

    def note(self, entrant):
        pass


def run_arena(task):
    survivors, _ = Scripted(task).search.run()
    task.hold(survivors[0].text)
    return task
