"""An arena's variants from one run to the next."""

from collections.abc import Sequence
from statistics import fmean as mean

from msgspec.structs import replace

from jumar.core.run.context import Context
from jumar.core.store.arena import LIVING, Variant, Variants, VariantStatus
from jumar.core.store.facts import Key
from jumar.core.store.proposals import DECLINED
from jumar.core.text import digest, one_line
from jumar.core.workflows.arena.individual import Individual
from jumar.core.workflows.arena.lines import added

INCUMBENT = Key("incumbent", str)  # the text that the last run began with
REMEMBERED = 20  # rejected ideas


class VariantStore:
    def __init__(self, context: Context, name: str) -> None:
        self.context, self.store, self.name = context, context.store, name
        self.table = Variants(self.store.db)

    def id(self, text: str) -> str:
        return "v" + digest(f"{self.name}:{text}")[:9]

    def declined(self) -> dict[str, str]:
        """The texts that the operator rejected or undid, each with the reason."""
        return {
            variant.text: proposal.declined
            for proposal in self.store.proposals.find(workflow=self.name, status=DECLINED)
            for variant in self.table.find(workflow=self.name, proposal=proposal.id)
        }

    def seeds(self, incumbent: str, most: int) -> list[Variant]:
        """The survivors that a run starts from. The others are retired."""
        known = self.table.get(self.id(incumbent))
        # A variant of an older text would take the operator's own edit back.
        edited = self.context.recall(INCUMBENT, self.name) != incumbent and not (known and known.proposal)
        ideas = [(set(added(incumbent, text)), why) for text, why in self.declined().items()]
        seeds: list[Variant] = []
        with self.store.write():
            for each in sorted(
                self.table.find(workflow=self.name, status=LIVING), key=lambda each: each.rank
            ):
                lines = set(each.text.splitlines())
                reason = next((why for idea, why in ideas if idea and idea <= lines), "")
                if not reason and (edited or len(seeds) == most):
                    reason = "The prompt has been edited since." if edited else "There is no room for it."
                if reason:
                    self.table.change(each.id, status=VariantStatus.RETIRED, reason=reason)
                else:
                    seeds.append(each)
            self.context.remember(INCUMBENT, self.name, incumbent)
        return seeds

    def rejected_ideas(self, incumbent: str) -> list[str]:
        """What the operator turned down, then the latest variants that lost."""
        ideas = [f"{_gist(incumbent, text)} {why}" for text, why in self.declined().items()][-REMEMBERED:]
        ended = (VariantStatus.RETIRED, VariantStatus.REFUSED, VariantStatus.ALIVE)
        for each in self.table.find(workflow=self.name, status=ended, newest=True, limit=5 * REMEMBERED):
            if (
                len(ideas) < REMEMBERED
                and each.lost
                and each.parents
                and (parent := self.table.get(each.parents[0]))
            ):
                gist = _gist(parent.text, each.text) if each.status != VariantStatus.REFUSED else ""
                ideas.append(" ".join(filter(None, (f"{each.description}:", gist, each.lost))))
        return ideas

    def save(self, individual: Individual, run_id: str) -> Variant:
        id = self.id(individual.text)
        variant = self.table.get(id) or Variant(
            id=id,
            workflow=self.name,
            run_id=run_id,
            created=self.store.now(),
            text=individual.text,
            parents=tuple(self.id(parent.text) for parent in individual.parents),
            description=individual.description,
            targets=tuple(one_line(fixture.input) for fixture in individual.targets),
        )
        if individual.answers:
            costs = [answer.cost_usd for answer in individual.answers.values() if answer.cost_usd is not None]
            cost = mean(costs) if len(costs) == len(individual.answers) else None
            variant = replace(
                variant, quality=individual.quality, answers=len(individual.answers), cost_usd=cost
            )
        changes = {"status": individual.status, "reason": individual.reason, "lost": individual.lost}
        variant = replace(variant, commit=individual.commit or variant.commit)
        return self.table.put(replace(variant, tokens=individual.tokens, **changes))

    def retire_all_but(self, survivors: Sequence[Individual]) -> None:
        texts = {each.text for each in survivors}
        with self.store.write():
            for each in self.table.find(workflow=self.name, status=LIVING):
                if each.text not in texts:
                    self.table.change(each.id, status=VariantStatus.RETIRED, reason="Others did better.")

    def demote(self, champion: Variant, incumbent: Variant, reason: str) -> None:
        with self.store.write():
            self.table.change(champion.id, status=VariantStatus.ALIVE, reason=reason)
            self.table.change(incumbent.id, status=VariantStatus.CHAMPION, reason="")

    def lineage(self, variant: Variant) -> Sequence[Variant]:
        """From the operator's text down to this variant."""
        line = [variant]
        while line[-1].parents and (parent := self.table.get(line[-1].parents[0])) and parent not in line:
            line.append(parent)
        return line[::-1]


def _gist(before: str, after: str) -> str:
    new = added(before, after)
    if not (lines := new or added(after, before)):
        return "It only moved or repeated lines."
    return f'It {"added" if new else "removed"} "{one_line(" / ".join(lines), 300)}".'
