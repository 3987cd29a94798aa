import pytest
from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.proposals import github
from jumar.core.proposals.github import file_issue
from jumar.core.store.proposals import Issue
from tests.proposals.hub import Hub

ISSUE = Issue(
    repo="owner/name", title="It fails", body="Often. <!-- m -->", marker="<!-- m -->", labels=("bug",)
)
NOW = 1_800_000_000


class Time:
    """A clock that only sleeping moves."""

    def __init__(self):
        self.slept = 0

    def sleep(self, seconds):
        self.slept += seconds

    def time(self):
        return NOW + self.slept

    monotonic = time


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr(github, "time", clock := Time())
    monkeypatch.setattr(github.GitHub, "_limited", {})
    monkeypatch.setattr(github.GitHub, "_next_write", 0)
    with Hub() as hub:
        hub.clock = clock
        yield hub


def test_an_issue_is_filed_as_it_was_shown_and_once(hub):
    hub.add("It fails", ISSUE.body, pull_request={})
    assert file_issue(ISSUE, hub.env) == file_issue(ISSUE, hub.env) == hub.issues[1]["html_url"]
    assert [(each["title"], each["body"], each["labels"]) for each in hub.issues[1:]] == [
        (ISSUE.title, ISSUE.body, ["bug"])
    ]
    file_issue(replace(ISSUE, title="Another", marker="other"), hub.env)
    assert hub.clock.slept == 1


@pytest.mark.parametrize("twin", [("Renamed", ISSUE.body), ("it fails!", None)])
def test_a_closed_twin_on_the_last_page_is_found(hub, twin):
    for number in range(250):
        hub.add(f"Issue {number}")
    assert hub.add(*twin, state="closed")["html_url"] == file_issue(ISSUE, hub.env)
    assert hub.requests == ["GET"] * 3


def test_a_lost_answer_files_no_second_issue(hub):
    hub.after_create = lambda: False
    assert file_issue(ISSUE, hub.env) == hub.issues[0]["html_url"]
    assert hub.requests == ["GET", "POST", "GET"]


def test_a_renamed_repository_is_followed(hub):
    assert file_issue(replace(ISSUE, repo="owner/former"), hub.env) == hub.issues[0]["html_url"]


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        (("POST", 429, {"Retry-After": 7}, "Slow down"), 7),
        (
            (
                "GET",
                403,
                {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": NOW + 20},
                "API rate limit exceeded",
            ),
            20,
        ),
        (("POST", 403, {"X-RateLimit-Remaining": 9}, "You have exceeded a secondary rate limit"), 60),
        (("GET", 503, {}, "Unavailable"), 1),
    ],
)
def test_limits_and_outages_are_waited_out(hub, answer, seconds):
    hub.script = [answer]
    file_issue(ISSUE, hub.env)
    assert (hub.clock.slept, len(hub.issues)) == (seconds, 1)


def test_a_long_limit_is_named_and_respected(hub):
    hub.script = [("GET", 403, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": NOW + 3000}, "")]
    for _ in range(2):
        with pytest.raises(JumarError, match="approve again after"):
            file_issue(ISSUE, hub.env)
    assert hub.requests == ["GET"]


@pytest.mark.parametrize(
    ("script", "env", "fields", "words"),
    [
        ([], {"GITHUB_TOKEN": ""}, {}, "holds no token"),
        ([], {"GITHUB_TOKEN": "wrong"}, {}, "Bad credentials"),
        ([], {}, {"repo": "owner/typo"}, "check `repo`"),
        ([], {}, {"title": "x" * 300}, "Validation Failed"),
        ([("POST", 410, {}, "Issues are disabled")], {}, {}, "turn on"),
        ([("POST", 403, {}, "Resource not accessible")], {}, {}, "write access"),
        ([("GET", 500, {}, "")] * 3, {}, {}, "GitHub is failing"),
        ([("GET", 200, {}, "a portal")] * 3, {}, {}, "does not answer as GitHub does"),
    ],
)
def test_a_refusal_says_what_to_do(hub, script, env, fields, words):
    hub.script = script
    with pytest.raises(JumarError, match=words):
        file_issue(replace(ISSUE, **fields), hub.env | env)
    assert hub.issues == []


def test_the_token_stays_with_its_server(hub):
    with Hub() as other:
        hub.script = [("GET", 302, {"Location": f"{other.url}/repos/owner/name/issues"}, "")]
        with pytest.raises(JumarError, match="token is not sent"):
            file_issue(ISSUE, hub.env)
        assert other.requests == []
