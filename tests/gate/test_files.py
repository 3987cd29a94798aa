import os
import random

import pytest

from jumar.core.errors import JumarError
from jumar.core.gate import checkout, inbox
from jumar.core.gate.proposal_file import parse_proposal
from jumar.core.store.facts import PROBLEM
from jumar.core.store.proposals import EditRules, Patch, Proposal
from tests import toy
from tests.formats.samples import PROGRAM
from tests.formats.test_guardrails import Reader, edited
from tests.scout import tick

FILE = "proposals/2027-01-02-filings.md"
DROPPED = """\
---
status: pending
created: 2027-01-02
---
- [ ] Approve this proposal

## What changed
Coverage fell.

## Proposed program.md edit
```diff
--- a/program.md
+++ b/program.md
@@ -1,9 +1,2 @@
 ## Strategies
-- Search the news first.
+- Search the filings first.
 - Keep it short.
```

## Rationale
They are fuller.
"""
TICKED = DROPPED.replace("[ ]", "[x]")
MENDED = PROGRAM.replace("the news", "the filings")


class Desk:
    """A project whose operator works in proposals/."""

    def __init__(self, repo, driver):
        self.repo, self.driver, self.store = repo, driver, driver.store

    def save(self, text, name=FILE):
        path = self.repo.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.look(name)

    def change(self, old, new, name=FILE):
        assert old in self.repo.read(name)
        return self.save(self.repo.read(name).replace(old, new), name)

    def tick(self, name=FILE):
        tick(self.repo, name)
        return self.look(name)

    def look(self, name=FILE):
        self.driver.settle()
        return self.store.proposals.last(file=name)

    def file(self, name=FILE):
        return parse_proposal(self.repo.read(name))

    @property
    def problems(self):
        return " ".join(self.store.facts(PROBLEM).values())

    @property
    def untouched(self):
        return self.repo.read("program.md") == PROGRAM and self.repo.git("rev-list", "--count", "HEAD") == "1"


@pytest.fixture
def desk(repo, drive):
    make = toy.task("echo theirs > notes; echo Write notes", scope=["notes"])
    config = toy.config(make=make, gated=toy.task("true", approval=True))
    return Desk(repo.commit({"program.md": PROGRAM, "jumar.toml": config, "other": "one\n"}), drive())


