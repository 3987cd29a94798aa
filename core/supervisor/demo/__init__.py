"""A small real project, for trying jumar with no key and no network."""

import shutil
import sys
import tempfile
from pathlib import Path

from jumar.core.errors import InputError
from jumar.core.workspace.git import Git, identity

WORKFLOW = "demo"
SOURCE = Path(__file__).with_name("project")


def make_demo(folder: Path | str | None = None) -> Path:
    """Write the project into a new or empty folder, and commit it. An earlier demo is left as it is."""
    root = Path(folder or tempfile.mkdtemp(prefix="jumar-demo-")).resolve()
    if all((root / name).exists() for name in (".git", "jumar.toml", "squeeze.py")):
        return root
    if root.exists() and (root.is_file() or any(root.iterdir())):
        raise InputError(f"{root} is not an empty folder: name a new one, or none.")
    shutil.copytree(SOURCE, root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    config = root / "jumar.toml"
    if not shutil.which("python3"):
        config.write_text(config.read_text().replace("python3", f"'{sys.executable}'"))
    (root / ".gitignore").write_text("__pycache__/\n")
    git = Git(root / ".git", root)
    git("init", "--initial-branch=main")
    git("add", "--force", ".")
    git("commit", "--no-gpg-sign", "-m", "Add the log compressor", env=identity(git.common))
    return root
