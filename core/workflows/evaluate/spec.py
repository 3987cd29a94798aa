"""The settings of the program loop: scoring and drift."""

from collections.abc import Iterable

from jumar.core.config.specs import Share, Text, Trigger, WorkflowSpec
from jumar.core.text.units import DAY, Duration

WINDOW = Duration(30 * DAY)


class EvaluateSpec(WorkflowSpec, frozen=True, kw_only=True):
    of: Text
    agent: Text
    sample: Share = 1.0
    alignment: bool = False
    window: Duration = WINDOW

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        return self.on or (Trigger(after=self.of),)

    def workflows(self) -> Iterable[str]:
        return [self.of]
