"""The one API that the app, the commands and Python users call.

from jumar.core.supervisor import Supervisor

with Supervisor("path/to/project") as jumar:
    run = jumar.run("speed", iterations=20)
"""

from jumar.core.run.grants import Grant
from jumar.core.run.trust import Trust
from jumar.core.supervisor.supervisor import Supervisor

__all__ = ["Grant", "Supervisor", "Trust"]
