"""A flood of files in proposals/."""

from jumar.core.gate import inbox
from jumar.core.supervisor import Supervisor

DIFF = "```diff\n--- a/value\n+++ b/value\n@@ -1 +1 @@\n-0\n+{}\n```\n"


def test_too_many_new_proposals_wait_until_some_are_moved_out(repo, drive, monkeypatch):
    monkeypatch.setattr(inbox, "MOST_NEW", 2)
    repo.commit({"value": "0\n"})
    repo.write({f"proposals/old-{n}.md": f"---\nstatus: applied\n---\n{DIFF.format(n)}" for n in range(5)})
    repo.write({f"proposals/{n}.md": DIFF.format(n) for n in (1, 2, 3)})
    (driver := drive()).settle()
    with Supervisor(repo.root, read_only=True) as jumar:
        assert not jumar.approvals()
        (refusal,) = jumar.file_problems("proposals")
        assert "more than 2 new proposals" in refusal
        assert refusal in [item.text for item in jumar.status().attention]
        (repo.root / "proposals/3.md").unlink()
        driver.settle()
        assert [each.file for each in jumar.approvals()] == ["proposals/1.md", "proposals/2.md"]
        assert not jumar.file_problems("proposals")
