"""The rules under which the mutator revises a champion: those of any variant."""

from collections.abc import Iterator
from contextlib import contextmanager

from jumar.core.run.edit import Editable
from jumar.core.run.kind import Editing
from jumar.core.run.run import Run
from jumar.core.search.cases import gather
from jumar.core.store.proposals import Patch
from jumar.core.workflows.arena.guard import VariantRules
from jumar.core.workflows.arena.prompt_file import PromptFile, PromptFolder
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workspace.worktrees import Folder


def editing(run: Run[ArenaSpec], patch: Patch) -> Editing:
    file, fixtures = PromptFile(run), gather(run.project.root, run.store, run.spec, run.spec.of).fixtures
    rules = VariantRules(file.text(patch.base), fixtures, run.spec.max_chars)

    @contextmanager
    def alone() -> Iterator[tuple[Editable, Folder]]:
        with run.scratch() as folder:
            yield PromptFolder(file, folder, patch.tip), folder

    return Editing(patch.rules, "mutator", lambda commit: rules.refusal(file.text(commit)), alone)
