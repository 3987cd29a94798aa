"""The config, programs and directives as they are now, or as they last were without a fault."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from jumar.core.errors import InputError
from jumar.core.formats.config import FILE, LIMIT, Config, parse_config
from jumar.core.formats.directives import DIRECTIVES, load_directives
from jumar.core.formats.profiles import load_profiles
from jumar.core.formats.program import Program, load_program
from jumar.core.formats.specs import WorkflowSpec
from jumar.core.formats.text import read_text
from jumar.core.store.store import Store

T = TypeVar("T")


class Live:
    def __init__(self, root: Path, store: Store) -> None:
        self.root, self.store = root, store
        self._good: dict[str, Any] = {}
        self._text = store.fact("config", str) or ""
        try:
            self._config = parse_config(self._text)
        except InputError:
            self._text, self._config = "", Config()
        self._good[FILE] = self._config

    def config(self) -> Config:
        return self._latest(FILE, self._read_config)

    def directives(self) -> dict[str, str]:
        return self._latest(DIRECTIVES, lambda: load_directives(self.root))

    def profiles(self) -> dict[str, str]:
        return self._latest("task-profiles.json", lambda: load_profiles(self.root))

    def program(self, spec: WorkflowSpec) -> Program | None:
        name = spec.program_file
        if not name or (spec.program is True and not (self.root / name).exists()):
            return None
        return self._latest(name, lambda: load_program(self.root / name))

    def _read_config(self) -> Config:
        text = read_text(self.root / FILE, LIMIT) if (self.root / FILE).exists() else ""
        if text != self._text:
            self._config, self._text = parse_config(text), text
            with self.store.write():
                self.store.set_fact("config", text)
                self.store.event("config.read", version=self._config.version)
        return self._config

    def _latest(self, name: str, load: Callable[[], T]) -> T:
        try:
            self._good[name] = load()
        except InputError as error:
            self.store.report(name, str(error))
            if name not in self._good:
                raise
        else:
            self.store.report(name, None)
        return self._good[name]  # type: ignore[no-any-return]
