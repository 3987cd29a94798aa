"""The settings of the program loop: scoring and drift."""

from collections.abc import Iterable

from jumar.core.formats.specs.base import Share, Text, Trigger, WorkflowSpec


class EvaluateSpec(WorkflowSpec, frozen=True, kw_only=True):
    of: Text
    agent: Text
    sample: Share = 1.0
    alignment: bool = False

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        return self.on or (Trigger(after=self.of),)

    def workflows(self) -> Iterable[str]:
        return [self.of]


class DriftSpec(WorkflowSpec, frozen=True, kw_only=True):
    of: Text
    agent: Text

    def workflows(self) -> Iterable[str]:
        return [self.of]
