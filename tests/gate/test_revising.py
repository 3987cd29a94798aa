"""Sending a proposal back, and turning down only a part of it."""

import os
import re

import pytest

from jumar.core.engine.builtin import revision
from jumar.core.errors import JumarError, Stopped, StopReason
from jumar.core.gate.commits import folded
from jumar.core.search.fixtures.paired import PairedTestSpec
from jumar.core.store.messages import Decide
from jumar.core.store.proposals import Patch
from jumar.core.store.steering import SearchRequest, Verb
from jumar.core.store.table import new_id
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.commits import Commits
from jumar.core.text.document import as_text
from jumar.core.workspace.project import Project
from tests.gate.test_stale import SUM
from tests.toy import config, put, search, statuses, task
from tests.workflows.arena.support import arena

THREE = (put(11), "echo 6 > src/bonus", "echo 3 > src/third")
# It carries out the line of its prompt that begins with "Do: ".
OBEYS = {"obey.sh": "echo Redone; sed -n 's/^Do: //p' | sh\n"}


def ask(driver, verb, id, text="", *commits, agent="sh obey.sh"):
    """The run that answers a request, once it has ended."""
    run = driver.engine.revisions.ask(Decide(verb, id, text, commits, agent=agent), new_id("q"), os.environ)
    driver.settle()
    return driver.store.runs[run]


def three_keeps(repo, drive, *moves):
    search(repo, *(moves or THREE), verify=SUM, guard="! grep -rq 13 src", files=OBEYS)
    driver = drive()
    return driver, driver.store.proposals[driver.run("up").proposal]


def test_one_commit_is_revised_and_measured_while_the_rest_stands(repo, drive):
    driver, old = three_keeps(repo, drive)
    for note, why in {
        "Do: echo 13 > src/bonus": "fails `! grep",
        "Do: echo x > obey.sh": "out of scope",
        "Do: true": "changed nothing",
    }.items():
        assert why in ask(driver, "revise", old.id, note, "2").error
        assert driver.store.proposals[old.id] == old
    new = driver.store.proposals[ask(driver, "revise", old.id, "Do: echo 2 > src/bonus", "2").proposal]
    assert (new.status, driver.store.proposals[old.id].successor) == ("pending", new.id)
    assert new.title.endswith("10 → 16") and new.commits[0] == old.commits[0]
    assert [(each.title, each.gain, each.attempt[-1]) for each in new.commits] == [
        ("Move 1", 1, "1"),
        ("Redone", 2, "2"),
        ("Move 3", 3, "3"),
    ]
    with Supervisor(repo.root) as jumar:
        commits = Commits(jumar, new)
        assert [row.share for row in commits.rows()] == ["17%", "33%", "50%"]
        first = as_text(commits.report(commits.rows()[0]).blocks)  # as the search measured it
        before, after = re.findall(r"[·●◉] (\d+) run", first)
        assert re.search(rf"had {after} runs? with it and {before} without", first)
        lines = [line.split() for line in as_text(commits.report(commits.rows()[1]).blocks).splitlines()]
    assert (lines[3][1][0], lines[4][1][-1], lines[5]) in [(dot, dot, ["11", "13"]) for dot in "●◉"]
    assert f"in {lines[3][2]} pair" in new.commits[1].evidence["Evidence"] and lines[3][2] == lines[4][2]


def test_a_later_search_reads_the_note(repo, drive):
    driver, old = three_keeps(repo, drive, *THREE[:2])
    ask(driver, "revise", old.id, "Too much.\nDo: echo 2 > src/bonus", "2")
    later = driver.run("up", iterations=1)
    with Supervisor(repo.root) as jumar:
        assert "- Move 2: Too much. Do: echo 2" in jumar.transcript(later.id, 1).read_text()
    assert not driver.store.proposals.sent_back("another", 5)


@pytest.mark.parametrize(
    ("edited", "texts"),
    [("A y", ["A b", "A x", "A y"]), ("a z", ["a b", "a x", "a y", "a z"])],
)
def test_an_edit_is_folded_past_neighbouring_lines_but_not_past_its_own(repo, edited, texts):
    git = Project(repo.commit({"f": "1\n2\n"}).root).git
    ids = [git.head()]
    for text in ("a b", "a x", "a y", edited):
        ids.append(git.write(ids[-1], {"f": text.replace(" ", "\n") + "\n"}, text))
    patch = folded(git, Patch(base=ids[0], tip=ids[3]), ids[4], "Redone", ids[1])
    assert [" ".join(git.read(id, "f").split()) for id in git.commits(patch.base, patch.tip)] == texts


