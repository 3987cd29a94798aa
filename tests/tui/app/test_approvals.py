from contextlib import nullcontext

from textual import events

from tests.toy import config, put, search, task


def offer(repo, jumar, **commands):
    """A proposal from each command, oldest first."""
    workflows = {name: task(command) for name, command in commands.items()}
    repo.commit({"jumar.toml": config(**workflows), "app.py": "size = 1\nname = 'x'\n"})
    return [jumar.run(name).proposal for name in commands]


def status(jumar, id):
    return jumar.store.proposals[id].status


async def test_approve_undo_reject_and_browse(repo, jumar, console):
    grow, note = offer(repo, jumar, grow="sed -i s/1/2/ app.py", note="echo hello > note.txt")
    async with console(size=(80, 24)) as operator:
        await operator.see("2 waiting")
        operator.press("a")  # on the overview it only leads to the diff
        await operator.see("- size = 1", "+ size = 2")
        assert status(jumar, grow) == "pending"
        operator.press("a")
        await operator.see("Applied on main", "✓ applied")
        assert repo.read("app.py").startswith("size = 2")
        operator.press("a")  # a key that bounces does not reach the next proposal
        await operator.see("This proposal is applied")
        operator.press("z", "y")
        await operator.see("← undone")
        assert repo.read("app.py").startswith("size = 1")
        operator.press("j", "r", *"a bad ideax", "backspace", "!", "enter")
        await operator.see("■ rejected")
        assert jumar.store.proposals[note].reason == "a bad idea!"
        operator.press("v")
        await operator.see("Past decisions", "a bad idea!", "hello")
        operator.press("/", *"undone", "enter")
        await operator.see("+ size = 2", without=["rejected"])


async def test_a_key_acts_only_on_the_proposal_that_was_on_the_screen(repo, jumar, console):
    first, other = offer(repo, jumar, grow="sed -i s/1/2/ app.py", note="echo hello > note.txt")
    async with console() as operator:
        operator.press("2")
        await operator.see("+ size = 2")
        newer = jumar.edit(first, jumar.store.proposals.diff(first).replace("size = 2", "size = 666")).id
        await operator.see("superseded", "+ size = 2", without=["666"])
        operator.press("a")
        await operator.see("This proposal is superseded")
        operator.press("j", "a")  # typed ahead of the screen
        await operator.see("before this diff was on your screen", "hello")
        assert [status(jumar, id) for id in (newer, other)] == ["pending", "pending"]
        operator.press("a")
        await operator.see("Applied")
        assert [status(jumar, id) for id in (newer, other)] == ["pending", "applied"]


async def test_a_diff_that_is_zoomed_out_of_view_is_not_approved(repo, jumar, console):
    _, note = offer(repo, jumar, grow="sed -i s/1/2/ app.py", note="echo hello > note.txt")
    async with console() as operator:
        operator.press("2", "+")
        await operator.see("Queue", "◆", without=["Evidence"])
        operator.press("j")
        await operator.until(lambda: operator.app.screen.preview.subject == note)
        await operator.see("Queue")
        operator.press("a")
        await operator.see("before this diff was on your screen", "hello")
        assert status(jumar, note) == "pending"


async def test_a_key_from_behind_a_stalled_link_approves_nothing_new(repo, jumar, console):
    repo.commit({"jumar.toml": config(note=task("echo hello > note.txt"))})
    async with console() as operator:
        operator.app.post_message(events.CursorPosition(0, 0))  # this terminal answers
        operator.press("2")
        await operator.see("Nothing waits")
        id = jumar.run("note").proposal
        await operator.see("hello")  # sent, but the terminal has not confirmed it
        operator.press("a")
        await operator.see("before this diff was on your screen")
        assert status(jumar, id) == "pending"
        operator.app.post_message(events.CursorPosition(0, 0))
        operator.press("a")
        await operator.see("Applied")


async def test_an_edit_waits_for_its_own_approval_and_a_bad_one_is_not_lost(
    repo, jumar, console, monkeypatch
):
    offer(repo, jumar, grow="sed -i s/1/2/ app.py")
    async with console() as operator:
        monkeypatch.setattr(operator.app, "suspend", nullcontext)  # there is no terminal to hand over
        operator.press("2")
        await operator.see("+ size = 2")
        monkeypatch.setenv("VISUAL", "sed -i -e s/size.=.2/size=33/ -e s/^-size/-typo/")
        operator.press("e")
        await operator.see("does not apply")
        monkeypatch.setenv("VISUAL", "sed -i s/^-typo/-size/")
        operator.press("e")
        await operator.see("+ size=33", "Edited by the operator")
        assert repo.read("app.py").startswith("size = 1")
        operator.press("a")
        await operator.see("Applied")
        assert repo.read("app.py").startswith("size=33")


