"""What a workflow may see of its project, within a run or between runs."""

from collections.abc import Collection
from typing import Any, TypeVar

from jumar.core.config.parser import Config
from jumar.core.config.specs import WorkflowSpec
from jumar.core.program.parser import Program
from jumar.core.run.services import Services
from jumar.core.store.facts import Key
from jumar.core.store.table import RecordTable

T = TypeVar("T")
Tables = Collection[type[RecordTable[Any]]]


class Context:
    """Its store reads everything, and writes only the tables that the workflow's kind has declared."""

    def __init__(self, services: Services, tables: Tables = ()) -> None:
        self._services, self._store = services, services.store
        self.project, self.git = services.project, services.project.git
        self.store = services.store.restricted(tables)

    def config(self) -> Config:
        return self._services.files.config()

    def directives(self) -> dict[str, str]:
        return self._services.files.directives()

    def profiles(self) -> dict[str, str]:
        return self._services.files.profiles()

    def program_of(self, spec: WorkflowSpec) -> Program | None:
        return self._services.files.program(spec)

    def recall(self, key: Key[T], workflow: str = "") -> T | None:
        return self._store.fact(key.of(workflow) if workflow else key)

    def remember(self, key: Key[T], workflow: str, value: T | None) -> None:
        """With None, the value is forgotten."""
        self._store.set_fact(key.of(workflow) if workflow else key, value)

    def report(self, source: str, problem: str | None) -> None:
        """Tell the operator what is wrong with a file, or with None that it is right again."""
        self._store.report(source, problem)
