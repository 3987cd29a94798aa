"""An arena's search and its sealed test, on a simulated task."""

from jumar.core.evidence.verdict import Verdict
from jumar.core.search.fixtures.cases import split
from jumar.core.search.fixtures.evaluator import CaseAnswer
from jumar.core.search.fixtures.paired import paired_test
from jumar.core.workflows.arena import promotion, workflow
from jumar.core.workflows.arena.individual import Individual
from jumar.core.workflows.arena.races import Races
from jumar.core.workflows.arena.search.evolution import Evolution
from jumar.core.workflows.arena.spec import ArenaSpec


class Scripted:
    """The task's own mutator and answers, in place of agents: it is both the breeder and the evaluator."""

    def __init__(self, task, calls):
        self.task = task
        self.spec = ArenaSpec(
            kind="arena", prompt_file="p", fixtures="f", agent="a", mutator="m", max_calls=calls
        )

    @property
    def left(self):
        return self.spec.max_calls - self.task.answers

    def answers(self, asks, part=""):
        return [CaseAnswer(self.task.score(text, fixture)) for text, fixture in asks]

    def breed(self, orders):
        texts = [self.task.mutate(order.parent.text, order.failures) for order in orders]
        return [
            Individual(text, (order.parent,), targets=tuple(order.failures))
            for text, order in zip(texts, orders, strict=True)
        ]

    def refusal(self, text):
        return "" if text.strip() else "It is empty."

    def note(self, individual):
        pass


def run_arena(task, calls):
    """The prompt that an operator ends with, at the default settings: the champion only if it is offered."""
    agents, incumbent = Scripted(task, calls), Individual(task.start)
    spec = agents.spec
    open, sealed = split({}, spec.sealed, task.fixtures)
    races = Races(open, agents.answers, workflow.search_calls(spec, len(sealed)), str(task.seed))
    search = Evolution(races, agents, incumbent, population=spec.population, patience=spec.give_up_after)
    champion = search.run()[0][0]
    if champion is incumbent:
        return task.start
    found = paired_test(agents, task.start, champion.text, sealed, part="sealed", least=promotion.LEAST)
    open_gain = (champion.quality or 0) - (incumbent.quality or 0)
    offered = found.comparison.verdict == Verdict.BETTER or promotion.fixtures_needed(found, open_gain)
    return champion.text if offered else task.start
