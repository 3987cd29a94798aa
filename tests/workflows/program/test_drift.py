import re

import pytest

from jumar.core.errors import JumarError
from jumar.core.supervisor import Supervisor
from jumar.core.text.units import DAY
from tests.agents.mock_server import MockServer, Say
from tests.scout import (
    DECLINE,
    MEND,
    PROGRAM,
    add_scores,
    calls,
    reply,
    setup,
    stored,
    transcript,
    wobble,
    writes,
)
from tests.support import SHARED, Clock, needs_shared


@pytest.fixture
def analysed(repo, drive):
    """An engine, its drift run over a decline, and what that proposed."""

    def analyse(live=(), **keys):
        setup(repo, **keys).write(dict(live))
        driver = drive()
        add_scores(driver.store, DECLINE, notes="Acme was overlooked.")
        run = driver.run("trend")
        assert run.status == "finished", run.error
        return driver, run, driver.store.proposals.get(run.proposal or "")

    return analyse


def test_with_nothing_notable_a_schedule_calls_no_agent_and_the_operator_gets_the_weakest(repo, drive):
    setup(repo, trend={"on": [{"every": "1d"}]})
    driver = drive(clock := Clock(), armed=True)
    assert "no scores" in driver.output(driver.run("trend"))
    add_scores(driver.store, wobble(0.9, 30))
    clock.now += DAY
    driver.settle()
    run = driver.store.runs.last(workflow="trend")
    assert (run.trigger, run.status, run.proposal, driver.store.calls.count()) == (
        "every",
        "finished",
        None,
        0,
    )
    proposal = driver.store.proposals[driver.run("trend").proposal]
    assert "Depth is the weakest" in proposal.body and proposal.measure.data["criteria"] == ["Depth"]


def test_the_analyst_gets_the_program_once_bad_runs_a_good_run_and_corrections(repo, drive):
    setup(repo, scout={"prompt": "{{input}}\nScan the rivals."})
    driver = drive()
    add_scores(driver.store, wobble(0.85, 20))
    runs = [
        driver.run("scout", f"{word}\n{reply(score)}")
        for word, score in (("fine", 1), ("poor", 0.1), ("bad", 0))
    ]
    with Supervisor(repo.root) as jumar:
        jumar.rescore(runs[1].id, {"Coverage": 0.2}, "It skipped Acme.")
    driver.gate.reject(driver.run("trend").proposal, "No.")
    seen = transcript(driver, driver.run("trend"))
    assert "Scan the rivals." in seen.partition("# Bad runs")[0]
    bad, good = seen.partition("# Bad runs")[2].split("# The best run")
    assert all(seen.count(line) == 1 for line in ("Cite every claim.", "Keep it short."))
    assert "its output\npoor" in bad and "its output\nbad" in bad and "its output\nfine" in good
    assert "Coverage 0.20 (the judge gave 0.10). The note: It skipped Acme." in good
    assert len(set(re.findall(r"Run (\S+?)[,:] ", seen))) <= 9


def test_the_proposal_cites_runs_and_the_analyst_learns_of_earlier_decisions(repo, analysed):
    driver, run, proposal = analysed()
    text = repo.read(proposal.file)
    assert all(part in text for part in ("Coverage fell 2", "day-2", "## Proposed program.md edit", "fuller"))
    assert "Acme was overlooked." in transcript(driver, run) and repo.read("program.md") == PROGRAM
    driver.gate.reject(proposal.id, "Filings cost money.")
    assert "Filings cost money." in transcript(driver, driver.run("trend"))


