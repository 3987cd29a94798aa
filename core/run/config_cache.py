"""The config, programs and directives as they are now, or as they last were without a fault."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import tomli_w
from msgspec import Struct

from jumar.core.config.directives import DIRECTIVES, load_directives
from jumar.core.config.parser import FILE, Config, Specs, config_text, parse_config, stored_config
from jumar.core.config.profiles import PROFILES, load_profiles
from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import InputError, JumarError
from jumar.core.program.parser import Program, load_program
from jumar.core.run.grants import files_of, private_paths
from jumar.core.run.trust import Trust, consent_key, consent_of, in_force, trust_of
from jumar.core.store.facts import Key
from jumar.core.store.store import Store
from jumar.core.workspace.containment.sandbox import containment

T = TypeVar("T")
CONFIG = Key("config", str)  # jumar.toml as it was last in force, without its faults
Stamps = dict[str, tuple[int, ...] | None]  # by path; None for a file that is not there


class _Standing(Struct, frozen=True):
    """A config under a consent. It holds until either changes, or a file that the config names does."""

    version: str
    consent: bytes | None
    files: Stamps
    trust: Trust
    config: Config


class ConfigCache:
    def __init__(self, root: Path, store: Store, specs: Specs) -> None:
        self.root, self.store, self.specs = root, store, specs
        self._good: dict[str, Any] = {FILE: last_good_config(store, specs)}
        self._read: dict[str, Stamps] = {}
        self._last: _Standing | None = None

    def config(self) -> Config:
        """The config in force, which lacks whatever waits for the operator's trust."""
        return self._standing().config

    def trust(self) -> Trust:
        return self._standing().trust

    def require_safe(self, spec: WorkflowSpec, command: str = "") -> None:
        """Unless the project is trusted, refuse to run a command that containment would not hold."""
        if not self.trust().trusted and (not containment(spec.sandbox) or private_paths(self.root, command)):
            raise JumarError(
                "This project is not trusted as it stands, and its commands would reach outside containment "
                "here, so none was run: `jumar trust` allows them."
            )

    def directives(self) -> dict[str, str]:
        return self._latest(DIRECTIVES, lambda: load_directives(self.root))

    def profiles(self) -> dict[str, str]:
        return self._latest(PROFILES, lambda: load_profiles(self.root))

    def program(self, spec: WorkflowSpec) -> Program | None:
        name = spec.program_file
        if not name or (spec.program is True and not _stamp(f"{self.root}/{name}")):
            return None
        if any(grant.key == "program" for grant in self.trust().withheld) and name in self._good:
            return cast(Program, self._good[name])
        inherited = self._good[name].sources if name in self._good else ()
        return self._latest(name, lambda: load_program(self.root / name), inherited)

    def _standing(self) -> _Standing:
        config = self._latest(FILE, self._read_config)
        saved, last = self.store.encoded_fact(consent_key(self.store)), self._last
        same = last and (last.version, last.consent) == (config.version, saved)
        if last and same and all(_stamp(path) == stamp for path, stamp in last.files.items()):
            return last
        paths = {str(path) for spec in config.workflows.values() for _, path in files_of(self.root, spec)}
        files = {path: _stamp(path) for path in paths}
        trust = trust_of(self.root, config, consent := consent_of(self.root, self.store, config))
        narrow = in_force(self.root, self.store, config, consent, trust)
        self._last = last = _Standing(config.version, saved, files, trust, narrow)
        return last

    def _read_config(self) -> Config:
        text = config_text(self.root)
        config = parse_config(text, self.specs, lambda: self._good[FILE])
        if config.faults:
            text = tomli_w.dumps(config.tables)
        if text != (self.store.fact(CONFIG) or ""):
            with self.store.write():
                self.store.set_fact(CONFIG, text)
                self.store.event("config.read", version=config.version)
        return config

    def _latest(self, name: str, load: Callable[[], T], others: Iterable[Path] = ()) -> T:
        """Files are read again only when they have changed, or while they are at fault."""
        stamps = {path: _stamp(path) for path in (f"{self.root}/{name}", *map(str, others))}
        if stamps != self._read.get(name):
            try:
                self._good[name], self._read[name] = load(), stamps
                faults = self._good[name].faults.values() if name == FILE else ()
                self.store.report(name, next(map(str, faults), None))
            except InputError as error:
                self.store.report(name, str(error))
                if name not in self._good:
                    raise
        latest: T = self._good[name]
        return latest


def last_good_config(store: Store, specs: Specs) -> Config:
    """jumar.toml as an engine last read it without a fault."""
    return stored_config(store.fact(CONFIG) or "", specs)


def _stamp(path: str) -> tuple[int, ...] | None:
    try:
        stat = os.stat(path)
    except OSError:
        return None
    return stat.st_ctime_ns, stat.st_size, stat.st_ino
