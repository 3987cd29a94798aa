"""Whatever happens to the config, the branch or the diff, a proposal and its commits say only what was measured."""

from contextlib import suppress
from types import SimpleNamespace

import pytest

from jumar.core.errors import JumarError
from jumar.core.supervisor import Supervisor
from jumar.core.text.document import as_text
from jumar.core.workflows.optimize.offering import final
from jumar.tui.cli.progress import show_event
from tests.scout import tick
from tests.support import until
from tests.toy import config, put, search, task

SUM = "cat src/* | awk '{ sum += $1 } END { print sum }'"
THREE = (put(11), "echo 500 > src/bonus", "echo 7 > src/third")  # the second is the cheat
WITHOUT_CHEAT = "--- a/src/value\n+++ b/src/value\n@@\n-10\n+11\n--- /dev/null\n+++ b/src/third\n@@\n+7\n"


def configure(repo, old, new):
    repo.write({"jumar.toml": repo.read("jumar.toml").replace(old, new)})


def add(repo, line):
    configure(repo, 'kind = "optimize"', f'kind = "optimize"\n{line}')


def landed(repo, key, count):
    """One trailer of the last commits, oldest first."""
    form = f"--format=%(trailers:key={key},valueonly,separator=)|"
    return [each.strip() for each in repo.git("log", "--reverse", f"-{count}", form).split("|")[:-1]]


def subjects(repo, revisions):
    return repo.git("log", "--reverse", "--format=%s", revisions).splitlines()


def test_commits_carry_their_evidence_and_name_the_base_once_the_branch_has_moved(repo):
    base = search(repo, put(11), put(5), put(14)).git("rev-parse", "HEAD")
    run = repo.json("run", "up")
    (proposal,) = repo.json("approvals")["approvals"]
    ids = repo.git("rev-list", "--reverse", "main..jumar/up").split()
    assert proposal["commits"] == [
        {"commit": id, "attempt": f"{run['id']}:{n}", "title": f"Move {n}", "proof": "proven"}
        for id, n in zip(ids, (1, 3), strict=True)
    ]
    parents = [row["parent"] for row in repo.json("history", "up")["attempts"]]
    assert parents == [None, *(f"{run['id']}:{n}" for n in (0, 1, 1))]
    repo.commit({"README": ""}).jumar("approve", proposal["id"])
    assert landed(repo, "Metric", 2) == ["10 → 11", "11 → 14"]
    assert landed(repo, "Attempt", 2) == [f"{run['id']}:1", f"{run['id']}:3"]
    assert landed(repo, "Proof", 2) == ["proven"] * 2
    assert landed(repo, "Measured-on", 2) == [f"{base} (the branch has moved since)"] * 2
    assert landed(repo, "Proposal-total", 2) == ["", f"10 → 14 (+40.0%), measured on {base[:12]}"]


def test_carried_keeps_bring_their_own_evidence(repo, drive):
    base = search(repo, "echo $(($(cat src/value) + 1)) > src/value").git("rev-parse", "HEAD")
    driver = drive()
    first = driver.run("up")
    head = repo.commit({"README": ""}).git("rev-parse", "HEAD")
    second = driver.run("up")
    proposal = driver.approve(second.proposal)
    assert (
        f"- Attempt {first.id}:1: Move 1 (+1," in proposal.body
        and f"- Attempt {second.id}:1: Move 1 (+1," in proposal.body
    )
    assert landed(repo, "Attempt", 2) == [f"{first.id}:1", f"{second.id}:1"]
    assert landed(repo, "Measured-on", 2) == [f"{base} (the branch has moved since)", head]


