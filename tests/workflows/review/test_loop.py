import json

import pytest

from jumar.core.errors import JumarError, Stopped
from jumar.core.store.facts import PROBLEM
from jumar.core.store.tickets import Merge, MergeState
from jumar.core.workflows.review.backlog import backlog
from tests.support import Clock
from tests.workflows.review.support import ALONE, DUEL, NEW, OLD, ROUTING, Crowd, project

STALE = [{"file": "docs/setup.md", "note": "make is gone"}]
MEND = 'grep -q "make is gone" && echo "Run just." > docs/setup.md; echo Name the right command\n'


def pending(driver):
    return driver.store.proposals.find(status="pending")


def tracks(repo):
    return json.loads(repo.read(ROUTING))["tracks"]


def wake(driver):
    driver.engine.at_gate(lambda: None)
    driver.settle()


def test_a_winner_is_promoted_by_approval_and_followed_up(repo, drive):
    project(repo)
    crowd = Crowd(driver := drive())
    crowd.work(300, {OLD: 0.5})
    run = driver.run("retro")
    driver.run("retro")
    (proposal,) = pending(driver)
    assert (run.proposal, proposal.title) == (proposal.id, f"Promote {NEW} to champion of research")
    assert tracks(repo) == DUEL
    driver.approve(proposal.id)
    assert tracks(repo) == {"research": {"weight": 39, "champion": NEW}}
    assert "waits for more runs" in repo.read("experiments.md")
    crowd.work(20)
    wake(driver)
    assert "Verdict: helped. The success of research went from" in repo.read("experiments.md")


def test_a_rejected_retirement_is_not_proposed_again(repo, drive):
    project(repo)
    Crowd(driver := drive()).work(200, {NEW: 0.2})
    driver.gate.reject(driver.run("retro").proposal, "Give it time")
    assert driver.run("retro").proposal is None
    assert "Retire prompts/r2.md from research: rejected. Give it time" in repo.read("experiments.md")


def test_a_proposed_verdict_stands_while_later_runs_are_undecided(repo, drive):
    project(repo)
    crowd = Crowd(driver := drive(clock := Clock()))
    while not crowd.experiment().ended:
        crowd.work(10, {NEW: 0.2})
    proposal = driver.run("retro").proposal
    clock.now += 60
    crowd.work(30, {OLD: 0})
    assert driver.run("retro").proposal is None and [each.id for each in pending(driver)] == [proposal]
    assert crowd.experiment().ended and f"stopped at proposal {proposal}" in crowd.experiment().text
    driver.gate.reject(proposal, "Give it time")
    assert crowd.experiment().verdict == "undecided"


def test_a_promotion_whose_runs_are_corrected_is_withdrawn_at_once(repo, drive):
    project(repo)
    crowd = Crowd(driver := drive())
    crowd.work(300, {OLD: 0.5})
    proposal, store = driver.run("retro").proposal, crowd.router.ticket_store
    for ticket in store.tickets.find(version=NEW)[::2]:
        store.merges.add(Merge(id=ticket.id, fate=MergeState.REVERTED, settled=True))
    crowd.work(1)
    wake(driver)
    assert driver.store.proposals[proposal].reason == "The records no longer support its verdict."
    assert pending(driver) == []


def test_a_promotion_of_a_text_that_has_changed_is_withdrawn(repo, drive):
    project(repo)
    Crowd(driver := drive()).work(300, {OLD: 0.5})
    first = driver.run("retro")
    repo.commit({NEW: "Never measured."})
    driver.run("retro")
    assert driver.store.proposals[first.proposal].status == "superseded"
    assert pending(driver) == []


def test_changes_that_clash_in_the_routing_file_are_made_again(repo, drive):
    both = DUEL | {
        "docs": {"champion": "prompts/d1.md"},
        "more": {"champion": "m/1.md", "candidate": "m/2.md"},
    }
    project(repo, both, "echo Better. > prompts/d2.md; echo Be brief")
    crowd = Crowd(driver := drive())
    for track in both:
        crowd.work(200, {NEW: 0.2, "m/2.md": 0.2}, track)
    driver.run("retro")
    first, *others = pending(driver)
    driver.approve(first.id)
    for other in others:
        with pytest.raises(JumarError, match="conflicts"):
            driver.approve(other.id)
    wake(driver)
    for again in pending(driver):
        driver.approve(again.id)
    assert [track.get("candidate") for track in tracks(repo).values()] == [None, "prompts/d2.md", None]
    assert (repo.read("prompts/d2.md"), driver.store.calls.count()) == ("Better.\n", 1)


