import gc

import psutil
import pytest

from jumar.core.workspace.git import Git, GitError, resident
from tests.workspace.support import git


def test_a_resident_git_answers_as_a_fresh_one_does(lab, monkeypatch):
    monkeypatch.setattr(resident, "_REQUESTS", 4)
    lab.start({"a": "1\n", "b é": "x"})
    repo = Git(lab.project.common, lab.top)
    scripts = ["echo 'commit: ok' >a", r"printf '\0\1' >bin; rm b*é", "chmod +x a", "seq 50000 >long"]
    commits = [lab.head, *map(lab.attempt, scripts)]
    others = set(psutil.Process().children())
    for base in commits[:3]:
        for commit in commits:
            assert repo.diff(base, commit) == repo.diff(base[:12], commit[:12])
            repo.point("refs/jumar/x", commit)
            assert git(lab.top, "rev-parse", "refs/jumar/x") == commit
        git(lab.top, "pack-refs", "--all")
    for ref, base, commit in (("refs/a b", "1" * 40, lab.head), ("refs/jumar/x/y", lab.head, "1" * 40)):
        with pytest.raises(GitError, match="update-ref"):
            repo.point(ref, lab.head)
        with pytest.raises(GitError, match="diff-tree"):
            repo.diff(base, commit)
    assert repo.diff(lab.head, commits[1]).paths == ["a"]
    del repo
    gc.collect()
    assert set(psutil.Process().children()) <= others