def test_a_rule_that_comes_while_the_proposal_waits_holds(repo, drive):
    verify = "echo METRIC score=$(cat src/value); echo METRIC size=$(cat src/value)"
    search(repo, put(11), verify=verify, metric="score")
    driver = drive()
    id = driver.run("up").proposal

    def refusal():
        with suppress(JumarError):
            driver.approve(id)
        assert driver.store.proposals[id].status == "failed" and repo.read("src/value") == "10\n"
        return driver.store.proposals[id].reason

    for rule, words in {
        'guard = "grep -qv 11 src/value"': "fails on the result",
        'same = "cat src/value"': "`same`",
        'limits = { size = "<= 10" }': "size",
        'holdout = "echo METRIC score=3"': "holdout does not confirm",
        'direction = "lower"': "do not prove a gain",
    }.items():
        add(repo, rule)
        assert words in refusal()
        if "direction" in rule:  # its evidence is now under these terms, and still it may not land
            assert words in refusal()
        configure(repo, rule, "")
    assert driver.approve(id).title.endswith("10 → 11") and repo.read("src/value") == "11\n"


def test_same_is_tested_again_on_a_branch_that_has_moved(repo, drive):
    search(repo, put(11), same="test -e loud && cat src/value; echo done")
    driver = drive()
    id = driver.run("up").proposal
    repo.commit({"loud": ""})
    assert (driver.approve(id).status, repo.read("src/value")) == ("failed", "10\n")


def test_another_verify_gives_other_figures(repo, drive):
    search(repo, put(11), put(12))
    driver = drive()
    id = driver.run("up").proposal
    configure(repo, "cat src/value", "expr $(cat src/value) + 100")
    proposal = driver.approve(id)
    assert proposal.title.endswith("110 → 112") and "110 → 112" in proposal.finding.text
    assert [each[:9] for each in landed(repo, "Metric", 2)] == ["110 → 111", "111 → 112"]
    assert " 10 → 12" not in repo.read(proposal.file)


@pytest.mark.parametrize("rule", ['direction = "lower"', 'guard = "grep -qv 11 src/value"'])
def test_keeps_that_fail_under_new_terms_are_not_carried(repo, drive, rule):
    search(repo, put(11))
    driver = drive()
    id = driver.run("up").proposal
    add(repo, rule)
    second = driver.run("up")
    assert (second.summary["baseline"], second.proposal) == (10, None) and id in second.flags[0]
    assert driver.store.proposals[id].status == "failed"


def test_a_keep_that_is_left_out_during_a_later_run_does_not_come_back(repo, drive, tmp_path):
    (signals := tmp_path / "signals").mkdir()
    later = f"until test -e {signals}/go; do sleep 0.02; done; echo 7 > src/third"
    search(
        repo,
        f"if test -e src/bonus; then {later}; else {put(11)}; fi",
        THREE[1],
        verify=SUM,
        writable=[str(signals)],
    )
    driver = drive()
    id = driver.run("up").proposal
    run = driver.engine.queue.add("up", "operator", options={"iterations": 1})
    driver.tick_until(lambda: driver.store.attempts.count(run_id=run.id))
    driver.gate.edit(id, "--- a/src/value\n+++ b/src/value\n@@\n-10\n+11\n")
    (signals / "go").touch()
    driver.settle()
    assert driver.approve(driver.store.runs[run.id].proposal).title.endswith("10 → 18")
    assert landed(repo, "Metric", 2) == ["10 → 11", ""]  # the search measured the second on top of the bonus


def test_keeps_that_gain_under_new_terms_are_carried_with_new_figures(repo, drive):
    search(repo, "echo $(($(cat src/value) + 1)) > src/value")
    driver = drive()
    driver.run("up")
    configure(repo, "cat src/value", "expr $(cat src/value) + 100")
    driver.approve(driver.run("up").proposal)
    assert [each[:9] for each in landed(repo, "Metric", 2)] == ["110 → 111", "111 → 112"]


@pytest.mark.parametrize("rule", ['direction = "lower"', 'holdout = "echo 3"'])
def test_a_rule_that_comes_during_the_run_holds(repo, tmp_path, rule):
    go = tmp_path / "signals" / "go"
    go.parent.mkdir()
    search(repo, put(11), f"until test -e {go}; do sleep 0.02; done", writable=[str(go.parent)])
    running = repo.spawn("run", "up")
    with Supervisor(repo.root) as jumar:
        until(lambda: jumar.store.attempts.count(status="keep"))
    add(repo, rule)
    go.touch()
    running.communicate()
    with Supervisor(repo.root) as jumar:
        assert not jumar.approvals() and jumar.runs()[0].flags


