"""Where a trigger's state is kept, for the engine that fires it and the clients that show it."""

from msgspec import Struct

from jumar.core.config.specs import Trigger
from jumar.core.store.facts import Key


class Slot(Struct, frozen=True):
    """When a schedule fires next."""

    time: float


SLOT = Key("trigger", Slot)  # by `key_of` a schedule


def key_of(workflow: str, trigger: Trigger) -> str:
    return f"{workflow}:{trigger.every or ''}{trigger.cron}{trigger.zone}{trigger.changed}"
