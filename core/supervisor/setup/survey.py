"""What a project is made of, and the tools that it has."""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from shutil import which
from typing import Any

from jumar.core.errors import InputError
from jumar.core.gate.policy import TEST_CONFIG, TEST_FILE, TEST_FOLDERS
from jumar.core.text import SMALL, read_text
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees.links import DEPENDENCIES

PYTHON = (".py",)
TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs", *TYPESCRIPT)
_NOT_SOURCE = re.compile(
    r"^(docs?|examples?|scripts|bench(marks?|es)?|build|dist|coverage|public)/|(^|/)(\.|node_modules/|vendor/|venv/)"
    r"|^(setup|manage|bench\w*)\.\w+$|\.(config|min|d)\.\w+$"
)
# The project's own folder is dropped from the path, so that nothing of the project is imported.
_FIND = (
    "import sys; sys.path = [each for each in sys.path if each]; from importlib.util import find_spec;"
    "print(*filter(find_spec, ['pytest', 'pytest_cov', 'pytest_benchmark', 'mypy']))"
)


class Survey:
    def __init__(self, project: Project) -> None:
        self.project, self.root = project, project.root

    @cached_property
    def files(self) -> list[str]:
        """Those in git, from the project's folder."""
        paths = self.project.git.names("ls-files", "-z")
        return [self.project.local(path) for path in paths if path.startswith(self.project.prefix)]

    def sources(self, endings: tuple[str, ...]) -> list[str]:
        return [path for path in self._code(endings) if not _is_test(path)]

    def tests(self, endings: tuple[str, ...]) -> list[str]:
        return [path for path in self._code(endings) if _is_test(path)]

    def holding(self, ending: str, pattern: str) -> list[str]:
        """The files with this ending whose text has a match."""
        found = []
        for path in self.files:
            with suppress(InputError):
                if path.endswith(ending) and re.search(pattern, read_text(self.root / path, SMALL), re.M):
                    found.append(path)
        return found

    @cached_property
    def links(self) -> list[str]:
        """What worktrees must borrow if the sources import generated modules, such as a _version.py."""
        sources = self.sources(PYTHON)
        folders = [self.project.prefix + root for root in roots(sources) if root not in sources]
        ignored = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", "--")
        paths = map(self.project.local, self.project.git.names(*ignored, *folders) if folders else ())
        generated = [path for path in paths if path.endswith(PYTHON)]
        return [*generated, *filter(None, map(self._beside, DEPENDENCIES))] if generated else []

    @cached_property
    def python(self) -> str:
        """As a shell word."""
        own = self._beside(".venv/bin/python", "venv/bin/python")
        return own or ("python" if which("python") and not which("python3") else "python3")

    @cached_property
    def modules(self) -> list[str]:
        """Those of the testing tools that `python` can import."""
        venvs = [prefix + name for prefix in {"", self.project.prefix} for name in (".venv", "venv")]
        if self.project.git.names("ls-files", "-z", "--", *venvs):
            return []  # a program that came with the clone is never run outside containment
        with suppress(OSError, subprocess.SubprocessError):
            found = subprocess.check_output(
                [self.python, "-c", _FIND], cwd=self.root, stderr=subprocess.DEVNULL, text=True, timeout=30
            )
            return found.split()
        return []

    def program(self, name: str) -> str:
        """How a command starts this tool, or nothing if it is not installed."""
        own = self._beside(*(f"{folder}/{name}" for folder in (".venv/bin", "venv/bin", "node_modules/.bin")))
        return own or (name if which(name) else "")

    @cached_property
    def package(self) -> dict[str, Any]:
        with suppress(InputError, ValueError, RecursionError):
            found = json.loads(read_text(self.root / "package.json", SMALL))
            return found if isinstance(found, dict) else {}
        return {}

    @property
    def lacks_packages(self) -> bool:
        wanted = self.package.get("dependencies") or self.package.get("devDependencies")
        return bool(wanted) and not self._beside("node_modules")

    def script(self, name: str) -> str:
        scripts = self.package.get("scripts")
        return str(scripts.get(name, "")) if isinstance(scripts, dict) else ""

    def _code(self, endings: tuple[str, ...]) -> Iterable[str]:
        return (path for path in self.files if path.endswith(endings) and not _NOT_SOURCE.search(path))

    def _beside(self, *names: str) -> str:
        """The first of these that is in the project's folder, or at the top of its repository."""
        paths = (folder / name for folder in (self.root, self.project.top) for name in names)
        return next((os.path.relpath(path, self.root) for path in paths if path.exists()), "")


def roots(paths: Iterable[str]) -> list[str]:
    """The topmost folders and files that hold these paths."""
    return sorted({path.partition("/")[0] for path in paths})


def words(paths: Iterable[str]) -> str:
    """As arguments that can be taken for neither shell syntax nor options."""
    return shlex.join(f"./{path}" if path.startswith("-") else path for path in paths)


def scope(paths: Iterable[str]) -> list[str]:
    """A glob for each kind of file in each topmost folder, so that no tool's settings are in scope."""
    globs = set()
    for path in paths:
        top, nested, _ = path.partition("/")
        top = re.sub(r"[*?\[\\]|^[!#]", r"\\\g<0>", top)
        globs.add(f"{top}/**/*.{path.rpartition('.')[2]}" if nested else f"/{top}")
    return sorted(globs)


def test_scope(paths: Iterable[str]) -> list[str]:
    """The folders of tests, and the pattern of those that lie among the sources."""
    globs = set()
    for path in paths:
        *folders, name = path.split("/")
        if depth := next((n for n, folder in enumerate(folders, 1) if folder in TEST_FOLDERS), 0):
            globs.add("/".join([*folders[:depth], "**"]))
        elif TEST_FILE.fullmatch(name):
            globs.add(re.sub(r"^.*(?=[_.](test|spec)\.\w+$)|(?<=^test_).*(?=\.)", "*", name, count=1))
    return sorted(globs)


def _is_test(path: str) -> bool:
    *folders, name = path.split("/")
    return bool(
        TEST_FOLDERS.intersection(folders) or TEST_FILE.fullmatch(name) or TEST_CONFIG.fullmatch(name)
    )
