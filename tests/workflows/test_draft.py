"""`jumar init --describe`."""

import pytest

from jumar.core.errors import JumarError
from tests.agents.mock_server import MockServer, Say

GOOD = """\
# Fewer lines
[workflows.shrink]
kind = "optimize"
goal = "Make the text shorter"
scope = ["text"]
verify = "wc -l < text"
direction = "lower"
agent = "tune"
"""
TEXT = {"text": "one\ntwo\nthree\n"}


@pytest.fixture
def server():
    """Replies with each of `drafts` in turn, and then with the last."""

    def script(seen):
        draft = server.drafts[min(len(server.seen), len(server.drafts)) - 1]
        return Say(f"Here it is.\n```toml\n{draft}```\nEnjoy.")

    with MockServer(script) as server:
        server.drafts = [GOOD]
        server.config = f'# Mine\n[agents.it]\nuse = "model"\nmodel = "tiny"\nbase_url = "{server.url}/v1"\n'
        yield server


def draft(driver):
    options = {"kind": "task", "agent": "it", "prompt": "# none"}
    record = driver.engine.queue.add("jumar-init", "operator", "Shorten it", options=options, kind="draft")
    driver.settle()
    return driver.store.runs[record.id]


def test_a_draft_arrives_as_a_checked_proposal_and_makes_the_config(repo):
    repo.commit(TEXT | {"draft.toml": GOOD})
    run = repo.json(
        "init", "--describe", "Shorten {it}", "--agent", "grep -q 'Shorten {it}' && cat draft.toml"
    )
    assert not (repo.root / "jumar.toml").exists()
    (proposal,) = repo.json("approvals")["approvals"]
    assert (proposal["id"], proposal["title"]) == (run["proposal"], "Add shrink to jumar.toml")
    assert "Verify gives 3" in proposal["body"] and "+[workflows.shrink]" in proposal["diff"]
    repo.jumar("approve", proposal["id"])
    assert repo.read("jumar.toml") == GOOD


def test_a_draft_that_does_not_work_goes_back_with_the_reason(repo, drive, server):
    repo.commit(TEXT | {"jumar.toml": server.config})
    server.drafts = [GOOD.replace("wc -l < text", "echo 3"), GOOD.replace("scope", "skope"), GOOD]
    driver = drive()
    driver.approve(draft(driver).proposal)
    assert "does not respond" in server.seen[1].text and "nearest is 'scope'" in server.seen[2].text
    assert repo.read("jumar.toml") == f"{server.config}\n{GOOD}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GOOD + "sandbox = false\n", "Only the operator may set sandbox"),
        (GOOD + 'pass_env = ["*"]\nbudget_usd = 999\n', "may set budget_usd, pass_env"),
        (GOOD + 'link = [".env"]\n', "may set link"),
        (GOOD + "[settings]\nsandbox = false\n", "and nothing else"),
        (GOOD + 'guard = "false"\n', "The guard fails"),
        ("[workflows.x\n", "not valid TOML"),
    ],
)
def test_a_draft_that_stays_wrong_fails_and_is_never_proposed(repo, drive, server, text, words):
    repo.commit(TEXT | {"jumar.toml": server.config})
    server.drafts = [text]
    run = draft(drive())
    assert (run.status, run.proposal, len(server.seen)) == ("failed", None, 3)
    assert words in run.error


def test_a_config_that_is_not_committed_yet_is_kept(repo, drive, server):
    repo.commit(TEXT).write({"jumar.toml": server.config})
    driver = drive()
    run = draft(driver)
    assert "commit them before you approve" in run.flags[0]
    with pytest.raises(JumarError, match="uncommitted edits in jumar"):
        driver.approve(run.proposal)
    repo.commit({"jumar.toml": server.config})
    assert driver.approve(run.proposal).status == "applied"
    assert repo.read("jumar.toml") == f"{server.config}\n{GOOD}"
