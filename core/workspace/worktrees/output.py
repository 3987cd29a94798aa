"""The record of what set-up and build made in a worktree, by which later commands' changes to it are undone."""

import re
from collections.abc import Callable, Collection

from msgspec import Struct

from jumar.core.workspace import manifests
from jumar.core.workspace.manifests import Manifest

_DEPENDENCY = re.compile(r"(^|/)(node_modules|\.?venv)/$")


class Output(Struct, frozen=True):
    files: Manifest = {}
    caches: Manifest = {}
    """What they added to the package caches, where the base does not take it."""

    def restore(self, work: str, names: Collection[str], kept: Callable[[str], bool]) -> bool:
        """Delete what has been added among these names. False if anything was changed or deleted, too."""
        return not manifests.trim(work, files_of(work, names, kept), self.files)


def files_of(work: str, names: Collection[str], kept: Callable[[str], bool]) -> Manifest:
    """The files among these names, and in dependency folders, but for those that are `kept` across commits."""

    def skip(name: str) -> bool:
        return "__pycache__/" in name or kept(name)  # Python checks bytecode against its source

    tops = (name for name in names if (name[-1] != "/" or _DEPENDENCY.search(name)) and not skip(name))
    return manifests.scan(work, tops, skip)
