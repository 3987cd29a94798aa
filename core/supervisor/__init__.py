"""The one API that the app, the commands and Python users call.

from jumar.core.supervisor import Supervisor

with Supervisor("path/to/project") as jumar:
    run = jumar.run("speed", iterations=20)
"""

from jumar.core.supervisor.supervisor import Supervisor

__all__ = ["Supervisor"]
