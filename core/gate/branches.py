"""The branch `jumar/NAME`, which shows a workflow's keeps. The operator may have committed on it too."""

from jumar.core.store.attempts import AttemptStatus
from jumar.core.store.store import Store
from jumar.core.text import one_line
from jumar.core.text.units import some
from jumar.core.workspace.git import Git, GitError


def operators_work(git: Git, store: Store, workflow: str) -> str:
    """A refusal that names the commits that jumar did not make and no other branch has, if there are any."""
    branch = f"jumar/{workflow}"
    if not (tip := git.resolve(f"refs/heads/{branch}")):
        return ""
    # Keeps that a run carried onto a newer commit have no ref: they are that run's baseline.
    baselines = store.attempts.find(workflow=workflow, status=AttemptStatus.BASELINE, newest=True, limit=1000)
    known = "".join(f"^{row.commit}\n" for row in baselines if row.commit)
    others = ("--not", "--glob=refs/jumar", "--tags", f"--exclude={branch}", "--branches")
    show = ("log", "--no-show-signature", "--format=%h (%s)", "--ignore-missing", "--stdin")
    if not (found := git(*show, tip, *others, "--", input=known).splitlines()):
        return ""
    return (
        f"{branch} has commits of yours that no other branch has: {some([one_line(each, 80) for each in found], 3)}. "
        f"Merge it into your own branch, or set it aside with `git branch -m {branch} NAME`, then try again."
    )


def move(git: Git, store: Store, workflow: str, commit: str) -> str:
    """Point the branch at a commit, or say why it stays. One that the operator is working on just stays."""
    ref = f"refs/heads/jumar/{workflow}"
    try:
        if (tip := git.resolve(ref)) == commit or ref in git.checkouts():
            return ""
        if tip and not git.contains(commit, tip) and (why := operators_work(git, store, workflow)):
            return why
        git("update-ref", ref, commit, tip or "")
    except GitError as error:
        return f"jumar/{workflow} could not be moved to the keeps: {error}"
    return ""
