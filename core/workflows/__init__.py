"""One module or folder for each kind of workflow.

Each has `run(run) -> Result`. It may have `check(run)`, which yields the lines that `jumar check` prints,
and, if it is listed in SELF_STARTING, `due(services, name, spec) -> bool`.
"""

from importlib import import_module
from types import ModuleType

KINDS = {
    "optimize": "optimize",
    "task": "task",
    "evaluate": "evaluate",
    "drift": "drift",
    "arena": "arena",
    "cost": "cost",
    "review": "review",
    "bugs": "bugs",
    "enhance": "enhance",
    "follow-up": "follow_up",
    "draft": "draft",
}
SELF_STARTING = ("review",)


def workflow(kind: str) -> ModuleType:
    return import_module(f"{__name__}.{KINDS[kind]}")
