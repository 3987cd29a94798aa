"""An arena's prompt files: as commits, as they are put to use, and as a folder in which the mutator edits them."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from jumar.core.errors import InputError
from jumar.core.run.run import Run
from jumar.core.run.task.setup import agent_of, spec_of
from jumar.core.run.task.spec import TaskSpec
from jumar.core.search.fixtures.contenders import AgentConfig, files_named
from jumar.core.text import normalized
from jumar.core.text.units import some
from jumar.core.workflows.arena.guard import PLACEHOLDER
from jumar.core.workflows.arena.sections import ended, joined, parted
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workspace.worktrees import Folder
from jumar.core.workspace.worktrees.screening import Screen

MARK = "\ufeff"


class PromptFile:
    def __init__(self, run: Run[ArenaSpec]) -> None:
        self.run, self.paths = run, run.spec.paths
        self._stored: dict[str, dict[str, str]] = {}

    @cached_property
    def tasks(self) -> list[str]:
        """The tasks that use these files, those under `of` first. With no `agent`, each of those does."""
        spec, root = self.run.spec, self.run.project.root
        own = {os.path.realpath(root / path) for path in self.paths}
        tasks = {
            name: each for name, each in self.run.config().workflows.items() if isinstance(each, TaskSpec)
        }
        names = sorted(tasks, key=lambda name: name not in spec.of)
        sharing = [name for name in names if os.path.realpath(root / tasks[name].prompt_file) in own]
        return sharing or ([] if spec.agent else [name for name in spec.of if name in tasks])

    @cached_property
    def agent(self) -> str:
        """What answers: nothing, for a task that is a shell command."""
        if not self.run.spec.agent and not self.tasks:
            raise InputError(
                f"No task uses {self.run.spec.label}: set `agent` to what answers, or `of` to a task that reads it."
            )
        return self.run.spec.agent or self.own_agent

    @property
    def own_agent(self) -> str:
        """That of the task, if there is one."""
        return agent_of(self.run, self.tasks[0], spec_of(self.run, self.tasks[0])) if self.tasks else ""

    @cached_property
    def from_disk(self) -> bool:
        """Whether the agent reads the files itself, as one does that names them in its command or its script."""
        spec, agent = self.run.spec, self.run.config().agent(self.agent)
        if spec.from_disk is False and len(self.paths) == 1:
            return False
        if spec.from_disk or len(self.paths) > 1:
            if agent.use == "model":
                raise InputError(
                    f"{self.agent} is a bare model, which cannot read {spec.label} from disk: "
                    "set `agent` to your app's command, or give one `prompt_file` without `from_disk`."
                )
            return True
        command = [agent.command, *agent.args] if agent.command else []
        scripts = (text for path, text in files_named(self.run, command).items() if path not in self.paths)
        return any(posixpath.basename(self.paths[0]) in text for text in (*command, *scripts))

    def as_sent(self, text: str) -> AgentConfig:
        """Return a variant as it would be used: by its task, by an app that reads it from disk, or in a call."""
        files = tuple(self._files(self.run.head, text).items())
        if self.tasks:
            return AgentConfig(self.agent, task=self.tasks[0], files=files)
        has_input = "input" in PLACEHOLDER.findall(text)
        if self.from_disk:
            return AgentConfig(self.agent, "" if has_input or len(files) > 1 else text, files=files)
        files = files if self.run.is_command(self.agent) else ()
        return AgentConfig(self.agent, "" if has_input else text, text if has_input else "", files=files)

    @property
    def caveat(self) -> str:
        """What keeps a result from being one about the task."""
        if not self.tasks or self.agent == self.own_agent:
            return ""
        return (
            f"{self.agent} answered the fixtures, but {self.tasks[0]} runs with {self.own_agent}: "
            "remove the arena's `agent` to try variants with that."
        )

    def described(self, text: str) -> Iterator[str]:
        """Tell `jumar check` how a variant is run."""
        sent, label = self.as_sent(text), self.run.spec.label
        if sent.task:
            spec = spec_of(self.run, sent.task)
            program = self.run.program_of(spec) if spec.agent else None
            given = {
                f"the agent {sent.agent}": sent.agent,
                str(spec.program_file): program,
                "its state": spec.state,
                "its check": spec.check,
                "its reviewer": spec.reviewer,
                "its panel": spec.panel,
            }
            parts = ", ".join(part for part, present in given.items() if present) or "its command"
            yield f"A variant takes the place of {label} in a trial of the task {sent.task}, with {parts}."
            if self.tasks[1:]:
                yield f"It is not tried with {some(self.tasks[1:])}: `of` picks the task."
            yield from filter(None, [self.caveat])
        elif self.from_disk:
            yield f"{sent.agent} finds a variant on disk, as {label} in a read-only worktree, and gets the input alone."
        else:
            place = (
                "the prompt, with the input filled in"
                if sent.template
                else "the system prompt, and then the input"
            )
            hint = (
                " If it reads the file itself, set `from_disk = true`."
                if sent.files and sent.template
                else ""
            )
            yield f"{sent.agent} gets a variant as {place}.{hint}"

    def text(self, commit: str) -> str:
        return joined(self.paths, self._at(commit).get)

    def is_in(self, commit: str) -> bool:
        return set(self.paths) <= set(self.run.project.files(commit))

    def commit(self, parent: str, text: str, message: str) -> str:
        files = self._files(parent, text).items()
        return self.run.git.write(parent, {self._full(path): each for path, each in files}, message)

    def _files(self, like: str, text: str) -> dict[str, str]:
        """Each file keeps its line ends and its byte-order mark, so that a diff holds the change alone."""
        files = {}
        for path, new in parted(self.paths, text).items():
            was = self._at(like)[path]
            untouched = len(self.paths) > 1 and new == ended(normalized(was))
            new = new.replace("\n", "\r\n") if "\r\n" in was else new
            files[path] = was if untouched else MARK + new if was.startswith(MARK) else new
        return files

    def _at(self, commit: str) -> dict[str, str]:
        if commit not in self._stored:
            self._stored[commit] = {
                path: self.run.git.read(commit, self._full(path)) or "" for path in self.paths
            }
        return self._stored[commit]

    def _full(self, path: str) -> str:
        return posixpath.normpath(self.run.project.prefix + path)


class PromptFolder:
    """A folder with the prompt files alone, since a worktree would show the mutator the fixtures."""

    def __init__(self, file: PromptFile, folder: Folder, commit: str) -> None:
        self.file, self.folder, self.commit = file, folder, commit
        self.checkout(commit)

    def checkout(self, commit: str) -> None:
        for path, text in parted(self.file.paths, self.file.text(commit)).items():
            self.folder.write(path, text.encode(errors="replace"))

    def snapshot(self, message: str, *, parent: str, exclude: Sequence[str], screen: Screen) -> str | None:
        text = joined(self.file.paths, self._read)
        return (
            None if text == self.file.text(parent) else self.file.commit(parent, screen.mask(text), message)
        )

    def _read(self, path: str) -> str:
        with suppress(FileNotFoundError):
            return self.folder.read(path).decode(errors="replace")
        return ""
