"""The list of what needs the operator, and that `status` is true at each moment."""

import pytest

from jumar.core.errors import InputError, StopReason
from jumar.core.program.headings import misspelt
from jumar.core.run.run import Result
from jumar.core.store.aims import Finding, Impact
from jumar.core.store.landings import Publication
from jumar.core.store.proposals import Proposal
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.editing import editable
from jumar.core.supervisor.records import run_json
from jumar.core.supervisor.views import Views
from tests.toy import config, put, search, task


@pytest.fixture
def jumar(repo):
    repo.commit({"jumar.toml": config(job=task("grep good"), edit=task("touch new"))})
    with Supervisor(repo.root) as supervisor:
        yield supervisor


def listed(jumar):
    return [(item.workflow or item.source, item.state) for item in jumar.status().attention]


@pytest.mark.parametrize(
    ("why", "state"), [(StopReason.STUCK, "stuck"), (StopReason.BUDGET, "out of budget")]
)
def test_a_run_that_gave_up_asks_until_it_is_dismissed(jumar, drive, why, state):
    queue = drive().engine.queue
    queue.finish(queue.add("job", "operator"), Result(stopped=why))
    assert listed(jumar) == [("job", state)] and jumar.runs()[0].state == state
    jumar.dismiss(jumar.runs()[0].id[:5])
    assert not listed(jumar)
    queue.finish(queue.add("job", "operator"), Result(stopped=why))
    assert listed(jumar) == [("job", state)]


def test_a_change_that_hurt_or_was_merged_asks_but_an_open_pull_request_does_not(jumar):
    hurt = Finding(outcome=Impact.HURT, text="Slower.")
    for id, status, fields in (
        ("p1", "published", {"publication": Publication(branch="a", number=1)}),
        ("p2", "published", {"publication": Publication(branch="b", number=2, merged="abc")}),
        ("p3", "applied", {"finding": hurt}),
        ("p4", "undone", {"finding": hurt}),
    ):
        jumar.store.proposals.add(Proposal(id=id, workflow="edit", title="A change", status=status, **fields))
    assert [(item.id, item.need) for item in jumar.status().attention] == [("p2", "pull"), ("p3", "harm")]


def test_what_is_dealt_with_leaves_the_list(jumar, drive):
    driver = drive()
    driver.run("job", "bad")
    proposal = driver.run("edit").proposal
    assert listed(jumar) == [("edit", "pending"), ("job", "failed")] and Views(jumar).day().failures
    driver.run("job", "good")
    driver.approve(proposal)
    assert not listed(jumar) and not Views(jumar).day().failures


@pytest.mark.parametrize(
    ("file", "broken", "words", "mended"),
    [
        ("directives.json", '{\n"all": }', "not valid JSON", "{}"),
        ("directives.json", '{\n"jbo": "x"}', "the nearest is 'job'", '{"job": "x"}'),
        ("program.md", "# P\n## Constriants\n", 'did you mean "Constraints"', "## Constraints\n"),
        ("jumar.toml", "[workflows.job]\nkind = 'tsak'", "must be one of", ""),
        ("jumar.toml", "\n[broken\n", "not valid TOML", ""),
    ],
)
def test_a_fault_is_shown_at_its_line_until_it_is_mended_with_no_engine(
    repo, jumar, drive, file, broken, words, mended
):
    repo.write({file: broken})
    driver = drive()
    driver.services.config()
    driver.store.report(file, "As an engine saw it.")
    (item,) = jumar.status().attention
    first = editable(jumar)[0]
    assert words in item.text and (item.source, item.line) == (file, 2) == (first.name, first.line)
    repo.write({file: mended})
    assert not jumar.status().problems


def test_a_dismissed_problem_is_told_again_when_it_comes_back(jumar):
    for _ in range(2):
        jumar.store.report("notify", "It failed.")
        (item,) = jumar.status().attention
        jumar.dismiss(item.id)
        assert not jumar.status().problems
        jumar.store.report("notify", None)


def test_only_a_near_miss_of_a_real_heading_is_misspelt():
    text = "---\nextends: a.md\n---\n## Objetive\n## Objections\n## Strategy\n## Contracts\n```\n# Constriants\n```\n"
    assert list(misspelt(text)) == [(4, "Objetive", "Objective")]


def test_a_profile_for_no_workflow_is_a_problem(repo, jumar):
    repo.write({"task-profiles.json": '{"job": {"agent": "tune"},\n"jbo": {"agent": "tune"}}'})
    (item,) = jumar.status().attention
    assert item.line == 2 and "'jbo' names no workflow (the nearest is 'job')" in item.text


def test_a_typo_stops_only_its_workflow_and_what_needs_it(repo, jumar, drive):
    both = {"kind": "chain", "steps": ["job", "new"]}
    repo.write({"jumar.toml": config(job=task("echo newer"), new=task("true", timout="1s"), both=both)})
    driver = drive()
    assert driver.output(driver.run("job")) == "newer\n" and jumar.config().workflow("job")
    for name, words in (("new", "nearest is 'timeout'"), ("both", "needs 'new'")):
        with pytest.raises(InputError, match=words):
            jumar.start(name)
    repo.write({"jumar.toml": config(job=task("echo typo", timout="1s"), new=task("echo mended"))})
    later = drive()
    assert [later.output(later.run(name)) for name in ("job", "new")] == ["newer\n", "mended\n"]
    with pytest.raises(InputError, match="timout"):
        jumar.start("job")


def test_a_search_under_way_has_its_figures_and_no_finished_phase(repo, jumar, drive):
    search(repo, put(11), "sleep 100")
    driver = drive()
    driver.engine.queue.add("up", "operator")
    driver.tick_until(lambda: any(each.iteration == 2 for each in driver.store.activities.find()))
    assert [each.iteration for each in driver.store.activities.find()] == [2]
    shape = run_json(jumar.status().runs[0])
    assert [shape[key] for key in ("baseline", "best", "attempts", "kept", "branch")] == [
        10,
        11,
        1,
        1,
        "jumar/up",
    ]