def test_a_cheat_that_is_edited_out_is_gone_and_the_rest_is_measured_again(repo):
    base = search(repo, *THREE, verify=SUM).git("rev-parse", "HEAD")
    repo.jumar("run", "up")
    (old,) = repo.json("approvals")["approvals"]
    text = repo.read(old["file"]).replace(old["diff"], WITHOUT_CHEAT)
    repo.write({old["file"]: text + "\nI took out the bonus.\n"})
    (new,) = repo.json("approvals")["approvals"]
    assert "518" not in new["title"] + new["body"] and subjects(repo, "main..jumar/up") == [
        "Move 1",
        "Move 3",
    ]
    assert repo.json("approve", new["id"])["title"].endswith("10 → 18")
    assert subjects(repo, f"{base}..") == ["Move 1", "Move 3"]
    assert [each[:7] for each in landed(repo, "Metric", 2)] == ["10 → 11", "11 → 18"]
    text = repo.read(old["file"])
    assert "518" not in text and "10 → 18" in text and text.count("I took out the bonus.") == 1
    with Supervisor(repo.root) as jumar:
        prompt = jumar.transcript(jumar.run("up", iterations=1).id, 1).read_text()
    kept = prompt.partition("# Kept so far")[2].partition("\n#")[0]
    assert "Move 3" in kept and "Move 2" not in kept


def test_an_edit_goes_into_the_commit_that_wrote_its_lines(repo, drive):
    moves = [f"echo {n} >> src/value" for n in (1, 500, 3)]
    base = search(repo, *moves, verify=SUM).git("rev-parse", "HEAD")
    driver = drive()
    id = driver.run("up").proposal
    edited = driver.gate.edit(id, driver.store.proposals.diff(id).replace("+500", "+20"))
    driver.settle()
    assert driver.store.proposals[edited.id].title.endswith("10 → 34")
    tick(repo, edited.file or driver.store.proposals[edited.id].file)
    driver.settle()
    assert subjects(repo, f"{base}..") == ["Move 1", "Move 2", "Move 3"]
    assert [each[:7] for each in landed(repo, "Metric", 3)] == ["10 → 11", "11 → 31", "31 → 34"]
    assert "+500" not in repo.git("log", "-p", f"{base}..")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("+13", {"guard": "grep -qv 13 src/value"}),
        ("+13", {"same": "grep -c 13 src/value; true"}),
        ("+13", {"limits": {"size": "<= 12"}}),
        ("+12\n--- /dev/null\n+++ b/jumar.toml\n@@\n+x", {}),  # it does not even apply
    ],
)
def test_an_edit_that_does_not_pass_costs_no_keeps(repo, drive, line, rule):
    verify = "echo METRIC score=$(cat src/value); echo METRIC size=$(cat src/value)"
    search(repo, put(12), verify=verify, metric="score", **rule)
    driver = drive()
    good = driver.store.proposals[driver.run("up").proposal]
    repo.write({good.file: repo.read(good.file).replace("\n+12\n", f"\n{line}\n")})
    driver.settle()
    (waiting,) = driver.store.proposals.find(status=("pending", "failed"))
    assert (waiting.id, repo.git("rev-parse", "jumar/up")) == (good.id, good.patch.tip)
    if rule:
        (edit,) = driver.store.proposals.find(status="refused")
        assert edit.id in waiting.reason and "\n+12\n" in repo.read(waiting.file)
    assert driver.run("up").summary["baseline"] == 12


