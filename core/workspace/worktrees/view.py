"""What a contained command gets of the machine outside the project: the home folder, caches and settings."""

import os

from msgspec.structs import replace

from jumar.core.workspace.containment import needs, settings
from jumar.core.workspace.containment.caches import CACHES, Caches
from jumar.core.workspace.containment.home import Home
from jumar.core.workspace.containment.protocol import TEMP, SandboxAccess
from jumar.core.workspace.paths import ensure, text_or_empty, within, within_any, write_new
from jumar.core.workspace.processes import Command
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees.links import SandboxPaths


class View:
    def __init__(
        self, project: Project, places: SandboxPaths, command: Command, caches: Caches, temp: str
    ) -> None:
        """`temp` is where the command sees its temp folder."""
        self._project, self._places, self._command, self._caches = project, places, command, caches
        self._temp, self._top = temp, str(project.top)
        self._home = Home(command.env, self._top)
        self._env, self._files = command.env | {"JUMAR_SANDBOX": "1"}, dict(command.files)
        self._private = [str(path) for path in (project.home, project.top, project.common)]

    def apply(self, access: SandboxAccess, *, logins: bool) -> tuple[SandboxAccess, Command]:
        home, places, command = self._home, self._places, self._command
        links = self._cache_links()
        self._git_settings()
        withheld = self._settings(access.cwd, logins=logins)
        home.resolve(command.env.get("PWD") or self._top)
        home.open_usual()
        home.open_named(command.argv, self._env, str(self._project.root))
        installed = places.installed()
        for path in installed:
            home.open_installation(path)
        for path in (*installed, *places.linked):
            home.open(path)

        hidden = [] if command.sees_hidden else places.hidden
        outside = [path for path in places.linked if not within(path, self._top)]
        listed = [home.grant(path) for path in (*outside, *places.readable)]
        listed += [path for path in map(home.resolve, places.named_hidden) if command.sees_hidden]
        writable = [home.grant(path) for path in places.named_writable]
        if command.sees_hidden:  # what the holdout wrote there, an agent could read
            listed += writable
            writable = [path for path in writable if not (os.path.isdir(path) or os.path.isfile(path))]
        listed, writable, found = (
            [path for path in paths if not within_any(path, (*self._private, *hidden))]
            for paths in (listed, writable, home.opened)
        )
        own_readable = [home.grant(path) for path in command.readable if os.path.exists(path)]
        own_writable = [home.grant(ensure(path)) for path in command.writable]
        for path in command.writable:
            home.resolve(path)
        # What lies in a listed folder shows already, and a rule of its own would take its write access away.
        found = [path for path in found if not within_any(path, (*writable, *own_readable, *own_writable))]
        searched = [path for path in (*found, *listed, *writable) if path not in places.hidden]
        secret = [*home.credentials(searched), *withheld, *self._neighbours()]
        secret = [path for path in secret if not within_any(path, self._private) and path not in home.granted]
        found = [path for path in found if path in home.granted or not within_any(path, secret)]
        closed = [folder for folder in home.folders if not within_any(folder, (*listed, *writable))]
        access = replace(
            access,
            writable=[*writable, *own_writable, self._caches.folder],
            readable=[*_outermost(found, secret), *listed, *own_readable],
            denied=[*self._private, *hidden, *closed, *secret],
            links=links,
            symlinks=[link for link in home.symlinks if not within_any(link, self._private)],
        )
        return access, replace(command, env=self._env, files=self._files)

    def _cache_links(self) -> dict[str, str]:
        """Point the package managers at this slot's caches."""
        project, caches, env = self._project, self._caches, self._command.env
        for path in caches.borrow(env, project.root, project.top):
            self._home.open(path, follow=False)
        caches.restore()
        seen = f"{TEMP}/{CACHES}" if self._temp == TEMP else caches.folder
        pnpm = "pnpm" in self._command.argv[-1] or os.path.exists(f"{self._top}/pnpm-lock.yaml")
        self._env |= caches.variables(seen, env, pnpm=pnpm)
        # Poetry keeps environments in its cache: the operator's are for reading, and set-up makes its own.
        usual = env.get("XDG_CACHE_HOME") or f"{env.get('HOME', '')}/.cache"
        theirs = env.get("POETRY_CACHE_DIR") or f"{usual}/pypoetry"
        if "poetry" in self._places.setup:
            self._env["POETRY_VIRTUALENVS_IN_PROJECT"] = "true"
        elif os.path.isdir(f"{theirs}/virtualenvs"):
            self._env.setdefault("POETRY_VIRTUALENVS_PATH", f"{theirs}/virtualenvs")
        return {seen: caches.folder} if seen != caches.folder else {}

    def _git_settings(self) -> None:
        """Give git the operator's settings and ignore rules, and a place where Git LFS may write."""
        config = self._project.git.config()
        own = [("lfs.storage", f"{self._temp}/.lfs")]
        for scope, key, path in config:
            if (scope, key) == ("global", "core.excludesfile"):
                self._files["JUMAR_GIT_IGNORE"] = text_or_empty(os.path.expanduser(path))
                own.append((key, f"{self._temp}/.JUMAR_GIT_IGNORE"))
        self._files["GIT_CONFIG_GLOBAL"] = settings.git_settings(config, "global") + settings.git_file(own)

    def _settings(self, cwd: str, *, logins: bool) -> list[str]:
        """Give the package managers their settings. Returns the files that hold credentials."""
        home, env, withheld = self._home, self._command.env, []
        if "HF_TOKEN_PATH" not in env and not any(
            "huggingface/token" in each for each in self._places.readable
        ):
            self._env["HF_TOKEN_PATH"] = f"{self._temp}/.no-token"  # a refused read would crash the library
        granted = list(map(os.path.realpath, self._places.readable))
        for file in settings.package_settings(env):
            whole = not file.has_credentials or logins or os.path.realpath(file.path) in granted
            if whole:
                home.open(file.path)
            else:
                withheld.append(os.path.realpath(file.path))
            for path in needs.named(file.text, env.get("HOME", "")):  # certificates, and local indexes
                if "cache" not in path:
                    home.open(path)
            if file.variable == "CARGO_HOME":
                # Cargo also reads the `.cargo` of each folder above it, and would double the lists of both.
                above = os.path.dirname(file.path).removesuffix("/.cargo")
                if not (whole and within(self._top if self._temp == TEMP else cwd, above)):
                    os.makedirs(f"{self._caches.folder}/cargo", exist_ok=True)
                    write_new(f"{self._caches.folder}/cargo/config.toml", file.text)
            elif file.variable and not whole:
                self._env.pop(file.variable.upper(), None)
                self._files[file.variable] = file.text
        return withheld

    def _neighbours(self) -> list[str]:
        """The credentials of the projects beside this one, where the home folder does not cover them."""
        parent = os.path.dirname(self._top)
        if parent in ("/", TEMP) or within_any(parent, self._home.folders):
            return []
        found = map(os.path.realpath, needs.near_top(parent)[0])
        return [path for path in found if not within_any(path, self._home.folders)]


def _outermost(paths: list[str], holes: list[str]) -> list[str]:
    """The paths that no other one shows already."""
    return [
        path
        for path in paths
        if within_any(path, holes) or not any(within(path, other) for other in paths if other != path)
    ]
