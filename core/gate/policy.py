"""The one edit policy: what a diff may touch."""

import os
import posixpath
import re
import shlex
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from jumar.core.config.parser import Config
from jumar.core.errors import InputError
from jumar.core.program.guardrails import check_edit
from jumar.core.program.parser import load_program
from jumar.core.store.proposals import EditRules
from jumar.core.workspace.git import SUBMODULE, SYMLINK, Diff, DiffEntry
from jumar.core.workspace.paths import matcher
from jumar.core.workspace.project import Project

LEDGERS = "/loop-results*.tsv"
WRITTEN = ("/proposals", LEDGERS, "/experiments.md")  # by jumar, as it works
OWN_FILES = ("/jumar.toml", "/directives.json", "/task-profiles.json", *WRITTEN)
TEST_FOLDERS = {"test", "tests", "__tests__", "__mocks__", "__snapshots__", "spec", "testdata"}
TEST_FILE = re.compile(r"test_.*\.\w+|.*[_.](test|spec)\.\w+|tests?\.py")
TEST_CONFIG = re.compile(
    r"conftest\.py|\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|setup\.cfg|pyproject\.toml|\.coveragerc"
    r"|package\.json|(jest|vitest|vite|playwright|karma)\.(config|conf|setup)\.\w+|\.mocharc.*|\.nycrc.*"
)
GUARDED = "is read-only, as the guard depends on it"
_STEPS = 200  # along a symbolic link, which may go in a circle
RUNNERS = {"make": "Makefile", "just": "justfile", **dict.fromkeys(("npm", "pnpm", "yarn"), "package.json")}


class Policy:
    def __init__(self, project: Project, config: Config, rules: EditRules) -> None:
        self.project, self.config, self.rules = project, config, rules
        self._scope = matcher(rules.scope)
        self._patterns = [(each, matcher([each])) for each in rules.scope if not each.startswith("!")]
        self._protected = matcher([*config.settings.protect, *rules.protect])
        self._own = matcher(OWN_FILES)

    @cached_property
    def programs(self) -> set[str]:
        return program_files(self.project.root, self.config)

    def closed(self, path: str) -> str | None:
        """Why a path of the project may not change, or None if it may."""
        if self._protected(path):
            return "is protected"
        if self.rules.amends:
            return None if path == self.rules.amends else f"is not {self.rules.amends}"
        if self.is_own(path):
            return "is one of jumar's own files"
        if path.startswith("../") or not self._scope(path):
            return "is out of scope"
        for locked, reason in self._locks(path):
            if not any(_frees(pattern, locked) and matches(path) for pattern, matches in self._patterns):
                return reason
        return None

    def is_protected(self, path: str) -> bool:
        return self._protected(path)

    def is_own(self, path: str) -> bool:
        return self._own(path) or path in self.programs

    def editable(self, commit: str) -> list[str]:
        paths = self.project.files(commit)
        return [path for path in paths if not self.closed(path)]

    def locked(self, commit: str) -> dict[str, str]:
        """The files that the scope matches and that may not change, with the reason."""
        paths = filter(self._scope, self.project.files(commit))
        return {path: reason for path in paths if (reason := self.closed(path))}

    def refusal(self, base: str, tip: str, diff: Diff) -> str | None:
        """Why this diff is refused, or None if it is allowed."""
        for change in diff.changes:
            path = self.project.local(change.path)
            if reason := self.closed(path) or self._odd(change, tip):
                return f"{path} {reason}."
            if path in self.programs and (reason := self._amendment(path, change, base, tip)):
                return reason
        return None

    def _locks(self, path: str) -> Iterator[tuple[str, str]]:
        """The files and folders around `path` that a wildcard does not open."""
        names = path.split("/")
        for name, place in zip(names, _places(path), strict=True):
            if place in self.rules.named:
                yield place, f"is read-only, as a measuring command names {place}"
            if self.rules.tests and name in TEST_FOLDERS:
                yield place, GUARDED
        lone_test = TEST_FOLDERS.isdisjoint(names) and TEST_FILE.fullmatch(names[-1])
        if self.rules.tests and (lone_test or TEST_CONFIG.fullmatch(names[-1])):
            yield path, GUARDED

    def _odd(self, change: DiffEntry, tip: str) -> str | None:
        if SUBMODULE in (change.mode, change.old_mode):
            return "is a submodule"
        if change.mode == SYMLINK and (self.rules.amends or not self._leads_into(tip, change.path)):
            return "would be a symbolic link to something that was not reviewed"
        return None

    def _leads_into(self, commit: str, link: str) -> bool:
        """Whether a link ends at a file or a subfolder of the commit. The top folder would lead on to `.git`."""
        git, reached, ahead = self.project.git, list[str](), link.split("/")
        for _ in range(_STEPS):
            if not ahead:
                return bool(reached)
            if (name := ahead.pop(0)) == ".." and reached:
                reached.pop()
            elif name not in ("", "."):
                path = "/".join([*reached, name])
                if name == ".." or not (entry := git("ls-tree", commit, "--", path).split()):
                    return False
                if entry[0] != SYMLINK:
                    reached.append(name)
                elif (target := git("cat-file", "blob", entry[2])).startswith("/"):
                    return False
                else:
                    ahead[:0] = target.split("/")
        return False

    def _amendment(self, path: str, change: DiffEntry, base: str, tip: str) -> str | None:
        before, after = (self.project.git.read(commit, change.path) for commit in (base, tip))
        if before is None or after is None:
            return f"{path} may be amended, but not made or deleted."
        return check_edit(before, after, *section_rules(self.project.root, self.config, path))


