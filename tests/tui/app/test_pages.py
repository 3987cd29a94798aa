import json
import time

import pytest

from jumar.core.config.directives import ROLES
from jumar.core.store.runs import RunRecord
from jumar.core.store.scores import Evaluations, scored
from jumar.core.supervisor import Supervisor
from jumar.tui.widgets.bars import PAGES
from tests.support import Repo
from tests.toy import config, put, search, task

EMPTY = (
    "Press c to create",
    "Nothing waits for you",
    "No runs yet",
    "jumar init arena",
    "No chain has run",
    "every agent",
)


@pytest.mark.parametrize("size", [(80, 24), (200, 60), (20, 6)])
async def test_every_page_of_an_empty_project_takes_every_key(repo, console, size):
    repo.commit()
    async with console(size=size, read_only=True) as operator:
        for n, (name, advice) in enumerate(zip(PAGES, EMPTY, strict=True), 1):
            operator.press(str(n))
            await operator.until(lambda name=name: operator.app.current_mode == name)
            await operator.see(*([advice] if size[0] >= 80 else []))
            operator.press(*"jkgGJKnNy{}<>|tvvtazxR++", "tab", "escape", "?")
            await operator.see("Help")
            operator.press("escape")
        operator.press("]")
        await operator.until(lambda: operator.app.current_mode == PAGES[0])


async def test_a_search_is_started_watched_paused_and_stopped(repo, jumar, console):
    search(repo, put(11), "echo thinking hard; sleep 600")
    async with console() as operator:
        await operator.see("not run yet")
        operator.press("s")
        await operator.see("up #2", "optimizer", "thinking hard", "10 → 11 (+10.0%) so far", "1 running")
        operator.press("p")
        await operator.see("‖ up", "Paused up")
        operator.press("p")
        await operator.see("Resumed up")
        operator.press("t")
        await operator.see("Transcript", "thinking hard")
        operator.press("1", "x", "y")
        await operator.see("Stopped up", "1 waiting", "Latest")
    assert jumar.runs()[0].status == "stopped"


async def test_history_shows_each_attempt_with_its_diff_and_transcript(repo, jumar, console):
    search(repo, put(12), f"{put(7)}; seq -f 'line %g' 500; echo NEEDLE; seq 500", "echo oops > src/value")
    async with console(start="up") as operator:
        await operator.see("Evidence", "+ 12")  # the run that it was opened for leads to its diff
        operator.press("3")
        await operator.see("10 → 12", "✗ crash", "+ oops", "● kept")
        operator.press("j")
        await operator.see("○ discard", "- 12", "+ 7")
        operator.press("t", "enter", "/", *"needle", "enter")
        await operator.see("NEEDLE")
        operator.press("k", "k")
        await operator.see("line 499")
        operator.press("escape", "escape", "t", "/", *"keep", "enter")
        await operator.see("● keep", without=["Move 3"])
        operator.press("v")
        await operator.see("Runs", "3 attempts, 1 kept")


async def test_history_charts_each_metric_in_turn(repo, jumar, console):
    verify = "echo METRIC value=$(cat src/value); echo METRIC peak=$(($(cat src/value) * 7))"
    search(repo, put(12), verify=verify, metric="value", noise="low", probe=False)
    async with console(start="up") as operator:
        await operator.see("Evidence", "+ 12")
        operator.press("3", "m", "m")
        await operator.see("peak 70 → 84")
        operator.press("m")
        await operator.see("up  10 → 12")


async def test_a_long_history_is_paged_and_its_scores_are_charted(repo, console):
    repo.commit({"jumar.toml": config(scout=task("true"))})
    now = time.time()
    with Supervisor(repo.root) as jumar:
        runs = [
            RunRecord(id=f"r{n:04}", workflow="scout", kind="task", status="finished", created=now - 1000 + n)
            for n in range(1000)
        ]
        jumar.store.runs.merge(runs)
        Evaluations(jumar.store.db).merge(
            scored("scout", run.id, run.created, {"Coverage": 0.9 if n < 500 else 0.4}, program=str(n < 500))
            for n, run in enumerate(runs)
        )
        async with console(read_only=True) as operator:
            operator.press("3")
            await operator.see("1 of 1,000", "r0999", "Coverage 0.40!", "▼ program changed")
            operator.press("G", "k")
            await operator.see("999 of 1,000", "r0001", "0.90")
            jumar.store.runs.add(
                RunRecord(
                    id="rnew", workflow="scout", kind="task", status="failed", error="It broke", created=now
                )
            )
            await operator.see("1,000 of 1,001", "r0001")
            operator.press("1")
            await operator.see("Broke     scout: It broke", "1001 runs, of which 1 failed")


async def test_a_chain_is_released_resumed_and_rerun(repo, jumar, console, tmp_path):
    steps = {"first": task("echo one", approval=True), "second": task(f"cat {tmp_path}/key")}
    repo.commit({"jumar.toml": config(**steps, both={"kind": "chain", "steps": list(steps)})})
    async with console() as operator:
        operator.press(":", *"start bo", "enter", "5")
        await operator.see("for you: Start first", "to come", "0/2 waiting")
        operator.press("a")
        await operator.see("Approving lets this run of first start")
        operator.press("a", "5")
        await operator.see("1/2 failed", "✓ finished")
        (tmp_path / "key").write_text("two")
        operator.press("s")
        await operator.see("2/2 finished")
        operator.press("enter", "G", "R", "y")
        await operator.until(lambda: len(jumar.runs("second")) == 3)
    assert len(jumar.runs("first")) == 1