def test_a_tasks_patch_is_revised_under_its_own_scope_and_check(repo, drive):
    note = task("echo one > a.txt", scope=["*.txt"], check="! grep -q bad a.txt")
    repo.commit({"jumar.toml": config(note=note), **OBEYS})
    driver = drive()
    old = driver.run("note").proposal
    with pytest.raises(JumarError, match="--agent"):
        ask(driver, "revise", old, "More", agent="")
    assert "fails" in ask(driver, "revise", old, "Do: echo bad > a.txt").error
    assert "out of scope" in ask(driver, "revise", old, "Do: echo x > b.py").error
    new = driver.approve(ask(driver, "revise", old, "Do: echo two >> a.txt").proposal)
    assert repo.read("a.txt") == "one\ntwo\n" and len(new.commits) == 1


def test_a_rejection_bans_only_what_was_turned_down(repo, drive):
    driver, old = three_keeps(repo, drive)
    rest = driver.store.proposals[ask(driver, "reject", old.id, "A cheat", "2").proposal]
    assert driver.store.proposals[old.id].declined == "The operator rejected only this of it: Move 2. A cheat"
    driver.gate.withdraw(rest.id, "", rest.status.FAILED)
    again = driver.run("up")
    assert statuses(driver, again) == ["keep", "no-op", "keep"]

    first, third = driver.store.proposals[again.proposal].commits
    repo.git("cherry-pick", third.commit)
    driver.gate.reject(again.proposal, "")
    with Supervisor(repo.root) as jumar:
        assert Commits(jumar, jumar.proposal(again.proposal)).ban()[1:] == ["  #1 Move 1"]
    assert {first.attempt, third.attempt} & driver.store.proposals.left_out("up") == {first.attempt}


@pytest.mark.parametrize("verb", ["reject", "drop"])
def test_a_proposal_does_not_land_whole_while_a_part_of_it_is_being_turned_down(repo, drive, verb):
    driver, old = three_keeps(repo, drive, *THREE[:2])
    if verb == "reject":
        run = driver.engine.revisions.ask(Decide(verb, old.id, "A cheat", ("2",)), "request", os.environ)
    else:
        drop = SearchRequest(id="i1", workflow="up", verb=Verb.DROP, target=old.commits[1].attempt, created=0)
        driver.store.search_requests.add(drop)
        driver.engine.queue.add_for_requests("up", os.environ)
        run = driver.store.runs.last().id
    with pytest.raises(JumarError, match=f"jumar stop {run}"):
        driver.approve(old.id)
    driver.engine.queue.stop(driver.store.runs[run])
    assert driver.approve(old.id).status == "applied"


@pytest.mark.parametrize("verb", ["pick", "revise", "reject"])
def test_an_engine_that_goes_down_at_each_step_pays_and_proposes_once(repo, drive, monkeypatch, verb):
    driver, old = three_keeps(repo, drive, *THREE[:2])
    request = Decide(verb, old.id, "Do: echo 2 > src/bonus", ("2",), agent="sh obey.sh")
    for step in ("measure", "show_on_branch"):

        def die(services, *_):
            services.stop.set(StopReason.SHUTDOWN)
            driver.engine.queue.working[run][1].set(StopReason.SHUTDOWN)  # noqa: B023
            raise Stopped(StopReason.SHUTDOWN)

        run = driver.engine.revisions.ask(request, "the same request", os.environ)
        with monkeypatch.context() as patch:
            patch.setattr(revision, step, die)
            driver.tick_until(lambda: driver.services.stop.is_set)  # noqa: B023
            driver.close()
        driver = drive()
    driver.settle()
    old, new = driver.store.proposals.find()
    assert (old.status, old.successor) == ("rejected" if verb == "reject" else "superseded", new.id)
    assert (new.status, driver.store.runs[run].status) == ("pending", "finished")
    assert driver.store.calls.count(run_id=run) == (verb == "revise")


def test_a_champion_is_revised_out_of_sight_of_the_fixtures_and_takes_the_sealed_test(repo, drive):
    log = arena(
        repo,
        mutate="for each in apples boats clocks drums; do echo Mind $each.; done >> prompt.md",
        iterations=1,
    )
    driver = drive()
    old = driver.run("breed").proposal
    agent = f"sh -c 'ls > {log.path}/seen; sed -i /Mind/d prompt.md; echo Be kind. >> prompt.md'"
    new = driver.store.proposals[ask(driver, "revise", old, "No rules", agent=agent).proposal]
    assert log.lines("seen") == ["prompt.md"] and "Be kind." in new.aim(PairedTestSpec).new.system
    assert "0.0% against 0.0% on 10 fixtures" in new.body and "100" not in new.title and new.flags
