"""The engine as a process of its own. Clients start it; `jumar serve` runs it in the foreground."""

import sys
from pathlib import Path

from jumar.core.engine.process import run_engine
from jumar.core.errors import JumarError
from jumar.core.workspace.project import Project

root, home, lock = sys.argv[1:]
try:
    run_engine(Project(root, Path(home)), int(lock))
except (JumarError, OSError) as error:
    sys.exit(str(error))