def test_an_edit_of_an_edit_falls_back_too_and_a_refused_one_can_be_mended(repo, drive):
    search(repo, put(12), guard="grep -qv 13 src/value")
    driver = drive()
    id, proposals = driver.run("up").proposal, driver.store.proposals
    diff = proposals.diff(id)
    bad = driver.gate.edit(driver.gate.edit(id, diff.replace("+12", "+14")).id, diff.replace("+12", "+13"))
    assert driver.run("up").summary["baseline"] == 12
    assert proposals[bad.id].status == "refused"
    mended = driver.gate.edit(bad.id, diff.replace("+12", "+15"))
    driver.settle()
    assert [each.id for each in proposals.find(status=("pending", "refused"))] == [mended.id]


def test_an_edit_that_turns_out_worse_waits_for_another_approval(repo, drive):
    search(repo, put(12))
    driver = drive()
    id = driver.run("up").proposal
    id = driver.gate.edit(id, driver.store.proposals.diff(id).replace("+12", "+7")).id
    waiting = driver.approve(id)
    assert (waiting.status, repo.read("src/value")) == ("pending", "10\n")
    assert waiting.title.endswith("worse, 10 → 7") and "worse than its base" in waiting.flags[0]
    assert [item["id"] for item in repo.json("status")["attention"]] == [id]
    assert driver.approve(id).status == "applied"


def test_keeps_that_are_withheld_are_an_item_and_the_reason_is_said_once(repo, drive, monkeypatch, capsys):
    monkeypatch.setattr(final, "objection", lambda *_: "It breaks a limit.")
    search(repo, put(11))
    run = drive().run("up")
    with Supervisor(repo.root) as jumar:
        assert not run.proposal and as_text(jumar.reports.run(run).blocks).count("It breaks a limit.") == 1
        for event in jumar.store.events.find(type="run.flagged"):
            show_event(event)
        assert "It breaks a limit." in jumar.output(run.id) and not capsys.readouterr().err
    (item,) = repo.json("status")["attention"]
    assert item["state"] == "withheld" and "It breaks a limit." in item["text"]


def test_a_row_that_is_revised_is_printed_again(capsys):
    row = {"iteration": 4, "status": "keep", "metric": 9, "delta": -1, "description": "Cache", "reason": ""}
    show_event(SimpleNamespace(type="attempt.revised", data=row))
    assert capsys.readouterr().err.split() == ["4", "keep", "9", "(-1)", "Cache", "(revised)"]


def test_figures_have_their_name_and_unit_and_a_revision_says_what_the_offer_did(repo):
    verify = f"echo time: $({SUM})ms; echo peak: 5KB"
    rules = {"same": "echo 1", "limits": {"peak": "<= 6KB"}}
    search(
        repo,
        "echo 7 > src/b",
        "echo -1 > src/c",
        put(20),
        verify=verify,
        metric="time",
        **rules,
    )
    repo.commit({"agent.sh": '[ $JUMAR_ITERATION = 2 ] && printf "First step: "\n' + repo.read("agent.sh")})
    done = repo.jumar("run", "up")
    assert "time 17 ms" in done.stderr and "time 10 → 26 ms" in done.stdout
    assert "17 ms" in repo.jumar("history", "up").stdout
    (old,) = repo.json("approvals")["approvals"]
    new = repo.json("show", repo.json("pick", old["id"], "3")["proposal"])
    assert new["title"].endswith("time 10 → 19 ms")
    for words in ("Same answers", "Limits", "- Attempt 3: Move 3, with attempt 2 (+9 ms, proven)"):
        assert words in old["body"] and words in new["body"]
    repo.jumar("approve", new["id"])
    assert landed(repo, "Builds-on", 1) == [f"{old['run_id']}:2"]
    assert landed(repo, "Metric", 1)[0].startswith("time 10 → 19 ms")


def test_one_failure_is_one_item(repo):
    search(repo, put(11))
    id = repo.json("run", "up")["proposal"]
    add(repo, 'same = "cat src/value"')
    repo.jumar("approve", id, code=1)
    assert [item["id"] for item in repo.json("status")["attention"]] == [id]
    assert id in repo.jumar("approvals").stdout


