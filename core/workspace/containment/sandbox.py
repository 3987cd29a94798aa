"""The table of back ends, and the choice among them."""

from functools import cache
from itertools import filterfalse

from jumar.core.errors import JumarError
from jumar.core.workspace.containment.bubblewrap import Bubblewrap
from jumar.core.workspace.containment.landlock import Landlock
from jumar.core.workspace.containment.protocol import Sandbox
from jumar.core.workspace.containment.runtime import SandboxRuntime

BACKENDS: dict[str, Sandbox] = {  # the first that works is the default
    "bubblewrap": Bubblewrap(),
    "landlock": Landlock(),
    "sandbox-runtime": SandboxRuntime(),
}


@cache
def _obstacle(name: str) -> str:
    return BACKENDS[name].obstacle()


def containment(sandbox: bool | str = True) -> str | None:
    """The name of the back end that this setting gives here: None if it is off, or if none works."""
    if isinstance(sandbox, str):
        if _obstacle(sandbox):
            raise JumarError(f"{_obstacle(sandbox)} Or set `sandbox = true` to use what works.")
        return sandbox
    return next(filterfalse(_obstacle, BACKENDS), None) if sandbox else None


def obstacles() -> str:
    """Why no back end works here, and what would help."""
    said = ("Agents cannot be contained on this machine.", *filter(None, map(_obstacle, BACKENDS)))
    return f"{' '.join(said)} To go without containment, set `sandbox = false` under [settings]."
