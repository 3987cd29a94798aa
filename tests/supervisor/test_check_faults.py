from tests.toy import config, task


def test_check_names_every_faulty_workflow_at_once(repo):
    repo.commit(
        {"jumar.toml": config(a=task("true", tmeout=1), b=task("true"), c=task("true", timeout="soon"))}
    )
    said = repo.jumar("check", code=2).stderr
    assert "workflows.a.tmeout" in said and "workflows.c.timeout" in said