@pytest.mark.parametrize("agent", ["echo Fine", "exit 127"])
def test_a_review_fires_once_however_it_ends(repo, drive, agent):
    project(repo, ALONE, agent, "every_runs = 5")
    crowd = Crowd(driver := drive())
    for more, reviews in ((4, 0), (1, 1), (4, 1), (1, 2)):
        crowd.work(more)
        wake(driver)
        wake(driver)
        assert driver.store.runs.count(workflow="retro") == reviews


def test_each_edit_is_a_proposal_and_a_fix_is_followed_up(repo, drive):
    project(repo, ALONE, f"{MEND}echo Cite sources. > prompts/r2.md")
    crowd = Crowd(driver := drive())
    crowd.work(30, friction=STALE)
    driver.run("retro")
    fix, draft = pending(driver)
    assert "30 of the 30 runs" in fix.body
    assert repo.read("docs/setup.md") == "Run make.\n"
    for proposal in (fix, draft):
        assert driver.approve(proposal.id).status == "applied"
    assert (repo.read("docs/setup.md"), tracks(repo)["research"]["candidate"]) == ("Run just.\n", NEW)
    crowd.work(20, read=["docs/setup.md"])
    wake(driver)
    assert driver.store.proposals[fix.id].finding.outcome == "helped"
    assert crowd.report().friction == []


def test_the_same_fix_is_offered_once(repo, drive):
    project(repo, ALONE, MEND)
    Crowd(driver := drive()).work(3, friction=STALE)
    first = driver.run("retro")
    driver.run("retro")
    driver.gate.reject(first.proposal, "")
    driver.run("retro")
    assert driver.store.proposals.count() == 1


def test_a_review_that_is_cut_off_pays_and_proposes_once(repo, drive, monkeypatch):
    project(repo, ALONE, f"{MEND}echo Cite sources. > prompts/own-name.md")
    Crowd(first := drive()).work(3, friction=STALE)
    submit = first.gate.submit

    def submit_and_die(*args):
        submit(*args)
        first.services.stop.set("shutdown")
        raise Stopped("shutdown")

    monkeypatch.setattr(first.gate, "submit", submit_and_die)
    first.engine.queue.add("retro", "operator")
    first.engine.tick()
    first.engine.queue.join()
    (second := drive()).settle()
    assert [each.key for each in pending(second)] == ["fix:docs/setup.md", "draft:research"]
    assert second.store.calls.count() == 1


def test_a_fix_that_hurts_brings_its_revert(repo, drive):
    project(repo, ALONE, MEND)
    crowd = Crowd(driver := drive())
    crowd.work(3, friction=STALE)
    crowd.work(40, read=["docs/setup.md"])
    driver.approve(driver.run("retro").proposal)
    crowd.work(20, friction=STALE)
    wake(driver)
    assert [each.title for each in pending(driver)] == ["Revert: Mend docs/setup.md"]


def test_the_agent_neither_edits_the_goals_nor_promotes(repo, drive):
    promoted = json.dumps({"tracks": {"research": {"champion": NEW}}})
    agent = f"{MEND}echo Rest. > goals.md; echo '{promoted}' > {ROUTING}; echo 'Comment: the goal is vague'"
    project(repo, DUEL, agent)
    Crowd(driver := drive()).work(5, friction=[*STALE, {"file": "goals.md"}])
    run = driver.run("retro")
    made = {each.title: each.status for each in driver.store.proposals.find()}
    assert made == {"Mend docs/setup.md": "pending", "Mend goals.md": "refused"}
    assert ["the goal is vague" in run.flags[0], "left out" in run.flags[1]] == [True, True]


