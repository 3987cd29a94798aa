"""The engine as a process of its own. Faces start it; `jumar serve` runs it in the foreground."""

import gc
import sys
from pathlib import Path


def main() -> None:
    gc.disable()  # what the imports make lives for good
    from jumar.core.engine.process import run_engine
    from jumar.core.errors import JumarError
    from jumar.core.workspace.project import Project

    gc.freeze()
    gc.enable()
    try:
        root, home, lock = sys.argv[1:]
        project = Project(root, Path(home))
        sys.stdin.read()  # the face that started this closes it once its request is in the store
        run_engine(project, int(lock))
    except (JumarError, OSError) as error:
        sys.exit(str(error))


main()
