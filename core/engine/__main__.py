"""The engine as a process of its own. Faces start it; `jumar serve` runs it in the foreground."""

import sys
from pathlib import Path

from jumar.core.engine.process import host
from jumar.core.errors import JumarError
from jumar.core.workspace.project import Project

try:
    host(Project(sys.argv[1], Path(sys.argv[2])), patience=1)
except (JumarError, OSError) as error:
    sys.exit(str(error))
