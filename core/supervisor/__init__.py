"""The public API, which the app, the commands and Python programs all call.

    with Supervisor("path/to/project") as jumar:
        run = jumar.run("speed", iterations=20)

A `Supervisor` is a `Connection` (connection.py) that can read (reader.py), run (running.py), steer
(directing.py) and decide (supervisor.py). It returns the values of records.py. Its parts are `scoring`,
`review`, `reports` and `archive`. Beside it stand views.py for the app's screens, check.py, setup/ and demo/
for getting started, and text.py for wording.
Programs may rely only on the names that docs/python.md lists.
"""

from jumar.core.run.grants import Grant
from jumar.core.run.trust import Trust
from jumar.core.supervisor.supervisor import Supervisor, statuses

__all__ = ["Grant", "Supervisor", "Trust", "statuses"]
