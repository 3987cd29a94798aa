"""A chain file: `{"passOutput": true, "steps": [{"workflow": "a"}, {"workflow": "b"}]}`."""

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.text import decode

MAX_STEPS = 1000


class ChainFile(Struct, frozen=True):
    steps: list[str]
    pass_output: bool = False


class _Step(Struct, forbid_unknown_fields=True):
    workflow: str


class _Written(Struct, forbid_unknown_fields=True):
    steps: list[_Step | str]
    passOutput: bool = False
    pass_output: bool = False  # as jumar.toml spells it


def parse_chain(text: str, name: str = "The chain file") -> ChainFile:
    written = decode(text, _Written, name)
    steps = [(step if isinstance(step, str) else step.workflow).strip() for step in written.steps]
    if not 0 < len(steps) <= MAX_STEPS or not all(steps):
        raise InputError(f"{name} needs 1 to {MAX_STEPS:,} steps, each naming a workflow.")
    return ChainFile(steps, written.passOutput or written.pass_output)