@pytest.mark.parametrize(
    ("analyst", "words"),
    [
        (writes(PROGRAM.replace("5 main", "2 main")), '"Objective", which is closed'),
        (writes(PROGRAM.replace("## Constraints", "## Hints")), "Constraints"),
        (writes(PROGRAM.replace("short.", "short.\n\n## Constraints\nNone.")), "Constraints"),
        (writes(PROGRAM.replace("short.", "short.\n```")), "code fence or comment"),
        (writes(PROGRAM.replace("short.", "short.\n<!--")), "code fence or comment"),
        (writes(PROGRAM.replace("all tracked", "some")), "more than numbers"),
        (writes(PROGRAM.replace("Ask before", "Go on")), "Budget"),
        (writes("---\nextends: mine.md\n---\n" + PROGRAM), "front matter"),
        (f"{MEND}; echo x > other", "other is not program.md"),
        ("rm program.md; echo Gone", "deleted"),
    ],
    ids=range(10),
)
def test_an_edit_of_what_is_closed_is_refused_with_the_reason(repo, analysed, analyst, words):
    driver, _, proposal = analysed(analyst=analyst)
    assert proposal.status == "refused" and words in proposal.reason
    with pytest.raises(JumarError, match="refused"):
        driver.approve(proposal.id)
    assert repo.read("program.md") == PROGRAM


def test_a_refused_analyst_tries_again_from_the_start(analysed):
    analyst = f"if grep -q 'was refused'; then {MEND}; else sed -i 's/5 main/2 main/' program.md; fi"
    driver, _, proposal = analysed(analyst=analyst)
    assert proposal.status == "pending" and "2 main" not in driver.store.proposals.diff(proposal.id)
    assert "earlier try was refused" in proposal.flags[0]


@pytest.mark.parametrize("edit", [MEND, "echo 'No edit helps.'"])
def test_a_view_of_the_goal_reaches_the_operator_as_a_comment(repo, analysed, edit):
    driver, run, proposal = analysed(analyst=f"{edit}; echo '**Comment:** Five are too many.'")
    assert "Five are too many." in run.flags[0] and "Five are too many." in driver.output(run)
    assert "Five are too many." in repo.read(proposal.file) if edit == MEND else not proposal


def test_editable_opens_a_section_and_protect_closes_one_even_later(repo, analysed):
    driver, _, proposal = analysed(
        analyst="sed -i 's/Ask before/Think of/' program.md", trend={"editable": ["Budget"]}
    )
    assert proposal.status == "pending"
    setup(repo, trend={"editable": ["Budget"], "protect": ["Budget"]})
    with pytest.raises(JumarError, match="closed"):
        driver.approve(proposal.id)
    assert (driver.store.proposals[proposal.id].status, repo.read("program.md")) == ("refused", PROGRAM)


@pytest.mark.parametrize("mine", ["- Keep it brief.", "- Keep it short.\n\nMine."])
def test_the_analyst_edits_the_live_program_and_the_edit_waits_for_its_commit(repo, analysed, mine):
    live = PROGRAM.replace("- Keep it short.", mine)
    driver, _, proposal = analysed(live={"program.md": live})
    assert " " + mine.split("\n")[0] in driver.store.proposals.diff(proposal.id)
    with pytest.raises(JumarError, match="uncommitted edits in program"):
        driver.approve(proposal.id)
    assert (driver.store.proposals[proposal.id].status, repo.read("program.md")) == ("pending", live)
    repo.commit({"program.md": live})
    driver.approve(proposal.id)
    assert repo.read("program.md") == live.replace("the news", "the filings")


def test_a_program_that_was_never_committed_waits_too(repo, analysed):
    driver, _, proposal = analysed(
        live={"new.md": PROGRAM}, scout={"program": "new.md"}, analyst=MEND.replace("program.md", "new.md")
    )
    with pytest.raises(JumarError, match="uncommitted edits in new"):
        driver.approve(proposal.id)
    assert driver.store.proposals[proposal.id].status == "pending"


def test_a_program_behind_a_link_is_edited_where_it_lies(repo, analysed):
    (repo.root / "AGENTS.md").symlink_to("program.md")
    repo.git("add", "AGENTS.md")
    driver, _, proposal = analysed(scout={"program": "AGENTS.md"})
    driver.approve(proposal.id)
    assert "filings" in repo.read("AGENTS.md") and (repo.root / "AGENTS.md").is_symlink()


