"""The settings of evaluate."""

from jumar.core.config.specs import MonitorSpec, Share, Trigger


class EvaluateSpec(MonitorSpec, frozen=True, kw_only=True):
    sample: Share = 1.0
    alignment: bool = False

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        return self.on or (Trigger(after=self.of),)
