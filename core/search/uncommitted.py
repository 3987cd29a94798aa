"""The operator's working tree as a commit, so that it can be measured as any candidate is."""

import tempfile
from typing import Any

from jumar.core.errors import InputError
from jumar.core.gate.policy import OWN_FILES
from jumar.core.run.run import Run
from jumar.core.text.units import some
from jumar.core.workspace.paths import matcher

LARGEST = 200_000_000  # bytes of edited and new files, as for an agent's edit


def working_tree(run: Run[Any]) -> str:
    """HEAD with the edits of tracked files, and the new files in scope. It writes neither the index nor a file.

    Other new files stay out of git, where agents could read them.
    """
    git, local, head = run.git, run.project.local, run.git.head()
    in_scope, hidden = matcher(getattr(run.spec, "scope", ())), matcher(run.spec.hidden)
    others = git.names("ls-files", "-z", "--others", "--exclude-standard")
    own = matcher(OWN_FILES)
    new = [path for path in others if not (own(local(path)) or hidden(local(path)) or path.endswith("/"))]
    if left := [local(path) for path in new if not in_scope(local(path))]:
        run.say(f"New files out of scope are left out, unless you `git add` them: {some(left)}.")
    paths = [*git.edited(), *(path for path in new if in_scope(local(path)))]
    if not paths:
        return head
    files = (run.project.top / path for path in paths)
    if sum(file.lstat().st_size for file in files if file.exists()) > LARGEST:
        raise InputError("The uncommitted files pass 200 MB: have git ignore the large ones, or commit them.")
    with tempfile.TemporaryDirectory(prefix="jumar-index-") as folder:
        index, names = {"GIT_INDEX_FILE": f"{folder}/index"}, "".join(f"{path}\0" for path in paths)
        git("read-tree", head, env=index)
        git("update-index", "--add", "--remove", "--replace", "-z", "--stdin", input=names, env=index)
        commit = git.commit(git("write-tree", env=index), head, "The working tree")
    run.hold(commit)
    return commit
