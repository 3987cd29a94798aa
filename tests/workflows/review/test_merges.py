import pytest

from jumar.core.workflows.review.due import review_due
from tests.support import Clock
from tests.workflows.review.support import ALONE, NEW, OLD, Crowd, project

DAY = 86400


class Hub:
    """Commits at the time of the engine's clock."""

    def __init__(self, repo, drive, monkeypatch, **options):
        self.repo, self.clock, self.monkeypatch = project(repo, **options), Clock(), monkeypatch
        self.crowd = Crowd(drive(self.clock))
        self.wait(1)

    def wait(self, days):
        self.clock.now += days * DAY
        self.monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(self.clock.now)} +0000")

    def land(self, message, files=()):
        self.repo.commit(dict(files) or {"work.txt": message}, message)
        return self.repo.git("rev-parse", "HEAD")

    def claim(self, pr, outcome="success"):
        self.crowd.record(drawn := self.crowd.draw(), outcome, pr=pr)
        return drawn

    def counts(self):
        version = self.crowd.version()
        return version.merged, round(version.success.value * version.runs)


@pytest.fixture
def hub(repo, drive, monkeypatch):
    return Hub(repo, drive, monkeypatch, tracks=ALONE, settings="every_runs = 3")


@pytest.mark.parametrize(
    ("pr", "message"),
    [
        (12, "Merge pull request #12 from someone/topic"),
        ("topic", "Merge pull request #12 from someone/topic"),
        ("https://example.com/owner/name/pull/12", "Speed up the parser (#12)"),
        ("#12", "Merge branch 'topic' into 'main'\n\nSee merge request group/name!12"),
        (12, "Speed up the parser\n\nPrompt-Ticket: {}"),
    ],
)
def test_git_overrules_what_was_typed(hub, pr, message):
    drawn = hub.claim(pr, "failure")
    hub.land("Mention #12, and land another (#123)")
    assert hub.counts() == (0, 0)
    hub.land(message.format(drawn.ticket))
    assert hub.counts() == (1, 1)
    assert hub.crowd.version().corrected == 1


def test_a_commit_or_a_branch_counts_only_on_the_main_branch(hub, repo):
    first = hub.crowd.draw()
    hub.claim("topic")
    repo.git("switch", "-qc", "topic")
    hub.crowd.record(first, pr=hub.land("One")[:10])
    hub.land(f"Two\n\n{first.trailer}")
    assert hub.counts() == (0, 2)
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "topic")
    assert hub.counts() == (2, 2)


def test_an_old_or_a_borrowed_pull_request_earns_nothing(hub):
    hub.land("Old work (#1)")
    hub.wait(1)
    for pr in (1, 2, 2, "main", "--all"):
        hub.claim(pr, "failure")
    hub.land("New work (#2)")
    hub.land("Someone else's")
    assert hub.counts() == (1, 1)
    hub.claim(2, "failure")
    assert hub.counts() == (1, 1)


def test_a_claim_lapses_once_git_has_seen_its_time_pass(hub):
    hub.claim(1)
    hub.claim(2)
    hub.wait(8)
    assert hub.counts() == (0, 2), "a clone that is behind knows nothing"
    hub.land("Unrelated")
    assert hub.counts() == (0, 2), "nor does a history that names no pull request"
    hub.land("Work (#1)")
    assert hub.counts() == (1, 1)
    hub.land("Late work (#2)")
    assert hub.counts() == (2, 2)


def test_a_revert_is_a_failure_until_it_is_reverted(hub, repo):
    hub.claim(1)
    hub.land("Work (#1)")
    assert hub.counts() == (1, 1)
    repo.git("revert", "--no-edit", "HEAD")
    assert hub.counts() == (0, 0)
    repo.git("revert", "--no-edit", "HEAD")
    assert hub.counts() == (1, 1)


def test_rework_is_what_is_gone_after_fourteen_days(hub, repo):
    lines = [f"line {number} of the new module\n" for number in range(10)]
    hub.claim(1)
    repo.git("switch", "-qc", "topic")
    hub.land("First half", {"a.py": "".join(lines[:5]), "logo.bin": "\0\n1\n"})
    hub.land("Second half", {"a.py": "".join(lines)})
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge pull request #1 from x/topic", "topic")
    hub.wait(5)
    repo.git("mv", "a.py", "b é.py")
    hub.land("Move and trim", {"b é.py": "".join(lines[2:]) + "more\n"})
    assert hub.crowd.version().rework is None
    hub.wait(10)
    hub.land("Rewrite, too late to count", {"b é.py": "gone\n"})
    assert hub.crowd.version().rework.value == pytest.approx(0.2)
    assert hub.crowd.router.ticket_store.unsettled() == []


def test_where_work_is_merged_merges_make_a_review_due(hub):
    for pr in (1, 2, 3, 4):
        hub.claim(pr)
    hub.land("Work (#1)")
    hub.land("Work (#2)")
    assert not review_due(hub.crowd.router)
    hub.land("Work (#3)")
    assert review_due(hub.crowd.router)


def test_a_candidate_that_only_claims_success_is_not_promoted(repo, drive, monkeypatch):
    hub = Hub(repo, drive, monkeypatch)
    merged = [{"pr": number} for number in range(1, 81)]
    claimed = [{"pr": number} for number in range(101, 141)]
    hub.crowd.exactly({OLD: merged + [{"outcome": "failure"}] * 80, NEW: claimed})
    for each in merged:
        repo.git("commit", "-q", "--allow-empty", "-m", f"Work (#{each['pr']})")
    found = hub.crowd.experiment()
    assert (found.verdict, found.candidate.unconfirmed) == ("undecided", 40)
    assert found.low > 0
    hub.wait(8)
    hub.land("Later")
    assert hub.crowd.experiment().verdict == "retire"
