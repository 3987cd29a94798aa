"""The reaper for systems on which no process can adopt its descendants' orphans, as on macOS.

It knows a command's processes by three things that they inherit: its session, its mark in the environment, and
an open file. A daemon leaves the session, and macOS hides the environment of its own programs.
"""

import os
import tempfile

import psutil

from jumar.core.workspace.processes.reaper_main import REAPER, kill, serve
from jumar.core.workspace.processes.trees import end_trees, variable


def main() -> None:
    with tempfile.NamedTemporaryFile("rb", prefix="jumar-reaper-") as file:
        os.set_inheritable(file.fileno(), True)
        me, path, mark = psutil.Process(), os.path.realpath(file.name), os.environ[REAPER]

        def belongs(process: psutil.Process) -> bool:
            return process.create_time() >= me.create_time() and (
                os.getsid(process.pid) == me.pid
                or variable(process, REAPER) == mark
                or any(each.path == path for each in process.open_files())
            )

        def end_tree(child: int) -> None:
            end_trees(belongs)
            kill(-child)

        serve(end_tree)


if __name__ == "__main__":
    main()