def program_files(root: Path, config: Config) -> set[str]:
    """Every program of the project, and every file that one inherits from."""
    names = {"program.md", *filter(None, (spec.program_file for spec in config.workflows.values()))}
    paths = [root / name for name in names]
    for path in list(paths):
        with suppress(InputError):
            paths += map(Path, load_program(path).sources)
    return {posixpath.relpath(each, root) for path in paths for each in (path, path.resolve())}


def section_rules(root: Path, config: Config, program: str) -> tuple[list[str], list[str]]:
    """The sections of a program that the config opens, and those that it closes, by any of its names."""
    files = {spec.program_file for spec in config.workflows.values()}
    same = {
        name for name in files if name and os.path.realpath(root / name) == os.path.realpath(root / program)
    }
    users = [spec for spec in config.workflows.values() if spec.program_file in same]
    names = {name for name, spec in config.workflows.items() if spec in users}
    specs = [config.settings, *users, *(s for s in config.workflows.values() if names & set(s.workflows()))]
    opened = [each for spec in specs for each in spec.editable]
    return opened, [each for spec in specs for each in spec.protect]


def named_paths(commands: Iterable[str], files: Collection[str], root: Path) -> tuple[str, ...]:
    """The files and folders among `files` that these shell commands name."""
    places = {place for file in files for place in _places(file)}
    named = set()
    for command in commands:
        command = command.replace(f"{root}/", "")
        words = re.split(r"""[\s'"`;|&<>()=:,]+""", command)
        with suppress(ValueError):
            words += shlex.split(command)
        for module in re.findall(r"-m\s+([\w.]+)", command):
            words += [module.replace(".", "/") + ending for ending in (".py", "/__main__.py")]
        words += [RUNNERS[word] for word in words if word in RUNNERS]
        folders = ["", *re.findall(r"\bcd\s+([\w./-]+)", command)]
        named |= {
            posixpath.normpath(posixpath.join(folder, word)) for folder in folders for word in words if word
        }
    return tuple(sorted(named & places))


def _places(path: str) -> Iterator[str]:
    """Each folder on the way to a path, and then the path."""
    return accumulate(path.split("/"), "{}/{}".format)


def _frees(pattern: str, locked: str) -> bool:
    """Whether the literal beginning of a scope pattern is the locked path, or lies inside it."""
    pattern = pattern.removeprefix("./").strip("/")
    literal = re.sub(r"[^/]*[*?\[].*", "", pattern).rstrip("/")
    asks_for_tests = TEST_FILE.fullmatch(posixpath.basename(locked)) and re.search(
        r"(test|spec)[^/]*$", pattern
    )
    return literal == locked or literal.startswith(f"{locked}/") or bool(asks_for_tests)
