"""A flood of files in proposals/."""

import pytest

from jumar.core.gate import inbox
from jumar.core.store.messages import Decide, EngineRequest, SyncFiles
from jumar.core.supervisor import Supervisor
from tests.scout import tick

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


@pytest.fixture
def waiting(repo, drive):
    """A driver, and the one proposal that waits."""
    repo.commit({"value": "0\n", "mine": "0\n"})
    repo.write({"proposals/mine.md": "- [ ] Approve\n\n" + DIFF.format(1).replace("value", "mine")})
    (driver := drive()).settle()
    return driver, driver.store.proposals.last()


def ask(driver, action):
    return driver.store.requests.add(EngineRequest(type(action).__name__, driver.store.now(), action)).id


@pytest.mark.parametrize("listing", [False, True], ids=["unasked", "for a listing"])
@pytest.mark.parametrize("how", ["request", "tick"])
def test_an_approval_does_not_wait_for_a_flood_to_be_taken_in(repo, waiting, how, listing):
    driver, mine = waiting
    store, flood = driver.store, 12 * inbox.BATCH
    repo.write({f"proposals/{n}.md": DIFF.format(n + 1) for n in range(flood)})
    if listing:
        ask(driver, SyncFiles())
    driver.tick_until(lambda: store.proposals.count() > 1)
    if how == "tick":
        tick(repo, mine.file)
    else:
        ask(driver, Decide("approve", mine.id))
    driver.settle()
    events = [each.type for each in store.events.find(type=("proposal.pending", "proposal.applied"))]
    assert events[-1] == "proposal.pending" and repo.read("mine") == "1\n"
    assert store.proposals.count() == store.proposals.count(status="pending") + 1 == flood + 1


@pytest.mark.parametrize("name", ["mine.md", "renamed.md"])
def test_an_edit_of_the_file_comes_before_an_approval(repo, waiting, name):
    driver, mine = waiting
    edited = repo.read(mine.file).replace("+1\n", "+2\n")
    (repo.root / mine.file).unlink()
    repo.write({f"proposals/{name}": edited})
    request = ask(driver, Decide("approve", mine.id))
    driver.settle()
    assert "superseded" in driver.store.requests[request].answer.error and repo.read("mine") == "0\n"
