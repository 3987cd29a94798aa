"""The app asks before a config's grants take effect."""

from tests.toy import config, task


async def test_only_a_yes_trusts_and_a_start_asks_first(repo, console):
    repo.commit({"jumar.toml": config(job=task("true", notify="echo hi", on=[{"every": "1h"}]))})
    async with console(size=(80, 24)) as operator:
        jumar = operator.app.session.jumar
        await operator.see("Trust this project?", "runs `echo hi` outside containment", "every 1h")
        operator.press("enter", "n")
        await operator.see("not trusted", without=["Trust this project?"])
        operator.press("s")
        await operator.see("Trust this project?")
        assert not jumar.trust_status().given and not jumar.runs()
        operator.press("y")
        await operator.until(lambda: jumar.runs() and jumar.status().next_triggers)
        repo.commit({"jumar.toml": config(job=task("true", writable=["/var/x"]))})
        await operator.see("not trusted")
        operator.press("T")
        await operator.see("Trust what is new?", "new: [workflows.job] may write /var/x")
        operator.press("y")
        await operator.see(without=["not trusted", "Trust what"])
        assert jumar.trust_status().trusted
