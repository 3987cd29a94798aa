"""git as it runs on files that an agent has written."""

import re
from collections.abc import Collection
from pathlib import Path

from jumar.core.workspace.git import SUBMODULE, Git
from jumar.core.workspace.paths import write_new

# The operator's settings must not make a worktree partial, blind to an edit, or slow.
_SETTINGS = {
    "core.sparseCheckout": "false",
    "index.sparse": "false",
    "core.splitIndex": "false",
    "core.untrackedCache": "false",
    "core.ignoreStat": "false",
    "core.trustctime": "true",
    "core.checkStat": "default",
    "core.safecrlf": "false",
    "submodule.recurse": "false",
}
# A filter runs uncontained, so it starts in the operator's checkout: in a worktree, a script that it names
# or a module that it imports would be the agent's version. The file itself comes on standard input.
_IN_CHECKOUT = 'cd "$JUMAR_CHECKOUT" || exit; export GIT_WORK_TREE="$PWD"; unset GIT_INDEX_FILE; '
# Git LFS runs nothing of the project, and cuts its input short if a smaller file lies at the path.
_LFS = re.compile(r"git[- ]lfs [\w %-]+")


class TreeGit(Git):
    """A checkout's git folder, where filters keep their keys, with other files and an index of their own.

    Its HEAD is the operator's, so only commands that ignore HEAD may be given.
    """

    def __init__(self, checkout: Git, work_tree: str, index: str) -> None:
        super().__init__(checkout.git_dir, Path(work_tree), checkout.common)
        self._options += [word for key, value in _SETTINGS.items() for word in ("-c", f"{key}={value}")]
        self._env |= {"GIT_INDEX_FILE": index, "JUMAR_CHECKOUT": str(checkout.work_tree)}
        filters = {key: value for _, key, value in checkout.config() if key.startswith("filter.")}
        for key, value in filters.items():
            moved = value and key.endswith((".clean", ".smudge", ".process")) and not _LFS.fullmatch(value)
            self.override(key, _IN_CHECKOUT + value if moved else value)

    def add(self, names: list[str]) -> None:
        if paths := "".join(f"{name}\0" for name in names):
            self("update-index", "--add", "--remove", "--replace", "-z", "--stdin", input=paths)

    def changes(self, new: Collection[str]) -> list[str]:
        """The paths that differ from the index, and those of the `new` ones that git neither tracks nor ignores."""
        others = ("--others", "--exclude-standard") if new else ()
        listed = self.names("ls-files", "-z", "-t", "--modified", *others)
        return [each[2:] for each in listed if each[0] != "?" or each[2:] in new]

    def submodules(self) -> dict[str, str]:
        """The commit that the index records for each submodule."""
        entries = (re.split(r"[ \t]", entry, maxsplit=3) for entry in self.names("ls-files", "-z", "--stage"))
        return {name: commit for mode, commit, _, name in entries if mode == SUBMODULE}

    def is_as_checked_out(self, commit: str, name: str) -> bool:
        """Whether a file only seems changed to git, because its filter encrypts differently each time."""
        path = self.work_tree / name
        if path.is_symlink() or not path.is_file():
            return False
        mode, _, blob = self("ls-tree", commit, "--", name).split()[:3] or ("", "", "")
        if mode != ("100755" if (status := path.stat()).st_mode & 0o100 else "100644"):
            return False
        return len(old := self.smudged(blob, name)) == status.st_size and old == path.read_bytes()


class SlotGit(Git):
    """The git folder that commands in a worktree see. It has a HEAD of its own, and shares all else."""

    def create(self, repository: Git) -> None:
        formats = {
            "GIT_DEFAULT_HASH": repository.extension("objectformat", "sha1"),
            "GIT_DEFAULT_REF_FORMAT": repository.extension("refstorage", "files"),
        }
        self("init", "--quiet", "--template=", env=formats)
        (self.git_dir / "config").unlink()
        (self.git_dir / "commondir").write_text("../common\n")

    def detach(self, commit: str) -> None:
        if (self.git_dir / "reftable").exists():
            command = ("-c", "core.logAllRefUpdates=false", "update-ref", "--no-deref", "HEAD", commit)
            self(*command, env={"GIT_COMMON_DIR": str(self.common)})
        else:  # a detached HEAD is a file that holds the id
            write_new(f"{self.git_dir}/HEAD", f"{commit}\n")