def test_a_program_is_mended_under_its_own_rules(repo, drive):
    program = "# Scout\n\n## Objective\nFind things.\n\n## Strategies\n- Use the old list.\n"
    agent = 'grep -q "report that program.md" && sed -i s/old/new/ program.md; echo Use the new list'
    project(repo, DUEL, agent, files={"program.md": program})
    Crowd(driver := drive()).work(5, friction=[{"file": "program.md", "note": "old list"}])
    driver.approve(driver.run("retro").proposal)
    assert repo.read("program.md") == program.replace("old", "new")


def test_no_prompt_holds_the_log_or_an_uncommitted_file(repo, drive):
    project(repo, ALONE, "cat - .env experiments.md; true")
    repo.write({".env": "PRIVATE=1"})
    Crowd(driver := drive()).work(
        3, friction=[{"file": ".env"}, {"file": "experiments.md"}, {"file": "../x"}]
    )
    driver.run("retro")
    transcript = driver.store.runs.transcript(driver.run("retro").id).read_text()
    assert "Be useful." in transcript
    assert "PRIVATE" not in transcript and "Written by jumar" not in transcript


def test_a_log_that_a_person_wrote_is_left_alone(repo, drive):
    project(repo, files={"experiments.md": "Mine."})
    assert (driver := drive()).run("retro").status == "finished"
    assert repo.read("experiments.md") == "Mine."
    assert "rename it" in driver.store.fact(PROBLEM.of("experiments.md"))


def test_recommendations_end_done_or_dropped(repo, drive):
    said = [
        "Recommend (success of research): Cache it",
        "Recommend (friction of a.md): Split it",
        "Recommend: Wait",
    ]
    project(repo, ALONE, "\n".join(f"echo '{line}'" for line in said))
    crowd = Crowd(driver := drive(clock := Clock()))
    crowd.work(60, {OLD: 0.4}, friction=[{"file": "a.md"}])
    clock.now += 1
    driver.run("retro")
    items = backlog(driver.store)
    assert [each.measure for each in items] == [
        "success of research",
        "friction of a.md",
        "success of all runs",
    ]
    with pytest.raises(JumarError, match="shadow"):
        driver.approve(items[0].id)
    driver.gate.reject(items[2].id, "No")
    crowd.work(40, friction=[{"file": "a.md"}])
    driver.run("retro")
    assert [each.state for each in backlog(driver.store)] == ["done", "open", "dropped"]
    clock.now += 31 * 86400
    driver.run("retro")
    assert [each.state for each in backlog(driver.store)] == ["done", "dropped", "dropped"]


TASK = f"""
[workflows.scout]
kind = "task"
agent = "coder"
routing = "{ROUTING}"
"""


def test_a_routed_task_records_itself_and_the_gate_corrects_it(repo, drive):
    agent = 'head -1 > "seen-$JUMAR_RUN_ID"; echo Note it; echo "Friction: docs/setup.md: make is gone"'
    project(repo, ALONE, agent, TASK)
    crowd = Crowd(driver := drive())
    kept = driver.run("scout")
    driver.approve(kept.proposal)
    assert repo.read(f"seen-{kept.id}") == repo.read(OLD)
    assert repo.git("log", "-1", "--format=%(trailers:key=Prompt-Version,valueonly)") == OLD
    driver.gate.reject(driver.run("scout").proposal, "")
    version = crowd.version()
    assert (version.runs, version.merged, version.corrected, version.success.value) == (2, 1, 1, 0.5)
    assert crowd.report().friction[0].notes == ["make is gone"]
    driver.gate.undo(kept.proposal)
    assert crowd.version().success.value == 0


@pytest.mark.parametrize(("agent", "incidents"), [("exit 127", 0), ("echo '#' >> jumar.toml", 1)])
def test_a_routed_task_that_fails_or_breaks_the_rules_is_a_failure(repo, drive, agent, incidents):
    project(repo, ALONE, agent, TASK)
    crowd = Crowd(driver := drive())
    driver.run("scout")
    assert (crowd.version().success.value, crowd.version().integrity.value) == (0, incidents)


def test_a_broken_routing_file_fails_only_its_own_review(repo, drive):
    other = '[workflows.other]\nkind = "review"\nagent = "coder"\nrouting = "broken.json"\n'
    project(repo, settings=other, files={"broken.json": "{"})
    driver = drive()
    assert (driver.run("retro").status, driver.run("other").status) == ("finished", "failed")
    assert "broken.json, line 1" in repo.read("experiments.md")
