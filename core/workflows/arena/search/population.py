"""The mixes of a search that have a record of their own: the mutator's children, and each leader."""

from collections.abc import Callable, Sequence

from jumar.core.interchange.fixtures import Fixture
from jumar.core.store.arena import VariantStatus
from jumar.core.workflows.arena.individual import Individual
from jumar.core.workflows.arena.search.ablation import Ablation
from jumar.core.workflows.arena.search.edits import Mix

TAKEN_BACK = "It was taken back, since the prompt did as well or better without it."


class Population:
    def __init__(
        self,
        ablation: Ablation,
        note: Callable[[Individual], None],
        first: Individual,
        others: Sequence[Individual],
    ) -> None:
        """The `others` were measured before, and were no better than the `first`."""
        self.ablation, self._note = ablation, note
        self.mixes: dict[Individual, Mix] = {}
        self._by_text: dict[str, Individual] = {}
        self._authors: dict[int, Individual] = {}  # of each edit
        self._leader = self._join(first, Mix())
        for each in others:
            self.adopt(each, min((each.quality or 0) - (first.quality or 0), 0) - 2 * ablation.price)
        self.given = list(self.mixes)

    def __contains__(self, text: str) -> bool:
        return text in self._by_text

    def enter(self, child: Individual, targets: Sequence[Fixture]) -> tuple[int, Individual]:
        """Return the child's edit, and the child, which also gets the edit of any sibling that has won meanwhile."""
        edit = self.ablation.enter(self.mixes[parent := child.parents[0]], child.text, targets)
        mix = self.ablation.toggled(self.ablation.leader, edit)
        if (text := self.ablation.text(mix)) != child.text:
            child = Individual(text, (self._leader, parent), child.description, child.targets)
        self._authors[edit] = self._join(child, mix)
        return edit, self._authors[edit]

    def adopt(self, individual: Individual, gain: float) -> Individual:
        """Take in a variant from elsewhere, as one edit of the leader that is believed to gain so much."""
        if individual.text not in self:
            leader = self.ablation.leader
            self._authors[edit := self.ablation.enter(leader, individual.text, gain=gain)] = individual
            self._join(individual, leader | {edit})
        return self._by_text[individual.text]

    def leader(self) -> Individual:
        """Return the variant that leads now, and record any change of leader."""
        old, mix = self._leader, self.ablation.leader
        self._revise(self.mixes[old] ^ mix)
        if (text := self.ablation.text(mix)) not in self:
            parent = min(reversed(self.mixes), key=lambda each: len(self.mixes[each] ^ mix))
            steps = {"Take back": self.mixes[parent] - mix, "Bring back": mix - self.mixes[parent]}
            said = (f"{verb}: {self._authors[n].description}" for verb in steps for n in sorted(steps[verb]))
            self.derive(mix, parent, "; ".join(said))
        self._leader = new = self._by_text[text]
        self.mixes[new] = mix
        if new is not old:
            old.retire("A later variant did better.")
            new.status, new.reason, new.lost = VariantStatus.ALIVE, "", ""
            self.note(old)
            self.note(new)
        return new

    def derive(self, mix: Mix, parent: Individual, description: str) -> Individual:
        """Return the variant of a mix that no mutator wrote."""
        return self._join(Individual(self.ablation.text(mix), (parent,), description), mix)

    def estimate(self, individual: Individual) -> None:
        if individual.answers:
            individual.quality = self.ablation.quality(self.mixes[individual])

    def note(self, individual: Individual) -> None:
        self.estimate(individual)
        self._note(individual)

    def _revise(self, edits: Mix) -> None:
        """Record with their authors that these edits were taken back, or brought back."""
        for edit in sorted(edits):
            author, lost = self._authors[edit], "" if edit in self.ablation.leader else TAKEN_BACK
            if author.targets and bool(author.lost) != bool(lost):
                author.lost = lost
                self.note(author)

    def _join(self, individual: Individual, mix: Mix) -> Individual:
        individual = self._by_text.setdefault(individual.text, individual)
        individual.answers, self.mixes[individual] = self.ablation.races.answers[individual.text], mix
        return individual
