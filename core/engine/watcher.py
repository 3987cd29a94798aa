"""Waking the engine when the project's files change."""

import threading
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path

from jumar.core.gate.file_versions import FOLDER
from jumar.core.gate.policy import LEDGERS
from jumar.core.store.store import Store


class Watcher:
    def __init__(self, root: Path, on_change: Callable[[list[Path]], None], store: Store) -> None:
        self.root, self.on_change, self.store = root, on_change, store
        self._plan: tuple[tuple[Path, ...], ...] = ()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def follow(self, folders: set[Path]) -> bool:
        """Watch the project's own files, and these folders in depth. True if that is a new plan."""
        above = {next(filter(Path.is_dir, folder.parents)) for folder in folders if not folder.is_dir()}
        flat, deep = {self.root, self.root / FOLDER, *above}, folders
        plan = tuple(tuple(sorted(filter(Path.is_dir, paths))) for paths in (flat, deep))
        if plan == self._plan:
            return False
        self._stop.set()
        self._plan, self._stop = plan, threading.Event()
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        for paths, recursive in zip(plan, (False, True), strict=True):
            if paths:
                self._threads.append(
                    threading.Thread(target=self._watch, args=(paths, recursive, self._stop))
                )
                self._threads[-1].start()
        return True

    def close(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def _watch(self, paths: tuple[Path, ...], recursive: bool, stop: threading.Event) -> None:
        from watchfiles import watch

        try:
            self.store.report("watcher", None)
            for changes in watch(
                *paths,
                watch_filter=lambda _, path: "/.git/" not in path and not fnmatch(path, f"*{LEDGERS}"),
                debounce=100,
                step=50,
                stop_event=stop,
                recursive=recursive,
                ignore_permission_denied=True,
            ):
                self.on_change([Path(path) for _, path in changes])
        except (OSError, RuntimeError) as error:
            self.store.report("watcher", f"Files cannot be watched ({error}): raise the inotify limits.")
