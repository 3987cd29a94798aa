"""An open project: its folder, its store, its engine's client, its config and its trust."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from jumar.core.config.parser import Config, config_text, nearest, parse_config
from jumar.core.errors import InputError, JumarError
from jumar.core.run.config_cache import last_good_config
from jumar.core.run.trust import Trust, consent_of, give, settle_consent, trust_of
from jumar.core.store.facts import PROBLEM
from jumar.core.store.progress import progress_in
from jumar.core.store.store import Store
from jumar.core.supervisor.client import EngineClient
from jumar.core.workflows import SPECS
from jumar.core.workspace.project import Project


class Connection:
    """What every part of the API needs. With `read_only`, it refuses requests and leaves the repository as it is."""

    def __init__(self, folder: Path | str | Project = ".", *, read_only: bool = False) -> None:
        self.project = folder if isinstance(folder, Project) else Project(folder, read_only=read_only)
        self.root = self.project.root
        self.data = self.project.data  # the folder of the project's history and logs
        self.store = Store(self.data)
        self.engine = EngineClient(self.project, self.store, read_only)
        self.opened = ExitStack()  # what is closed with this connection
        if self.project.inherited:
            settle_consent(self.store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.opened.close()
        self.engine.detach(keep_running=True)
        self.engine.channel.close()
        self.store.close()

    def progress(self) -> str:
        """How far a long step of this project has come, in any process: "Reading proposal files: 5 of 80"."""
        return progress_in(self.data)

    def file_problems(self, folder: str) -> list[str]:
        """Why the engine could not take in files of this folder, when it last read them."""
        return [text for source, text in self.store.facts(PROBLEM).items() if source.startswith(f"{folder}/")]

    def config(self) -> Config:
        """jumar.toml as it stands. A workflow with a fault is left out, and asking for it raises the fault."""
        return parse_config(config_text(self.root), SPECS, Config)

    def config_in_force(self) -> Config:
        """The config, with the last good version of whatever is broken in it."""
        earlier = partial(last_good_config, self.store, SPECS)
        try:
            return parse_config(config_text(self.root), SPECS, earlier)
        except InputError as error:
            return replace(earlier(), faults={"": error})

    def workflow_names(self) -> list[str]:
        """The workflows of the config, and then those that only the history knows."""
        return [*dict.fromkeys([*self.config_in_force().workflows, *self.store.workflows()])]

    def known(self, name: str) -> str:
        """The name of a workflow that the history or the config knows. Any other is an InputError."""
        names = self.store.workflows()
        if name not in names and name not in (configured := self.config_in_force().workflows):
            raise InputError(f"There is no workflow {name!r}{nearest(name, [*names, *configured])}.")
        return name

    def trust_status(self) -> Trust:
        """What the config would run or open outside containment, and how much of that waits for a yes."""
        return self._trust_under(self.config_in_force())

    def trust(self, shown: Trust | None = None) -> Trust:
        """Trust the config as it is now, unless it asks for more than was `shown`. Returns what it asked for."""
        self.engine.require_writable()
        config = self.config_in_force()
        found = self._trust_under(config)
        if shown and not set(found.grants) <= set(shown.grants):
            raise JumarError("The config has changed since it was shown, so nothing is trusted: look again.")
        give(self.store, config, found.grants)
        if not found.trusted:
            self.engine.wake()
        return found

    def _trust_under(self, config: Config) -> Trust:
        return trust_of(self.root, config, consent_of(self.root, self.store, config))
