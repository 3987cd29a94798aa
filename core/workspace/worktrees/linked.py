"""A folder that stands in for the operator's checkout, and borrows some of its ignored paths."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from jumar.core.workspace.containment.protocol import Access
from jumar.core.workspace.paths import within_any
from jumar.core.workspace.processes import Command, OnOutput, Outcome, Stop
from jumar.core.workspace.processes.keepers import Keeper
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees import links
from jumar.core.workspace.worktrees.folders import Folder
from jumar.core.workspace.worktrees.recipe import Recipe


class LinkedFolder(Folder):
    def __init__(self, project: Project, slot: str, recipe: Recipe, keeper: Keeper) -> None:
        super().__init__(project, slot, recipe, keeper)
        self._borrowed: list[str] = []
        self._shown: dict[str, str] = {}

    def run(self, command: Command, on_output: OnOutput, stop: Stop) -> Outcome:
        with self._revealing(self.places.hidden_links() if command.sees_hidden else {}):
            return super().run(command, on_output, stop)

    def _borrow(self, wanted: dict[str, str]) -> None:
        for name, source in wanted.items():
            if within_any(name, self._borrowed):  # it shows already, and may only need other rights
                self._shown[name] = source
            elif shown := links.place(self.work, name, source, mounted=self._moves):
                self._borrowed.append(name)
                self._shown[shown] = source

    @contextmanager
    def _revealing(self, hidden: dict[str, str]) -> Iterator[None]:
        """Show hidden paths for one command, in place of anything that a candidate put there."""
        borrowed, shown = list(self._borrowed), dict(self._shown)
        links.unplace(self.work, [name for name in hidden if not within_any(name, borrowed)])
        self._borrow(hidden)
        try:
            yield
        finally:
            links.unplace(self.work, self._borrowed[len(borrowed) :])
            self._borrowed, self._shown = borrowed, shown

    def _furnish(self, access: Access, command: Command) -> tuple[Access, Command]:
        top, env, argv = str(self.project.top), command.env, command.argv
        if any(os.path.basename(name) in (".venv", "venv") for name in self._borrowed):
            env = {"UV_NO_SYNC": "1", **env}
        readable = [*access.readable, f"{self.slot}/git"]
        writable = access.writable + [path for path in self._shown.values() if path in self.places.writable]
        if self._moves:
            shown = {f"{top}/{name}": source for name, source in self._shown.items() if self._mountable(name)}
            # The worktree covers the checkout, so only what a link brings back is left to deny.
            denied = [
                path for path in access.denied if not path.startswith(f"{top}/") or within_any(path, shown)
            ]
            if not command.sees_hidden:
                denied += [
                    path for name in self.places.hidden_links() if within_any(path := f"{top}/{name}", shown)
                ]
            shown[f"{self.slot}/common"] = str(self.project.common)
            access = replace(access, seen_at=top, cwd=str(self.project.root), denied=denied)
        else:
            shown = {f"{self.work}/{name}": source for name, source in self._shown.items()}
            readable.append(str(self.project.common))
            redirect = links.Redirect(top, self.work)
            env, argv = redirect.env(env, shown.values(), " ".join(argv)), redirect.argv(argv)
        access = replace(access, readable=readable, writable=writable, links=shown)
        return access, replace(command, env=env, argv=argv)

    def _mountable(self, name: str) -> bool:
        """Whether the way to a mount point is free of links, which an earlier command may have put there."""
        return os.path.realpath(path := f"{self.work}/{name}") == path
