"""A folder that stands in for the operator's checkout, and borrows some of its ignored paths."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from jumar.core.workspace.containment.protocol import SandboxAccess
from jumar.core.workspace.containment.settings import git_settings
from jumar.core.workspace.manifests import overlay
from jumar.core.workspace.paths import empty, is_real, remove, text_or_empty, within, within_any, write_new
from jumar.core.workspace.processes import Command, OnOutput, Outcome, Stop
from jumar.core.workspace.processes.reaper import Reaper
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees import links
from jumar.core.workspace.worktrees.config import WorktreeConfig
from jumar.core.workspace.worktrees.folders import Folder

_GIT_DATA = ("objects", "refs", "packed-refs", "reftable", "shallow", "info")
_LARGEST_COPY = 1_000_000


class LinkedFolder(Folder):
    def __init__(self, project: Project, slot: str, config: WorktreeConfig, reaper: Reaper) -> None:
        super().__init__(project, slot, config, reaper)
        self.holdout = False
        """Whether only the holdout runs here."""
        self._borrowed: list[str] = []
        self._shown: dict[str, str] = {}

    def run(self, command: Command, on_output: OnOutput, stop: Stop) -> Outcome:
        with self._revealing(self.places.hidden_links() if command.sees_hidden else {}):
            return super().run(command, on_output, stop)

    def _borrow(self, wanted: dict[str, str]) -> None:
        for name, real in wanted.items():
            needs_overlay = self.holdout and real in self.places.writable and os.path.isdir(real)
            source = self._overlay(real) if needs_overlay else real
            if within_any(name, self._borrowed):  # it shows already, and may only need other rights
                self._shown[name] = source
            elif shown := links.place(self.work, name, source, mounted=self._moves):
                self._borrowed.append(name)
                self._shown[shown] = source

    def _overlay(self, folder: str) -> str:
        """A stand-in for a writable folder, so that no agent can read what the holdout writes."""
        empty(stand_in := f"{self.slot}/overlays/{self.places.writable.index(folder)}")
        remove(real := f"{stand_in}.real")
        os.symlink(folder, real)
        overlay(real, stand_in, _LARGEST_COPY)
        return stand_in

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

    def _add_mounts(self, access: SandboxAccess, command: Command) -> tuple[SandboxAccess, Command]:
        top, env, argv = str(self.project.top), command.env, command.argv
        if any(os.path.basename(name) in (".venv", "venv") for name in self._borrowed):
            env = {"UV_NO_SYNC": "1", **env}
        readable = [*access.readable, f"{self.slot}/git"]
        linked = (
            []
            if command.sees_hidden
            else [path for path in self._shown.values() if path in self.places.writable]
        )
        overlays = [path for path in self._shown.values() if within(path, f"{self.slot}/overlays")]
        writable = [*access.writable, *linked, *overlays]
        if self._moves:
            # An earlier command may have put a link on the way to a mount point.
            safe = [name for name in self._shown if is_real(f"{self.work}/{name}")]
            shown = {f"{top}/{name}": self._shown[name] for name in safe}
            # The worktree covers the checkout, so only what a link brings back is left to deny.
            hidden = [] if command.sees_hidden else [f"{top}/{name}" for name in self.places.hidden_links()]
            denied = [*access.denied, *hidden]
            denied = [path for path in denied if not path.startswith(f"{top}/") or within_any(path, shown)]
            access = replace(access, seen_at=top, cwd=str(self.project.root), denied=denied)
        else:
            shown = {f"{self.work}/{name}": source for name, source in self._shown.items()}
            redirect = links.Redirect(top, self.work)
            env, argv = redirect.env(env, shown.values(), " ".join(argv)), redirect.argv(argv)
        shown |= {f"{path}.real": os.path.realpath(f"{path}.real") for path in overlays}
        if self.containment:
            shown |= self._git_data()
            readable += self._alternates() if self.config.history else []
        access = replace(access, readable=readable, writable=writable, links=access.links | shown)
        return access, replace(command, env=env, argv=argv)

    def _git_data(self) -> dict[str, str]:
        """Make the slot's common git folder: the repository's history, and a config with no credentials."""
        common, real = f"{self.slot}/common", str(self.project.common)  # it is resolved already
        if os.path.islink(common) or not os.path.isdir(common):
            empty(common)
        config = "[core]\nbare = false\n" + git_settings(self.project.git.config(), "local")
        if text_or_empty(f"{common}/config") != config:
            write_new(f"{common}/config", config)
        shown = {f"{common}/config": f"{common}/config"}
        for name in _GIT_DATA:
            if not os.path.islink(f"{common}/{name}"):
                os.symlink(f"{real}/{name}", f"{common}/{name}")
            if self.config.history and os.path.exists(source := f"{real}/{name}"):
                shown[f"{common}/{name}"] = os.path.realpath(source) if os.path.islink(source) else source
        if not self.config.history:  # git still finds the top folder, which takes both of these
            os.makedirs(nothing := f"{self.slot}/nothing", exist_ok=True)
            shown |= {f"{common}/objects": nothing, f"{common}/refs": nothing}
        return shown

    def _alternates(self) -> list[str]:
        """The other repositories' object folders that this one draws on."""
        objects = f"{self.project.common}/objects"
        lines = text_or_empty(f"{objects}/info/alternates").splitlines()
        return [os.path.realpath(os.path.join(objects, line)) for line in lines if line and line[0] != "#"]
