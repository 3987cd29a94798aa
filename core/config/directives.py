"""directives.json: the operator's standing words, for all agents, for a role or for a workflow."""

from pathlib import Path
from typing import Any

from jumar.core.errors import InputError
from jumar.core.text import decode, one_line, read_optional

DIRECTIVES = "directives.json"

AUDIENCES = ("all", "experiments")
ROLES = (
    "optimizer",
    "task",
    "reviewer",
    "panel",
    "judge",
    "analyst",
    "mutator",
    "triager",
    "enhancer",
    "drafter",
    "reviser",
)


def parse_directives(text: str, name: str = DIRECTIVES) -> dict[str, str]:
    """Each value is a text or, since JSON strings cannot wrap, a list of lines."""
    directives = {}
    for key, value in decode(text, dict[str, object], name).items():
        lines: list[Any] = [] if value is None else value if isinstance(value, list) else [value]
        if not all(isinstance(line, str) for line in lines):
            raise InputError(
                f'{name}: the directive "{one_line(key, 80)}" must be a text or a list of texts.'
            )
        directives[key] = "\n".join(lines)
    return directives


def load_directives(root: Path) -> dict[str, str]:
    text = read_optional(root / DIRECTIVES)
    return parse_directives(text) if text.strip() else {}


def directive_for(directives: dict[str, str], role: str, workflow: str) -> str:
    """What one agent is told: the text for all, then for its role, then for its workflow."""
    audiences = dict.fromkeys(name.casefold() for name in ("all", role, workflow))
    texts = [text for name in audiences for key, text in directives.items() if key.strip().casefold() == name]
    return "\n\n".join(text.strip() for text in texts if text.strip())
