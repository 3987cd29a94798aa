"""The files that a task keeps with its run: its `outputs`, and the `state` that its next run starts from."""

import shutil
from contextlib import suppress
from pathlib import Path

from jumar.core.gate.policy import Policy
from jumar.core.run.run import Run
from jumar.core.run.task.spec import TaskSpec
from jumar.core.workspace.paths import matcher
from jumar.core.workspace.secrets import MASK
from jumar.core.workspace.worktrees import Worktree
from jumar.core.workspace.worktrees.screening import Screen, is_committed

LIMIT = 500_000_000  # bytes of outputs, and as many of state; a judgement, as a check holds both in memory


def keep(run: Run[TaskSpec], tree: Worktree, policy: Policy, kept: Path) -> str:
    """Copy both kinds of file into `kept`. Return why one of them was too large, or nothing."""
    state = [path for path in tree.files(run.spec.state) if not _guarded(policy, path)]
    screen, refusal = Screen(run.mask, policy.closed), ""
    for what, paths in (("outputs", tree.files(run.spec.outputs)), ("state", state)):
        folder = kept / what
        shutil.rmtree(folder, ignore_errors=True)
        if sum(file.stat().st_size for path in paths if (file := tree.path / path).is_file()) > LIMIT:
            refusal = f"The files under `{what}` are past the limit of {LIMIT / 1e6:g} MB: keep fewer there."
            continue
        for path in paths:
            with suppress(FileNotFoundError):
                data = tree.read(path)
                for value, name in screen.secrets().items():
                    if value in data and not is_committed(run.git, run.head, value):
                        data = data.replace(value, MASK.encode())
                        run.flag(f"{path} held the value of {name}, so it is kept with {MASK} in its place.")
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(data)
    return refusal


def restore_state(run: Run[TaskSpec], last: str, tree: Worktree, policy: Policy) -> None:
    """Write the state that the run `last` left."""
    if not last:
        return
    folder, matches = run.store.runs.folder(last) / "state", matcher(run.spec.state)
    for file in filter(Path.is_file, folder.rglob("*")):
        if matches(path := str(file.relative_to(folder))) and not _guarded(policy, path):
            tree.write(path, file.read_bytes())


def _guarded(policy: Policy, path: str) -> bool:
    """State passes no gate, so it may never stand in for a file that the gate protects."""
    return policy.is_own(path) or policy.is_protected(path) or path in policy.rules.named