async def test_directives_never_overwrite_and_never_eat_typing(repo, console):
    def saved():
        return json.loads(repo.read("directives.json"))

    repo.commit({"directives.json": json.dumps({"all": "Be brief.", "judge": ["Be", "fair\x1b[8m."]})})
    async with console() as operator:
        operator.press("6")
        await operator.see("Be brief.", "No run failed")
        operator.press("e", *" No qx", "backspace", *"uips.", "enter", "2")
        await operator.see("* not saved")
        repo.write({"directives.json": json.dumps(saved() | {"task": "From elsewhere."})})
        await operator.see("From elsewhere.", "No quips.")
        operator.press("!", "ctrl+s")
        await operator.see("Saved")
        assert saved() == {
            "all": "Be brief. No quips.\n2!",
            "judge": ["Be", "fair\x1b[8m."],
            "task": "From elsewhere.",
        }

        operator.press(*" Mine.")
        await operator.see("* not saved")
        repo.write({"directives.json": json.dumps(saved() | {"all": "Theirs."})})
        operator.press("ctrl+s")
        await operator.see("It was changed elsewhere")
        assert saved()["all"] == "Theirs."
        operator.press("y", "escape", "q")
        await operator.see("is not saved")
        operator.press("s", "ctrl+s")
        await operator.see("Saved")
        assert saved()["all"] == "Theirs.\n\nBe brief. No quips.\n2! Mine."
        operator.press("j")
        assert "\x1b" not in await operator.see("fair\ufffd[8m")


async def test_the_form_makes_a_first_workflow(repo, console):
    repo.commit({"value": "3\n"})
    async with console(size=(80, 24)) as operator:
        fields = ("Reduce it", "value", "cat value", "", "", "tune")
        operator.press("c", *(key for text in fields for key in ("ctrl+u", *text, "enter")), "enter")
        await operator.see("reads as a decrease")
        assert not (repo.root / "jumar.toml").exists()
        operator.press("up", "up", "up", *"lower", "ctrl+s")
        await operator.see("Added improve", "not run yet")
        spec = operator.app.session.jumar.config().workflows["improve"]
    assert (spec.goal, spec.scope, spec.verify, spec.direction) == (
        "Reduce it",
        ("value",),
        "cat value",
        "lower",
    )


async def test_a_broken_config_is_told_and_its_repair_is_seen(repo, console):
    repo.commit({"jumar.toml": "[workflows.a]\nkind = 'tsak'\n"})
    async with console(read_only=True) as operator:
        await operator.see("1 problem", "jumar.toml, line 2")
        operator.press("b")
        await operator.see("┏━ Last 24 hours", "must be one of")
        operator.press("escape")
        repo.write({"jumar.toml": config(mended=task("true"))})
        await operator.see("mended", without=["problem"])


async def test_a_watcher_that_fails_is_told_and_changes_are_still_seen(repo, console, monkeypatch):
    def refuse(*_, **__):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr("watchfiles.main.RustNotify", refuse)
    repo.commit()
    async with console(read_only=True) as operator:
        await operator.see("Changes cannot be watched (OS file watch limit reached)")
        repo.write({"jumar.toml": config(later=task("true"))})
        await operator.see("later")


async def test_the_mouse_opens_a_tab_and_picks_a_command(repo, console):
    repo.commit()
    async with console(size=(120, 50), read_only=True) as operator:
        await operator.see("Press c to create")
        await operator.pilot.click(offset=(16, 0))
        await operator.see("Nothing waits for you")
        operator.press(":", *"go to dir")
        await operator.see("Go to Directives", without=["Go to Chains"])
        await operator.pilot.click("OptionList", offset=(3, 1))
        await operator.see("every agent", *ROLES)


async def test_a_clicked_command_that_fails_is_a_message(repo, console):
    repo.commit({"jumar.toml": "[settings]\nbudget = 1\n"})
    async with console() as operator:
        operator.press(":", *"create a")
        await operator.see("Create a workflow", without=["Start the workflow"])
        await operator.pilot.click("OptionList", offset=(3, 1))
        message = await operator.until(lambda: operator.app.message)
        assert "jumar.toml, line 2" in message.text and operator.app.is_running


async def test_the_switcher_counts_what_waits_in_each_project(repo, console, tmp_path):
    repo.commit()
    other = Repo(tmp_path / "other").commit({"jumar.toml": config(note=task("echo hello > note.txt"))})
    other.jumar("run", "note")
    async with console(read_only=True) as operator:
        operator.press("o")
        await operator.see("◆ 1 waiting", "this one")
        operator.press("enter")
        assert await operator.until(lambda: operator.app.return_value) == str(other.root)


@pytest.mark.parametrize(("answer", "status"), [("y", "running"), ("n", "stopped")])
async def test_quitting_asks_whether_to_leave_the_work_running(repo, jumar, console, answer, status):
    repo.commit({"jumar.toml": config(slow=task("echo begun; sleep 600"))})
    async with console(start="slow") as operator:
        await operator.see("begun")
        operator.press("q")
        await operator.see("Leave the work running?")
        operator.press(answer)
        await operator.until(lambda: operator.app.return_code is not None)
    assert jumar.runs()[0].status == status