def test_an_inherited_program_is_shown_and_out_of_reach(repo, analysed):
    files = {
        "org.md": "## Constraints\n- Obey the law.\n",
        "program.md": "---\nextends: org.md\n---\n" + PROGRAM,
    }
    driver, run, proposal = analysed(files=files, analyst="sed -i /law/d org.md")
    assert proposal.status == "refused" and "Obey the law." in transcript(driver, run)
    shown = repo.jumar("check").stdout
    assert shown.count("Obey the law.") == 1 and "Obey the law." in repo.jumar("check", "scout").stdout
    assert shown.index("Obey the law.") < shown.index("Cite every claim.")
    assert (
        "Open: Strategies, Improvement Loop" in shown
        and "Closed: Scout, Objective, Constraints, Budget" in shown
    )


@needs_shared
def test_a_real_program_is_closed_until_a_section_is_listed(repo):
    text = (SHARED / "data/real/199-biotechnologies+autoresearch-cli__program.md").read_text()
    assert (
        "list a heading under `editable`"
        in setup(repo, files={"program.md": text}).jumar("check", "trend", code=1).stdout
    )
    setup(repo, files={"program.md": text}, trend={"editable": ["Ideas to Explore"]})
    assert "Open: Ideas to Explore\n" in repo.jumar("check", "trend").stdout


def test_a_schedule_asks_no_agent_while_an_edit_waits_or_is_followed_up(repo, drive):
    setup(repo, trend={"on": [{"every": "1d"}]})
    driver = drive(clock := Clock(), armed=True)
    driver.settle()

    def next_day(*scores):
        clock.now += DAY
        add_scores(driver.store, scores)
        driver.settle()
        return driver.output(driver.store.runs.last(workflow="trend"))

    assert "is pending" in next_day(*DECLINE)
    assert "no new scores" in next_day()
    assert "waits for you" in next_day(0.6)
    driver.approve(driver.store.proposals.last().id)
    assert "being followed up" in next_day(0.6)
    assert calls(driver, "analyst") == 1


def test_asked_again_it_keeps_one_live_proposal(analysed):
    driver, _, _ = analysed()
    driver.run("trend")
    assert [each.status for each in driver.store.proposals.find()] == ["superseded", "pending"]


def test_a_plain_model_can_be_judge_and_analyst(repo, drive):
    mended = PROGRAM.replace("the news", "the filings")
    judged = iter([Say('{"scores": {"Coverage": 1, "Depth": 1}}', cut=True), Say(reply(0.6))])

    def answer(seen):
        return Say(f"Use filings\n```\n{mended}```") if "FILE: program.md" in seen.text else next(judged)

    with MockServer(answer) as server:
        setup(repo, score={"agent": "local"}, trend={"agent": "local"})
        table = f'\n[agents.local]\nuse = "model"\nmodel = "tiny"\nbase_url = "{server.url}/v1"\n'
        repo.commit({"jumar.toml": repo.read("jumar.toml") + table})
        driver = drive()
        add_scores(driver.store, DECLINE)
        driver.run("scout", "work")
        driver.approve(driver.run("trend").proposal)
    assert (stored(driver)[-1].scores["Coverage"], repo.read("program.md")) == (0.6, mended)


@pytest.mark.parametrize("converted", ["false", "true"])
def test_a_project_in_a_folder_with_windows_line_ends(repo, drive, converted):
    repo.git("config", "core.autocrlf", converted)
    top, repo.root = repo.root, repo.root / "bot"
    setup(repo, files={"program.md": PROGRAM.replace("\n", "\r\n")})
    driver = drive()
    add_scores(driver.store, DECLINE)
    proposal = driver.approve(driver.run("trend").proposal)
    assert repo.git("show", "--name-only", "--format=").split() == ["bot/program.md", f"bot/{proposal.file}"]
    assert b"filings first.\r\n" in (top / "bot/program.md").read_bytes()
