import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

from tests.support import JUMAR, until
from tests.workflows.review.support import ALONE, OLD, project


def record(repo, ticket, code=0, **fields):
    return repo.json(
        "record", "-", input=json.dumps({"ticket": ticket, "outcome": "success", **fields}), code=code
    )


def test_sixteen_at_once_lose_nothing_and_start_one_review(repo):
    project(repo, settings="every_runs = 16")
    with ThreadPoolExecutor(16) as pool:
        receipts = list(pool.map(lambda _: record(repo, repo.json("route")["ticket"]), range(16)))
    assert len({each["ticket"] for each in receipts if each["counted"]}) == 16
    until(lambda: (repo.root / "experiments.md").exists())
    measured = repo.json("measure")
    assert (measured["runs"], measured["unreported"], measured["toward_review"]) == (16, 0, 0)
    assert [run["workflow"] for run in repo.json("runs")["runs"]] == ["retro"]


def test_an_agent_in_a_worktree_of_its_own_shares_the_tickets(repo, tmp_path):
    project(repo, ALONE)
    repo.git("worktree", "add", "-q", tree := str(tmp_path / "tree"))
    drawn = repo.json("-C", tree, "route")
    assert drawn == drawn | {
        "track": "research",
        "prompt": repo.read(OLD),
        "trailer": f"Prompt-Version: {OLD}",
    }
    said = {
        "ticket": drawn["ticket"],
        "outcome": "failure",
        "friction": [{"file": f"{tree}/a.md", "note": "\x1b[8m"}],
    }
    subprocess.run([JUMAR, "record", "-"], cwd=tree, input=json.dumps(said).encode(), check=True)
    shown = repo.jumar("measure").stdout
    assert "a.md: 1 of the 1 run" in shown and "\x1b" not in shown
    assert not list(tmp_path.glob("home/projects/*/engine.log")), "no review was due"


def test_mistakes_get_a_sentence_and_lose_no_record(repo):
    assert "jumar init review" in repo.jumar("route", code=2).stderr
    ticket = project(repo).json("route")["ticket"]
    assert "no ticket 'nope'" in record(repo, "nope", code=2)["error"]
    repo.write({"jumar.toml": "[broken"})
    assert record(repo, ticket)["counted"]
    assert "counts once" in record(repo, ticket, code=1, outcome="failure")["error"]


def test_the_templates_check_and_run(repo, drive):
    repo.commit({"jumar.toml": '[agents.mine]\ncommand = "echo none"\n'})
    for kind in ("review", "bugs", "enhance"):
        repo.jumar("init", kind, "--agent", "mine")
    repo.commit().jumar("check")
    driver = drive()
    assert {driver.run(name).status for name in ("upkeep", "retro", "faults", "polish")} == {"finished"}
