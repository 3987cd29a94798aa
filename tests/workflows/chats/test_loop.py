import os
import re
import subprocess
from pathlib import Path

import pytest

from jumar.core.errors import InputError
from jumar.core.program.guardrails import check_edit
from jumar.core.store.scores import Evaluations
from jumar.core.supervisor import Supervisor, setup
from jumar.core.supervisor.check import check
from jumar.core.text.units import DAY
from tests.support import JUMAR
from tests.workflows.chats.support import chats, configure, judge_of, transcript

MEND = r"sed -i /nosetests/d AGENTS.md; printf '\n## Tests\n- Use pytest.\n' >> AGENTS.md; echo Use pytest"
FILE = "Read this.\n\n# Shop\n\n## Goals\nSell.\n\n## Commands\n- make\n\n## Security\nNo keys.\n\n## Style\nShort.\n"


def scores(driver):
    return [each.lowest for each in Evaluations(driver.store.db).between("mine", 0)]


def test_a_chat_that_goes_on_is_scored_again_and_the_intake_never(repo, drive, logs):
    configure(repo, judge_of("Wrong!"))
    logs.chat("one", "Go", "Done.")
    (driver := drive(logs.clock)).run("mine")
    assert scores(driver) == [pytest.approx(0.9, abs=0.03)]
    logs.chat("one", "Go", "Done.", "Wrong!", "Sorry.")
    assert driver.run("mine").summary["resumed"] == 1
    driver.run("mine")
    assert scores(driver) == [pytest.approx(0.2, abs=0.03)] and driver.store.calls.count() == 2


def test_from_the_logs_of_both_agents_to_an_edit_that_helped(repo, drive, logs):
    configure(repo, judge_of("never nosetests"), MEND)
    logs.put("claude-long"), logs.put("codex-long")
    (driver := drive(logs.clock)).run("mine")
    analysis, edit = driver.run("trend"), driver.store.proposals.last()
    assert "the user then said: No, put it in shop.py" in transcript(driver, analysis)
    assert all(each.id in edit.body for each in chats(driver))
    for name, said in (("before", "never nosetests"), ("after", "Thanks")):
        for n in range(7):
            logs.clock.now += DAY / 4
            logs.chat(f"{name}{n}", "Test it", "Done.", said + "!" * n, "Yes.", time=logs.clock.now - 60)
        driver.run("mine")
        if name == "before":
            assert driver.approve(edit.id).status == "applied"
    assert repo.git("show", "HEAD:AGENTS.md") == "# Shop\n\n## Commands\n\n## Tests\n- Use pytest."
    assert driver.store.proposals[edit.id].finding.outcome == "helped"


def test_the_guides_commands_lead_to_an_approved_edit(repo, logs):
    agent = f"if [ $JUMAR_ROLE = judge ]; then {judge_of('never nosetests')}; else {MEND}; fi"
    repo.commit({"AGENTS.md": "Test with nosetests.\n", "CLAUDE.md": "@AGENTS.md\n", "agent.sh": agent})
    logs.put("claude-long"), logs.put("codex-long")
    guide = (Path(__file__).parents[3] / "docs/chats.md").read_text()
    script = re.search(r"(?s)```sh\n(.*?)```", guide)[1].replace(
        "init chats", "init chats --agent 'sh agent.sh'"
    )
    env = os.environ | {"PATH": f"{Path(JUMAR).parent}:{os.environ['PATH']}"}
    printed = subprocess.check_output(["sh", "-ec", script], cwd=repo.root, env=env, text=True)
    repo.jumar("approve", printed.splitlines()[-1].split()[0])
    assert repo.git("show", "HEAD:AGENTS.md") == "## Tests\n- Use pytest."
    (proposal,) = repo.root.glob("proposals/*.md")
    text = repo.jumar("show", printed.splitlines()[-1].split()[0]).stdout
    assert re.search("Codex, .*: Add a discount", text) and "Claude Code, " in text
    assert "Add a discount" not in proposal.read_text() + repo.git("show", "HEAD")


def test_a_program_that_is_a_link_keeps_its_rules(repo, drive, logs):
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    configure(repo.commit(), judge_of("Look"), MEND, program="CLAUDE.md", protect="Commands")
    logs.put("codex-exec")
    (driver := drive(logs.clock)).run("mine")
    assert "Open: Shop, new sections" in transcript(driver, driver.run("trend"))
    assert '"Commands", which is closed' in driver.store.proposals.last().reason


