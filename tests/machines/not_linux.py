"""Loaded by every Python process of the portable machine: jumar's code finds itself on macOS.

To it `sys.platform` is "darwin", /proc does not exist, and the calls that only Linux has fail. Libraries such as
psutil, and the programs that jumar starts, still see Linux, as they have their own code for each system. So does
the function that sets bubblewrap up in Seatbelt's place.
"""

import os
import sys

_LINUX_ONLY = ("pipe2", "pidfd_open", "memfd_create", "eventfd", "sched_getaffinity", "splice", "getxattr")
_HELPERS = ("pathlib", "genericpath", "posixpath", "os", "glob", "ctypes")


def _asked_by_jumar():
    frame = sys._getframe(2)
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] in _HELPERS:
        frame = frame.f_back
    return bool(frame) and str(frame.f_globals.get("__package__")).startswith("jumar.")


def _in_place_of_seatbelt():
    frame = sys._getframe()
    while frame and frame.f_code.co_name != "_amend_bubblewrap":
        frame = frame.f_back
    return bool(frame)


class _Platform(str):
    __hash__ = str.__hash__

    def __eq__(self, other):
        return other == ("darwin" if _asked_by_jumar() else "linux")

    def __ne__(self, other):
        return other != ("darwin" if _asked_by_jumar() else "linux")


def _audit(event, arguments):
    if event in ("open", "os.listdir", "os.scandir"):
        if f"{arguments[0]}/".startswith("/proc/") and _asked_by_jumar() and not _in_place_of_seatbelt():
            raise FileNotFoundError(2, "No such file or directory", arguments[0])
    elif event == "ctypes.dlsym" and _asked_by_jumar():
        raise AttributeError(f"dlsym: {arguments[1]} was not found")


sys.platform = _Platform(sys.platform)
sys.addaudithook(_audit)
for _name in _LINUX_ONLY:
    vars(os).pop(_name, None)
