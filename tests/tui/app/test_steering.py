from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.progress import RunProgress
from tests.toy import config, search

SUM = "cat src/* | awk '{ total += $1 } END { print total }'"


async def test_a_live_search_is_steered_by_keys(repo, jumar, console):
    moves = (
        "echo 500 > src/cheat",
        "echo thinking; sleep 600",
        "echo 3 > src/a",
        "echo pondering; sleep 600",
    )
    search(repo, *moves, verify=SUM, probe=False)
    run = jumar.start("up")
    async with console(size=(80, 24)) as operator:
        await operator.see("thinking", "1/4 attempts", "of $10")
        operator.press("L", "ctrl+u", "x", "ctrl+s")
        await operator.see("not a number")
        operator.press("ctrl+u", "9", "ctrl+s")
        await operator.see("1/9 attempts")
        operator.press("i", *"Use a [trie]", "enter")
        await operator.see("Queued")
        operator.press("3")
        await operator.see("Move 1")
        operator.press("j", "D", "y")
        await operator.see("Dropped", "The best is 10")
        operator.press("X", "y")
        await operator.until(lambda: jumar.requests("up")[0].result == "keep")
        operator.press("I")
        await operator.see("Use a [trie]", f"Skip {run.id}:2", f"Drop {run.id}:1")
    assert "Use a [trie]" in jumar.transcript(run.id, 3).read_text()
    jumar.control("stop", "up")


async def test_a_paid_start_shows_its_forecast_first(repo, jumar, console):
    search(repo, "true", agent="claude", iterations=7, budget_usd=3)
    async with console(size=(80, 24)) as operator:
        await operator.see("not run yet")
        operator.press("s")
        await operator.see("It asks claude", "7 attempts", "not known yet", "$3.00")
        operator.press("escape")
        await operator.see(without=["It asks claude"])
    assert not jumar.runs()


async def test_a_command_that_reports_tokens_is_forecast_when_started_from_the_list(repo, jumar, console):
    search(repo, """echo 'JUMAR_USAGE {"input_tokens": 9}' >&2""", "true", budget_tokens=5)
    assert not jumar.forecast("up")
    jumar.run("up")
    async with console(size=(80, 24)) as operator:
        await operator.see("1 problem")
        operator.press("!", "enter")
        await operator.see("Start it again")
        operator.press("s")
        await operator.see("Start up?", "not known yet")
    assert len(jumar.runs()) == 1


def test_a_chain_is_forecast_with_the_agents_of_the_chains_in_it(repo):
    ask = {"kind": "task", "agent": "claude", "prompt": "Hi"}
    inner, outer = ({"kind": "chain", "steps": [step]} for step in ("ask", "inner"))
    repo.commit({"jumar.toml": config(ask=ask, inner=inner, outer=outer)})
    with Supervisor(repo.root) as jumar:
        assert jumar.forecast("outer")[0] == "It asks claude."


def test_a_limit_below_the_attempts_made_is_no_fraction():
    progress = RunProgress(attempts=3, iterations=1, cost_usd=0, unpriced_calls=0, budget_usd=1)
    assert "3 attempts" in progress.parts
