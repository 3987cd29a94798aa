"""What decides an experiment, when it is proposed, and what the agents are shown."""

import json

import pytest

from jumar.core.errors import InputError
from jumar.core.interchange.record import Record
from jumar.core.store.runs import RunRecord
from jumar.core.store.scores import Evaluations, scored
from jumar.core.supervisor import Supervisor
from tests.support import Repo, until
from tests.toy import config, transcript
from tests.workflows.review.support import ALONE, NEW, OLD, ROUTING, Crowd, project

ONE_OFF = [
    "A typo in line three",
    "Too long to skim",
    "Dead link to wiki",
    "Wrong port number",
    "Odd heading",
]
WORDINGS = [
    f"{subject} {verb}"
    for subject in ("make", "The Makefile", "`make test`", "the make target it names")
    for verb in ("is gone", "no longer exists", "was removed last month", "fails: not found", "does not work")
]
PROMOTE = f"Promote {NEW} to champion of research"


def complain(crowd):
    for note in (*ONE_OFF, *WORDINGS):
        crowd.work(1, friction=[{"file": "docs/setup.md", "note": note}], deviations=[note])


def test_the_commonest_fault_comes_first_however_it_is_worded(repo, drive):
    project(repo, ALONE)
    complain(crowd := Crowd(driver := drive()))
    assert crowd.report().friction[0].notes[0] in WORDINGS
    said = transcript(driver, driver.run("retro")).partition("the commonest first")[2]
    assert min(said.find(note) for note in WORDINGS if note in said) < min(map(said.index, ONE_OFF))


def test_scores_decide_where_a_task_has_a_judge(repo, drive):
    judged = config(
        job={"kind": "task", "agent": "coder", "routing": ROUTING},
        score={"kind": "evaluate", "of": "job", "agent": "coder"},
    )
    project(repo, settings=f"every_runs = 100000\n{judged}")
    crowd = Crowd(driver := drive())
    router, store, scores = crowd.router, driver.store, []
    with store.write():
        for n in range(80):
            store.runs.add(RunRecord(id=f"r{n}", workflow="job", kind="task", status="finished", created=n))
            crowd.record(drawn := router.draw(run_id=f"r{n}", dice=crowd.dice), router=router)
            scores.append(scored("job", f"r{n}", n, {"Care": 0.95 if drawn.version == NEW else 0.2}))
    assert (crowd.experiment().verdict, crowd.experiment().runs) == ("undecided", 0)
    Evaluations(store.db).merge(scores)
    driver.settle()
    (proposal,) = store.proposals.find()
    assert proposal.title == PROMOTE and "a score of 0.95 in" in proposal.body and "0.20" in proposal.body
    assert (crowd.version(NEW).success.value, crowd.version(OLD).score.value) == (1, pytest.approx(0.2))


def test_a_verdict_is_proposed_at_once_and_puts_off_no_review(repo):
    project(repo, settings="every_runs = 400")
    with Supervisor(repo.root) as jumar:
        for _ in range(399):
            drawn = jumar.review.route()
            outcome = "success" if drawn.version == NEW else "failure"
            if jumar.review.record(Record(drawn.ticket, outcome)).review_due:
                break
        review = until(lambda: jumar.store.runs.last(status="finished"))
        assert [each.title for each in jumar.approvals()] == [PROMOTE]
        assert (review.trigger, jumar.store.calls.count(), jumar.store.runs.count()) == ("due", 0, 1)
        assert (found := jumar.review.stats()[0]).toward_review == found.runs < 399


def test_a_ticket_travels_in_a_file_and_its_record_in_a_bundle(repo, tmp_path):
    project(repo)
    repo.git("clone", "-q", ".", Repo(tmp_path / "worker").root / "clone")
    (file := tmp_path / "ticket.json").write_text(repo.jumar("route", "--json").stdout)
    drawn = json.loads(file.read_text())
    record = Record(drawn["ticket"], "success")
    with Supervisor(tmp_path / "worker/clone") as worker, Supervisor(repo.root) as hub:
        with pytest.raises(InputError, match="`jumar import` that here"):
            worker.review.record(record)
        assert [worker.archive.import_file(file).added for _ in range(2)] == [{"tickets": 1}, {"tickets": 0}]
        assert worker.review.record(record).version == drawn["version"]
        worker.archive.bundle(bundle := tmp_path / "bundle", "retro")
        hub.archive.import_file(bundle)
        assert (hub.review.stats()[0].runs, hub.review.record(record).counted) == (1, False)
        for change, why in (({"share": 0}, "no draw"), ({"routing": "other.json"}, "no workflow here")):
            file.write_text(json.dumps(drawn | {"draw": drawn["draw"] | change}))
            with pytest.raises(InputError, match=why):
                hub.archive.import_file(file)


def test_the_enhancer_sees_friction_and_its_patch_is_approved_here(repo, drive):
    mend = "grep -q Makefile && echo 'Run just.' > docs/setup.md; echo docs: Name the right command"
    polish = {"kind": "enhance", "agent": "coder", "files": ["docs/**"], "tests": "grep Run docs/setup.md"}
    project(repo, ALONE, mend, f"every_runs = 100000\n{config(polish=polish)}")
    (crowd := Crowd(driver := drive())).work(5, friction=[{"file": "docs/setup.md", "note": "No Makefile"}])
    run = driver.run("polish")
    assert (run.summary["findings"], repo.read("docs/setup.md")) == (1, "Run make.\n")
    assert "passes" in driver.store.proposals[run.proposal].body
    assert (driver.approve(run.proposal).status, repo.read("docs/setup.md")) == ("applied", "Run just.\n")
    assert crowd.report().friction == []