def test_a_slow_measurement_is_told_of_and_an_interrupt_calls_the_approval_off(repo, tmp_path):
    (signals := tmp_path / "signals").mkdir()
    search(repo, put(11), writable=[str(signals)])
    id = repo.json("run", "up")["proposal"]
    configure(repo, "cat src/value", f"until test -e {signals}/go; do sleep 0.02; done; cat src/value")
    approving = repo.spawn("approve", id)
    assert "`verify` changed" in approving.stderr.readline()
    assert repo.json("approvals")["approvals"][0]["id"] == id
    approving.terminate()
    approving.communicate()
    (signals / "go").touch()
    assert repo.json("runs")["runs"][0]["status"] == "stopped" and repo.read("src/value") == "10\n"
    assert repo.json("approve", id)["status"] == "applied"


def test_picked_commits_are_measured_afresh_and_only_they_are_banned(repo):
    search(repo, *THREE, verify=SUM)
    old = repo.json("run", "up")["proposal"]
    first, _, _ = repo.json("show", old)["commits"]
    id = repo.json("pick", old, "3", first["commit"][:7])["proposal"]
    (new,) = repo.json("approvals")["approvals"]
    assert (new["id"], repo.json("show", old)["successor"]) == (id, id) and new["title"].endswith("10 → 18")
    assert [each["proof"] for each in new["commits"]] == ["proven", "proven"]
    assert subjects(repo, "main..jumar/up") == ["Move 1", "Move 3"] and repo.read("src/value") == "10\n"
    repo.jumar("reject", id)
    repo.jumar("run", "up")
    assert [row["status"] for row in repo.json("history", "up")["attempts"][-3:]] == [
        "no-op",
        "keep",
        "no-op",
    ]


def test_a_pick_that_cannot_stand_alone_leaves_the_proposal(repo):
    guard = "test ! -e src/third || test -e src/bonus"
    search(repo, *THREE, put(12), verify=SUM, guard=guard)
    id = repo.json("run", "up")["proposal"]
    error = repo.json("pick", id, "4", code=1)["error"]
    assert "(Move 4) depends on" in error and "Move 1" in error and "Move 2" not in error
    assert "fails on the result" in repo.json("pick", id, "3", code=1)["error"]
    assert "(Move 2)" in repo.json("pick", id, "9", code=2)["error"]
    assert [each["id"] for each in repo.json("approvals")["approvals"]] == [id]


def test_compare_takes_attempts_revisions_and_the_working_tree(repo):
    verify = f"echo METRIC score=$({SUM}); echo METRIC files=$(ls src | wc -l)"
    search(repo, put(12), put(9), verify=verify, metric="score")
    run = repo.json("run", "up")["id"]
    found = repo.json("compare", "up", f"{run}:1", f"{run}:2")
    assert [found[key] for key in ("verdict", "before", "after")] == ["worse", 12, 9]
    repo.write({"src/value": "20\n"}).git("add", "src/value")
    repo.write({"src/value": "30\n", "src/new": "4\n", "private": "dummy\n"})
    before = repo.git("status", "--porcelain"), repo.git("ls-files", "--stage")
    done = repo.jumar("compare", "up", "HEAD")
    assert done.stdout.startswith("Better: score 10 → 34") and "files" in done.stdout
    assert "Pair 1: score 10 → 34" in done.stderr and "private" in done.stderr
    with Supervisor(repo.root) as jumar:
        compared = jumar.compare("up", "jumar/up")
        with pytest.raises(JumarError, match="neither a git revision"):
            jumar.compare("up", "--all")
    assert (compared.verdict, compared.before, compared.metrics["files"]["after"]) == ("better", 12, 2)
    assert "private" not in repo.git("ls-tree", compared.b)
    assert (repo.git("status", "--porcelain"), repo.git("ls-files", "--stage")) == before


def test_compare_refuses_a_kind_with_no_measure(repo):
    repo.commit({"jumar.toml": config(work=task("true"))})
    assert "has no measure" in repo.json("compare", "work", "HEAD", code=2)["error"]
