"""Opening a file in the operator's own editor. `click.edit` cannot name a line."""

import os
import shlex
import subprocess
from pathlib import Path

from jumar.core.errors import JumarError

# Most editors take `+LINE FILE`. These take `FILE:LINE`, after these options.
SUFFIXED = {"code": ["-g"], "codium": ["-g"], "cursor": ["-g"], "hx": [], "subl": [], "zed": []}


def open_editor(path: Path, line: int = 0) -> None:
    """Return once the editor has ended. As for git, the editor's name is a shell command."""
    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip() or "vi"
    options = SUFFIXED.get(Path(editor.split()[0]).name)
    if not line:
        arguments = [str(path)]
    elif options is None:
        arguments = [f"+{line}", str(path)]
    else:
        arguments = [*options, f"{path}:{line}"]
    path.parent.mkdir(parents=True, exist_ok=True)
    if code := subprocess.run(["sh", "-c", f"{editor} {shlex.join(arguments)}"], check=False).returncode:
        raise JumarError(f"`{editor}` exited with {code}: set EDITOR to your editor's command.")