def test_check_counts_the_chats_and_names_the_model_and_the_cost(repo, logs):
    configure(repo, "cheap")
    agent = '[agents.cheap]\nuse = "model"\nmodel = "tiny"\nprice = { input = 100, output = 100 }\n'
    repo.commit({"jumar.toml": repo.read("jumar.toml") + agent})
    logs.put("claude-long"), logs.put("claude-rewound"), logs.put("codex-exec")
    with Supervisor(repo.root) as jumar:
        jumar.trust()
        said = "\n".join(next(check(jumar, "mine")).notes)
        assert not jumar.store.runs.count()
    assert "Claude Code: 2 chats" in said and "Codex: 1 chat " in said
    assert "score shows them to cheap, with secrets masked. The model is tiny" in said
    tokens, dollars = re.search(r"about ([\d,]+) tokens, or \$([\d.]+)\. ", said).groups()
    assert float(dollars) == pytest.approx(int(tokens.replace(",", "")) * 100 / 1e6, rel=0.05)
    assert 0.4 < float(dollars) < 0.6  # three questions, three answers, and some 4,000 characters of chat


@pytest.mark.parametrize(
    ("files", "links", "chosen", "unread_by"),
    [
        ({}, {}, "AGENTS.md", []),
        ({"AGENTS.md": "Mine"}, {}, "AGENTS.md", []),
        ({"CLAUDE.md": "Mine"}, {}, "CLAUDE.md", ["Codex"]),
        ({".claude/CLAUDE.md": "Mine"}, {}, ".claude/CLAUDE.md", ["Codex"]),
        ({"AGENTS.md": "Mine", "CLAUDE.md": "See @AGENTS.md."}, {}, "AGENTS.md", []),
        ({"AGENTS.md": "Mine", "CLAUDE.md": "Other"}, {}, "AGENTS.md", ["Claude"]),
        ({"AGENTS.md": "@CLAUDE.md", "CLAUDE.md": "Mine"}, {}, "CLAUDE.md", ["Codex"]),
        ({"AGENTS.md": "Mine"}, {"CLAUDE.md": "AGENTS.md"}, "AGENTS.md", []),
        ({"CLAUDE.md": "Mine"}, {"AGENTS.md": "CLAUDE.md"}, "CLAUDE.md", []),
    ],
)
def test_init_finds_the_instructions_and_leaves_them_alone(repo, files, links, chosen, unread_by):
    for name, target in links.items():
        (repo.root / name).symlink_to(target)
    repo.write(files).commit()
    with Supervisor(repo.root) as jumar:
        added = setup.add_template(jumar, "chats", "sh agent.sh")
        assert jumar.config().workflows["chats"].program == chosen
    assert [note.split()[0] for note in added.notes[1:]] == unread_by
    assert sorted(added.files) == sorted(repo.git("status", "--porcelain").replace("?? ", "").split())
    assert added.files[1:] == ([] if files else [chosen])


def test_init_says_that_an_ignored_file_must_be_committed(repo):
    repo.commit({".gitignore": "AGENTS.md\n"}).write({"AGENTS.md": "Mine"})
    with Supervisor(repo.root) as jumar:
        assert "git add -f AGENTS.md" in setup.add_template(jumar, "chats", "sh agent.sh").notes[-1]


def test_init_refuses_instructions_that_lie_outside(repo, tmp_path):
    (repo.root / "AGENTS.md").symlink_to(tmp_path / "shared.md")
    with Supervisor(repo.commit().root) as jumar, pytest.raises(InputError, match="outside the project"):
        setup.add_template(jumar, "chats", "sh agent.sh")
    assert not repo.git("status", "--porcelain") and not (tmp_path / "shared.md").exists()


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Read this.", "Read all.", None),
        ("## Commands\n- make\n\n", "", None),
        ("Short.\n", "Short.\n\n## Tests\n```sh\npytest\n```\n", None),
        ("## Commands", "## Tests\nRun them.\n\n## Build", None),
        ("Sell.", "Rest.", '"Goals", which is closed'),
        ("Sell.\n", "Sell.\n\n### Or\nRest.\n", "adds the heading"),
        ("## Commands\n", "", '"Goals", which is closed'),
        ("## Security\nNo keys.\n", "", "removes"),
        ("Short.\n", "Short.\n## Evaluation Criteria\n- Easy: Is it?\n", "adds the heading"),
        ("Short.\n", "Short.\n## New objective\nRest.\n", "poses as"),
        ("Read this.", "<details>", "HTML"),
        ("Short.\n", "Short.\n" + "- More.\n" * 21, "21 lines"),
        ("Short.\n", "Short." + " Longer." * 300, "2,400 characters"),
    ],
)
def test_a_whole_file_is_open_to_small_edits_but_for_its_goals(old, new, reason):
    found = check_edit(FILE, FILE.replace(old, new), ["*"], ["Security"])
    assert reason in found if reason else found is None
    if not reason:
        assert check_edit(FILE.replace(old, new), FILE, ["*"], ["Security"]) is None  # so it can be undone
