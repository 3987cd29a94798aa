"""Where a Python environment's editable installs lie."""

import glob
import os
import re
from collections.abc import Iterator
from functools import lru_cache

from jumar.core.workspace.paths import changed, text_or_empty


def editable(prefix: str) -> Iterator[str]:
    """The source folders of the editable installs of the Python at this prefix."""
    for site in _sites(prefix, changed(f"{prefix}/lib")):
        yield from _sources(site, changed(site))


@lru_cache(maxsize=64)
def _sites(prefix: str, stamp: int) -> list[str]:
    return glob.glob(f"{glob.escape(prefix)}/lib/python*/*-packages")


@lru_cache(maxsize=64)
def _sources(site: str, stamp: int) -> list[str]:
    sources = []
    for name in os.listdir(site) if stamp else ():
        if name.endswith(".pth"):
            sources += text_or_empty(f"{site}/{name}").splitlines()
        elif name.startswith("__editable__") and name.endswith(".py"):
            sources += map(os.path.dirname, re.findall(r"'\w+': '(/[^']+)'", text_or_empty(f"{site}/{name}")))
    return sources
