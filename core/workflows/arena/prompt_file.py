"""The prompt file as commits, and as a folder in which the mutator edits it."""

from collections.abc import Sequence

from jumar.core.run.run import Run
from jumar.core.search.evaluator import AgentConfig, instructions_of
from jumar.core.text import normalized
from jumar.core.workflows.arena.guard import PLACEHOLDER
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workspace.worktrees import Folder
from jumar.core.workspace.worktrees.screening import Screen

MARK = "\ufeff"


class PromptFile:
    def __init__(self, run: Run[ArenaSpec]) -> None:
        self.run, self.path = run, run.project.prefix + run.spec.prompt_file
        specs = run.config().workflows.items()
        self.tasks = [
            name
            for name, spec in specs
            if not isinstance(spec, ArenaSpec) and getattr(spec, "prompt_file", "") == run.spec.prompt_file
        ]

    def as_sent(self, text: str) -> AgentConfig:
        """A variant as it would be used: as a task's prompt, under that task's program, or else as a system prompt."""
        run = self.run
        if self.tasks:
            return AgentConfig(
                run.spec.agent, run.once("system", str, lambda: instructions_of(run, self.tasks[0])), text
            )
        has_input = "input" in PLACEHOLDER.findall(text)
        return AgentConfig(run.spec.agent, template=text) if has_input else AgentConfig(run.spec.agent, text)

    def text(self, commit: str) -> str:
        return normalized(self.run.git.read(commit, self.path) or "")

    def commit(self, parent: str, text: str, message: str) -> str:
        """The file keeps its line ends and its byte-order mark, so that the diff holds the change alone."""
        was = self.run.git.read(parent, self.path) or ""
        text = text.replace("\n", "\r\n") if "\r\n" in was else text
        return self.run.git.write(parent, {self.path: MARK + text if was.startswith(MARK) else text}, message)


class PromptFolder:
    """A folder with the prompt alone, since a worktree would show the mutator the fixtures."""

    def __init__(self, file: PromptFile, folder: Folder, commit: str) -> None:
        self.file, self.folder, self.commit = file, folder, commit
        self.checkout(commit)

    def checkout(self, commit: str) -> None:
        self.folder.write(self.file.run.spec.prompt_file, self.file.text(commit).encode(errors="replace"))

    def snapshot(self, message: str, *, parent: str, exclude: Sequence[str], screen: Screen) -> str | None:
        try:
            text = normalized(self.folder.read(self.file.run.spec.prompt_file).decode(errors="replace"))
        except FileNotFoundError:
            text = ""
        return (
            None if text == self.file.text(parent) else self.file.commit(parent, screen.mask(text), message)
        )
