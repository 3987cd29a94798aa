"""The rules under which the mutator revises a champion: those of any variant, and the sealed test."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from jumar.core.evidence.verdict import Verdict
from jumar.core.run.edit import Editable
from jumar.core.run.kind import Editing
from jumar.core.run.run import Run
from jumar.core.search.fixtures.cases import gather
from jumar.core.search.fixtures.evaluator import Evaluator
from jumar.core.search.fixtures.paired import describe, measure_for, paired_test
from jumar.core.store.proposals import Patch, Proposal
from jumar.core.workflows.arena.guard import VariantRules
from jumar.core.workflows.arena.promotion import LEAST
from jumar.core.workflows.arena.prompt_file import PromptFile, PromptFolder
from jumar.core.workflows.arena.sealed import SealedSet, alpha_of, book, standing
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workspace.worktrees import Folder


def editing(run: Run[ArenaSpec], patch: Patch) -> Editing:
    file, fixtures = PromptFile(run), gather(run.project.root, run.store, run.spec, run.spec.of).fixtures
    rules = VariantRules(file.text(patch.base), fixtures, run.spec.max_chars, file.paths)

    @contextmanager
    def alone() -> Iterator[tuple[Editable, Folder]]:
        with run.scratch() as folder:
            yield PromptFolder(file, folder, patch.tip), folder

    def measured(revised: Proposal) -> Proposal:
        old, new = (file.as_sent(file.text(commit)) for commit in (patch.base, revised.patch.tip))
        parts = SealedSet(run, fixtures)
        parts.require_room()
        parts.save()
        alpha = alpha_of(number := book(run, revised.patch.tip))
        with Evaluator(run, old) as evaluator:
            found = paired_test(evaluator, old, new, parts.sealed, part="sealed", alpha=alpha, least=LEAST)
        proven = found.comparison.verdict == Verdict.BETTER
        return replace(
            revised,
            body=f"Sealed test: {describe(found, alpha)}. {standing(number)}\n\n{revised.body}",
            flags=() if proven else ("The sealed test does not show a gain.",),
            measure=measure_for(run, file.tasks, old, new, is_proven=proven),
        )

    return Editing(patch.rules, "mutator", lambda commit: rules.refusal(file.text(commit)), alone, measured)
