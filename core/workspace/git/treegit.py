"""git as it runs on files that an agent has written."""

import re
from pathlib import Path

from jumar.core.workspace.git import Git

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
        self._argv += [word for key, value in _SETTINGS.items() for word in ("-c", f"{key}={value}")]
        self._env |= {"GIT_INDEX_FILE": index, "JUMAR_CHECKOUT": str(checkout.work_tree)}
        for key, value in checkout.filter_settings().items():
            moved = value and key.endswith((".clean", ".smudge", ".process")) and not _LFS.fullmatch(value)
            self.override({key: _IN_CHECKOUT + value if moved else value})


class SlotGit(Git):
    """The git folder that commands in a worktree see. It has a HEAD of its own, and shares all else."""

    def __init__(self, folder: str, work_tree: str, common: Path) -> None:
        super().__init__(Path(folder), Path(work_tree), common)

    def create(self, repository: Git) -> None:
        formats = {
            "GIT_DEFAULT_HASH": repository("rev-parse", "--show-object-format"),
            "GIT_DEFAULT_REF_FORMAT": repository("config", "--default=files", "extensions.refStorage"),
        }
        self("init", "--quiet", "--template=", env=formats)
        (self.git_dir / "config").unlink()
        (self.git_dir / "commondir").write_text("../common\n")

    def detach(self, commit: str) -> None:
        command = ("-c", "core.logAllRefUpdates=false", "update-ref", "--no-deref", "HEAD", commit)
        self(*command, env={"GIT_COMMON_DIR": str(self.common)})