async def test_a_proposal_that_failed_to_apply_stays_in_the_queue(repo, jumar, console):
    (grow,) = offer(repo, jumar, grow="sed -i s/1/2/ app.py")
    repo.commit({"app.py": "size = 3\n"})
    repo.jumar("approve", grow, code=1)
    async with console() as operator:
        operator.press("2")
        await operator.see("Queue", "failed", "+ size = 2")


async def test_a_failure_to_apply_is_explained(repo, jumar, console):
    offer(repo, jumar, grow="sed -i s/1/2/ app.py")
    repo.write({"app.py": "mine\n"})
    async with console() as operator:
        operator.press("2")
        await operator.see("+ size = 2")
        operator.press("a")
        await operator.until(lambda: operator.app.message and operator.app.message.tone == "wrong")
        assert "app.py" in operator.app.message.text
        assert repo.read("app.py") == "mine\n"


async def test_modes_links_and_binaries_are_spelled_out_and_jumped_to(repo, jumar, console):
    command = "chmod +x app.py; printf '\\0\\1' > blob.bin; seq 200 > long.txt; ln -s app.py zlink"
    offer(repo, jumar, odd=command)
    async with console() as operator:
        operator.press("2")
        await operator.see(
            "Mode changed from 100644 (an ordinary file) to 100755 (executable)", "Binary file"
        )
        operator.press(">", ">", ">")
        await operator.see("Symbolic link to app.py", "zlink  4/4")
        operator.press("{")
        await operator.see("long.txt  3/4", without=["Symbolic"])
        operator.press("enter", "/", *"150", "enter")
        await operator.see("150 + 150")


async def test_a_read_only_app_changes_nothing(repo, jumar, console):
    (id,) = offer(repo, jumar, grow="sed -i s/1/2/ app.py")
    async with console(read_only=True) as operator:
        operator.press("2")
        await operator.see("read-only", "+ size = 2")
        operator.press("a", "r", "e", "1", "s", "p", "x", "c", "6", "e", "2")
        await operator.see("This view is read-only", "+ size = 2")
        await operator.until(lambda: not operator.app.session.running)
    assert (status(jumar, id), len(jumar.runs()), jumar.status().holds) == ("pending", 1, {})
    assert not (repo.root / "directives.json").exists()


async def test_leave_a_commit_out_send_one_back_and_land_the_rest_on_a_branch(repo, jumar, console):
    obey = "sed -n 's/^+6$/echo 2 > src\\/bonus/p' | sh; echo A smaller bonus\n"  # it needs the quoted line
    total = "cat src/* | awk '{ sum += $1 } END { print sum }'"
    search(repo, put(11), put(12), "echo 6 > src/bonus", verify=total, files={"obey.sh": obey})
    first = jumar.run("up").proposal
    repo.write({"jumar.toml": repo.read("jumar.toml").replace("agent.sh", "obey.sh")})
    async with console(size=(80, 24)) as operator:
        operator.press("2")
        await operator.see("2 files")
        operator.press("c", "x")
        await operator.see("[ ] #1 Move 1", "+ 11", "! #2 ", "depends on", without=["bonus"])
        operator.press("X", "j", "x", "r")
        await operator.see("bans 1 change from later searches, and spares the other 2", "#2 Move 2")
        operator.press("escape", "j")
        await operator.see("75% of the gain", "before", "commit ", "+ 6")
        operator.press("m", *"bonus:1", "enter", *"Too much", "enter")
        await operator.see("has taken its place. Read", "10 → 14", "+ 2")
        operator.press("a")
        await operator.see("These are left out", "#2 Move 2")  # its box has outlived the revision
        operator.press("y")
        await operator.see("has taken its place. Read", "10 → 13", "+ 11")
        operator.press("c")
        await operator.see("1 file ")
        operator.press("a")
        await operator.see("An approval is of the whole", "2 files")
        operator.press("l", "down", "enter", *"mine", "enter")
        await operator.see("It is on the branch mine")
        operator.press("1")
        await operator.see("Improved  up: ")
    assert repo.git("log", "--format=%s", "main..mine").splitlines() == ["A smaller bonus", "Move 1"]
    assert "About line 1 of src/bonus" in jumar.proposal(jumar.proposal(first).successor).rationale
