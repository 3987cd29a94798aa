import json

import pytest
import tomli_w

from jumar.core.supervisor import Supervisor
from jumar.core.workflows.cost.report import efficiency
from tests.workflows.arena.simulated_cost import approved
from tests.workflows.arena.support import Log, rows

# Its arguments are its name, its price, and a topic that it gets wrong.
AGENT = """\
read -r _ topic _
[ "$JUMAR_TRIAL" ] && echo "$1" >> "$LOG/answer" || echo "$1" >> "$LOG/task"
[ "$2" = unknown ] || echo "JUMAR_USAGE {\\"cost_usd\\": $2}" >&2
[ "$topic" = "$3" ] || [ "$3" = all ] && echo wrong || echo "$topic!"
"""


def project(repo, small="0.001", big="0.01", fixtures=40, **keys):
    log = Log(repo)
    task = {"kind": "task", "agent": "big", "prompt": "Answer: {{input}}"}
    cost = {"kind": "cost", "of": ["scout"], "candidates": ["small"], "fixtures": "f.jsonl", "margin": 0.25}
    agents = {"big": big, "small": small, "middle": "0.005"}
    config = {
        "settings": {"writable": [str(log.path)]},
        "agents": {name: {"command": f"sh agent.sh {name} {rest}"} for name, rest in agents.items()},
        "workflows": {"scout": task, "other": task, "cheaper": cost | keys},
    }
    repo.commit(
        {"agent.sh": log.script(AGENT), "f.jsonl": rows(fixtures), "jumar.toml": tomli_w.dumps(config)}
    )
    return log


def test_shadow_then_live_then_the_next_run_uses_it_then_undo(repo):
    log = project(repo)
    repo.jumar("run", "scout", "--input", "apples")
    shadow = repo.json("run", "cheaper")
    assert "In shadow" in shadow["output"] and "saves $0.0090" in shadow["output"]
    assert repo.json("approvals")["approvals"] == [] and not (repo.root / "proposals").exists()
    repo.jumar("approve", shadow["proposal"], code=1)
    probed = len(log.lines("answer"))
    assert probed < 40  # it stopped as soon as it was decided
    assert repo.json("efficiency")["proposed_usd"] == pytest.approx(0.009)

    live = repo.json("run", "cheaper", env={"JUMAR_LIVE": "faults,cheaper"})
    assert len(log.lines("answer")) == probed
    repo.jumar("approve", live["proposal"])
    assert json.loads(repo.read("task-profiles.json")) == {"scout": {"agent": "small"}}
    repo.jumar("run", "scout", "--input", "boats")
    repo.jumar("run", "scout", "--input", "drums")
    (task,) = repo.json("model-matrix")["tasks"]
    assert (task["task"], task["agent"], task["best"]) == ("scout", "small", "small")
    assert "best, in use" in repo.jumar("model-matrix").stdout
    found = repo.json("efficiency")
    assert found["realized_usd"] == pytest.approx(0.018) and found["proposed_usd"] == 0
    assert found["net_usd"] == pytest.approx(0.018 - probed / 2 * 0.011)
    assert "$0.02 realized" in repo.jumar("efficiency").stdout

    repo.jumar("undo", live["proposal"])
    assert not (repo.root / "task-profiles.json").exists()
    repo.jumar("run", "scout", "--input", "clocks")
    assert log.lines("task") == ["big", "small", "small", "big"]
    assert "not offered again" in repo.json("run", "cheaper", env={"JUMAR_LIVE": "cheaper"})["output"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"small": "0.001 all"}, "below the bar"),
        ({"small": "0.001 boats"}, "unproven"),
        ({"small": "0.02"}, "not cheaper"),
        ({"small": "0.001 all", "big": "0.01 all"}, "no bar"),
        ({"fixtures": 10, "margin": 0.05}, "It would take about 100 fixtures"),
        ({"max_calls": 9}, "unproven; 100.0% against 100.0% on 4 fixtures"),
    ],
)
def test_nothing_short_of_proof_and_a_saving_is_proposed(repo, drive, keys, words):
    project(repo, live=True, **keys)
    driver = drive()
    run = driver.run("cheaper")
    assert run.proposal is None and words in driver.output(run)


def test_a_later_run_goes_on_with_the_same_test_until_an_agent_changes(repo, drive):
    log = project(repo, fixtures=10)
    driver = drive()
    assert driver.run("cheaper").proposal is None
    repo.commit({"f.jsonl": rows(40)})
    assert driver.run("cheaper").proposal
    assert 20 < len(log.lines("answer")) < 40
    repo.commit({"agent.sh": log.script('read -r _ topic _; [ "$1" = big ] && echo "$topic!"; true')})
    assert "below the bar" in driver.output(driver.run("cheaper"))
    assert not driver.store.proposals.count(status=("pending", "shadow"))


def test_each_task_gets_its_cheapest_and_they_land_and_go_in_any_order(repo, drive):
    project(repo, live=True, of=["scout", "other"], candidates=["middle", "small"])
    repo.commit({"task-profiles.json": '{\n\t"elsewhere": {"agent": "big", "note": "mine"}\n}\n'})
    driver = drive()
    driver.run("cheaper")
    first, second = driver.store.proposals.find(status="pending")
    driver.approve(first.id)
    driver.approve(second.id)
    mine, small = {"elsewhere": {"agent": "big", "note": "mine"}}, {"agent": "small"}
    assert json.loads(repo.read("task-profiles.json")) == mine | {"scout": small, "other": small}
    driver.gate.undo(first.id)
    assert json.loads(repo.read("task-profiles.json")) == mine | {"other": small}
    assert not repo.git("status", "--porcelain", "task-profiles.json")


def test_an_unknown_price_is_never_shown_as_zero(repo, drive):
    project(repo, small="unknown", live=True)
    driver = drive()
    assert "saving is unknown" in driver.output(driver.run("cheaper"))
    with Supervisor(repo.root) as jumar:
        found = efficiency(jumar.store)
    assert (found.cost_usd, found.proposed_usd, found.probing_usd, found.net_usd) == (None,) * 4


def test_a_model_that_is_worse_by_the_margin_is_rarely_approved():
    assert sum(approved(seed, loss=0.1, flips=0.02, margin=0.1, fixtures=200)[0] for seed in range(100)) <= 5
    assert sum(approved(seed, loss=0, flips=0.02, margin=0.1, fixtures=200)[0] for seed in range(20)) >= 18
