"""Where a trigger's state is kept, for the engine that fires it and the faces that show it."""

from msgspec import Struct

from jumar.core.config.specs import Trigger


class Slot(Struct, frozen=True):
    """When a schedule fires next."""

    time: float


def key_of(workflow: str, trigger: Trigger) -> str:
    return f"trigger:{workflow}:{trigger.every or ''}{trigger.cron}{trigger.zone}{trigger.changed}"