@pytest.mark.parametrize("form", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_dropped_file_joins_the_queue_and_a_tick_makes_one_commit_of_two_files(repo, desk, form):
    assert desk.save(form(DROPPED)).status == "pending" and desk.untouched
    repo.write({"other": "staged\n"}).git("add", "other")
    assert desk.tick().status == "applied"
    assert repo.read("program.md") == MENDED
    assert repo.git("show", "--name-only", "--format=").split() == ["program.md", FILE]
    assert (repo.git("rev-list", "--count", "HEAD"), repo.git("status", "--porcelain")) == ("2", "M  other")
    file = desk.file()
    assert (file.status, file.ticked, file.rationale) == (
        "applied",
        True,
        "They are fuller.",
    ) and file.applied


def test_a_tick_from_an_editor_that_never_saw_the_id_counts_once(repo, desk):
    desk.save(DROPPED)
    for _ in range(2):
        assert desk.save(TICKED).status == "applied"
    assert (desk.store.proposals.count(), repo.git("status", "--porcelain")) == (1, "")


def test_a_file_that_comes_ticked_waits_for_a_new_approval_however_often_it_comes(desk):
    for _ in range(2):
        assert desk.save(TICKED).status == "pending" and desk.untouched
        assert not desk.file().ticked and "does not count" in desk.file().reason
    assert desk.tick().status == "applied" and not desk.file().reason


def test_unticking_and_ticking_is_a_new_approval(desk):
    assert [desk.save(text).status for text in (TICKED, DROPPED, TICKED)] == ["pending", "pending", "applied"]


def test_a_changed_diff_waits_for_a_new_approval(repo, desk):
    shown = desk.save(DROPPED)
    buffer = repo.read(FILE).replace("filings first", "forums first").replace("[ ]", "[x]")
    for _ in range(2):
        assert desk.save(buffer).status == "pending" and desk.untouched
    with pytest.raises(JumarError, match="superseded"):
        desk.driver.approve(shown.id)
    assert desk.tick().status == "applied" and "forums" in repo.read("program.md")


def test_a_file_that_is_read_in_the_middle_of_a_save_fails_nothing(repo, desk):
    shown, text = desk.save(DROPPED), repo.read(FILE)
    assert desk.save("") == shown
    assert desk.save(text.replace("[ ]", "[x]")).status == "applied"


def test_other_words_and_blanks_may_change(desk):
    shown = desk.save(DROPPED)
    assert desk.change("fuller", "much fuller").id == desk.change("short.\n", "short.  \n").id == shown.id


def test_ticking_a_refused_one_does_nothing_whatever_its_status_says(desk):
    text = DROPPED.replace("## Strategies", "## Constraints").replace(
        "Search the news first", "Cite every claim"
    )
    refused = desk.save(text.replace(" - Keep it short.\n", ""))
    assert refused.status == "refused" and "Constraints" in desk.file().reason
    assert desk.tick().status == desk.change("status: refused", "status: pending").status == "refused"
    assert desk.tick().status == desk.file().status == "refused" and desk.untouched and not desk.file().ticked


@pytest.mark.parametrize(
    ("more", "status", "words"),
    [
        ("--- a/other\n+++ b/other\n@@\n-one\n+two\n", "refused", "other is not program.md"),
        ("--- /dev/null\n+++ b/../outside\n@@\n+x\n", "failed", "outside the project"),
        ("@@\n-No such line.\n+x\n", "failed", "hunk 2"),
    ],
)
def test_a_diff_that_cannot_be_applied_whole_changes_nothing(desk, more, status, words):
    proposal = desk.save(DROPPED.replace("```\n\n## Rat", f"{more}```\n\n## Rat"))
    assert proposal.status == desk.file().status == status and words in desk.file().reason.lower()
    assert desk.tick().status == status and desk.untouched


def test_a_failed_file_can_be_mended(desk):
    assert desk.save(DROPPED.replace("the news", "the newz")).status == "failed"
    assert desk.change("newz", "news").status == "pending"
    assert desk.tick().status == "applied"


def test_a_diff_that_no_longer_applies_fails_and_may_be_ticked_again(repo, desk):
    desk.save(DROPPED)
    repo.commit({"program.md": PROGRAM.replace("the news", "the web")})
    assert desk.tick().status == "failed" and "conflicts" in desk.file().reason
    assert "the web" in repo.read("program.md")
    repo.commit({"program.md": PROGRAM})
    assert desk.tick().status == "applied"


def test_an_uncommitted_edit_of_the_program_is_never_swept_in(repo, desk):
    desk.save(DROPPED)
    repo.write({"program.md": PROGRAM + "Mine.\n"})
    assert desk.tick().status == "pending" and "uncommitted edits in program.md" in desk.file().reason
    assert (repo.read("program.md"), repo.git("rev-list", "--count", "HEAD")) == (PROGRAM + "Mine.\n", "1")
    repo.git("commit", "-qam", "Mine")
    assert desk.tick().status == "applied" and repo.read("program.md") == MENDED + "Mine.\n"


def test_the_file_follows_each_decision(repo, desk):
    id = desk.save(DROPPED).id
    desk.driver.approve(id)
    desk.driver.gate.undo(id)
    assert (desk.look().status, desk.file().status, desk.file().ticked) == ("undone", "undone", False)
    assert desk.tick().status == "undone" and repo.read("program.md") == PROGRAM


def test_a_rejected_one_stays_rejected_and_a_new_file_of_its_name_is_new(repo, desk):
    desk.save(DROPPED)
    buffer = repo.read(FILE)
    rejected = desk.change("status: pending", "status: rejected")
    assert (
        desk.save(buffer.replace("[ ]", "[x]")).status == desk.file().status == "rejected" and desk.untouched
    )
    assert desk.save(DROPPED).id != rejected.id and desk.file().status == "pending"


def test_a_file_may_be_renamed_or_deleted_but_a_copy_approves_nothing(repo, desk):
    id = desk.save(DROPPED).id
    assert (
        not desk.save(repo.read(FILE).replace("[ ]", "[x]"), "proposals/copy.md")
        and "a copy" in desk.problems
    )
    (repo.root / "proposals/copy.md").unlink()
    (repo.root / FILE).rename(repo.root / "proposals/moved.md")
    assert desk.look("proposals/moved.md").id == id and desk.untouched and not desk.problems
    (repo.root / "proposals/moved.md").unlink()
    desk.look()
    assert desk.driver.approve(id).status == desk.file("proposals/moved.md").status == "applied"


@pytest.mark.parametrize(
    ("text", "words"), [("Hello", "no ```diff"), (b"\xff\xfe", "UTF-8"), (DROPPED[:200], "never closed")]
)
def test_an_unreadable_file_is_reported_and_left_alone(repo, desk, text, words):
    assert not desk.save(text) and words in desk.problems
    assert (repo.root / FILE).read_bytes() == (text if isinstance(text, bytes) else text.encode())
    assert desk.save(DROPPED).status == "pending" and not desk.problems


@pytest.mark.parametrize(
    ("old", "new"),
    [("filings first", "⟨U+D800⟩"), ("b/program.md", "b/⟨U+0000⟩"), ("program.md", "a" * 300)],
    ids=["half a character", "a NUL in a path", "a long path"],
)
def test_a_diff_that_the_system_cannot_take_blocks_no_other_file(repo, desk, old, new):
    repo.write({"proposals/0.md": DROPPED.replace("```diff", "```diff escaped").replace(old, new)})
    inbox.sync(desk.driver.gate, os.environ)
    assert "proposals/0.md could not be taken in" in desk.problems
    assert desk.save(DROPPED) and desk.tick().status == "applied"


def test_a_tick_that_meets_an_error_of_the_system_is_cleared_and_told_why(desk, monkeypatch):
    desk.save(DROPPED)
    monkeypatch.setattr(checkout, "require_clear", lambda *_: (desk.repo.root / "absent").stat())
    assert "No such file" in desk.tick().reason and not desk.file().ticked and desk.untouched


def test_a_name_that_is_not_text_blocks_no_other_file(repo, desk):
    (repo.root / "proposals").mkdir()
    (repo.root / "proposals/caf\udce9.md").write_text("")
    assert desk.save(DROPPED).status == "pending" and "caf" in desk.problems


def test_a_half_written_file_is_not_overwritten_by_a_decision(repo, desk):
    id = desk.save(DROPPED).id
    desk.change("fuller.", "fuller.\n```\nmy draft")
    desk.driver.gate.reject(id, "")
    assert "my draft" in repo.read(FILE)
    desk.change("my draft", "my draft\n```")
    assert desk.file().status == "rejected" and not desk.problems


def test_a_readme_and_the_records_of_another_clone_join_nothing(desk):
    desk.save("About this folder.", "proposals/README.md")
    desk.save(TICKED.replace("status: pending", "id: p0\nstatus: applied"))
    assert not desk.store.proposals.count() and not desk.problems


def test_a_start_is_approved_by_its_box(desk):
    run = desk.driver.run("gated")
    desk.tick(desk.store.proposals.last().file)
    assert desk.store.runs[run.id].status == "finished"


def test_an_edit_of_a_workflows_diff_keeps_its_rules_and_waits(repo, desk):
    name = desk.store.proposals[desk.driver.run("make").proposal].file
    assert desk.change("b/notes", "b/elsewhere", name).status == "refused"
    assert (
        desk.save(
            repo.read(name)
            .replace("b/elsewhere", "b/notes")
            .replace("+theirs", "+mine")
            .replace("[ ]", "[x]"),
            name,
        ).status
        == "pending"
    )
    assert desk.tick(name).status == "applied" and repo.read("notes") == "mine\n"


def test_a_workflows_diff_that_is_edited_to_nonsense_fails_until_it_is_restored(repo, desk):
    name = desk.store.proposals[desk.driver.run("make").proposal].file
    assert desk.change("+theirs", "-theirs", name).status == desk.tick(name).status == "failed"
    assert not (repo.root / "notes").exists()
    desk.change("-theirs", "+theirs", name)
    assert desk.tick(name).status == "applied"


def test_a_tick_made_while_no_engine_ran_is_honoured(repo):
    repo.commit({"program.md": PROGRAM}).write({FILE: DROPPED})
    assert [each["file"] for each in repo.json("approvals")["approvals"]] == [FILE]
    repo.jumar("stop")
    tick(repo, FILE)
    assert not repo.json("approvals")["approvals"] and repo.read("program.md") == MENDED


def test_no_generated_edit_that_gets_applied_changes_the_protected_text(repo, desk):
    """Each edit is made from the first program and may land on another that was applied since."""
    draw, gate, expected = random.Random(7), desk.driver.gate, Reader(PROGRAM).protected()
    first, applied, harmful = gate.project.git.head(), 0, 0
    for n in range(90):
        text = edited(draw)
        harmful += Reader(text).protected() != expected
        patch = Patch(
            base=first,
            tip=gate.project.git.write(first, {"program.md": text}, "Edit"),
            rules=EditRules(amends="program.md", audited=True),
        )
        proposal = gate.submit(Proposal(title=f"Edit {n}", effect=patch))
        if proposal.file:
            tick(repo, proposal.file)
            inbox.sync(gate, os.environ)
            (repo.root / proposal.file).unlink()
        assert Reader(repo.read("program.md")).protected() == expected, text
        if desk.store.proposals[proposal.id].status == "applied" and (applied := applied + 1) % 2 == 0:
            repo.commit({"program.md": PROGRAM})
    assert applied >= 8 and harmful >= 20


@pytest.mark.parametrize("name", ["vault", "set"])
def test_a_file_in_an_untrusted_project_runs_no_filter(repo, drive, tmp_path, name):
    repo.commit({"program.md": PROGRAM, ".gitattributes": f"program.md filter={name}\n"})
    (repo.root / "program.md").write_bytes(PROGRAM.replace("\n", "\r\n").encode())
    for step in ("clean", "smudge"):
        repo.git("config", f"filter.{name}.{step}", f"touch {tmp_path}/ran; cat")
    desk = Desk(repo, drive(trusted=False))
    assert desk.save(DROPPED) or "`jumar trust`" in desk.problems
    assert not (tmp_path / "ran").exists()
    desk.driver.trust()
    assert desk.save(DROPPED + "\n").status == "pending" and not desk.problems
