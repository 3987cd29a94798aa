"""How a workflow's worktrees are made and contained."""

from msgspec import Struct


class WorktreeConfig(Struct, frozen=True):
    """Paths are relative to the project folder, or start with `/` or `~`."""

    sandbox: bool | str = True
    readable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    cache: tuple[str, ...] = ()
    link: tuple[str, ...] | None = None
    """None: the usual dependency folders."""
    setup: str = ""
    build: str = ""
    timeout: float = 600
    """For setup and build."""
    history: bool = True
    """Whether commands may read the repository's objects and refs."""
