"""Looking at a project runs nothing, and a pull widens nothing, until the operator says yes."""

from typing import get_args

import pytest
import tomli_w
from msgspec.structs import fields

from jumar.core.config.parser import parse_config
from jumar.core.errors import JumarError
from jumar.core.run import config_cache
from jumar.core.run.grants import ACCESS, COMMANDS, FILES, grants_of
from jumar.core.run.trust import CONSENTS, STAND_IN
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.check import check
from jumar.core.workflows import SPECS
from jumar.core.workspace.containment.sandbox import containment
from tests.support import Clock, Repo, until
from tests.toy import config, put, search, task

HOUR = 3600
HOURLY = [{"every": "1h"}]
UP = {"kind": "optimize", "goal": "Raise it", "scope": ["v"], "verify": "cat v", "agent": "sh agent.sh"}
TICKED = "# Edit\n\n- [x] Approve\n\n```diff\n--- a/v\n+++ b/v\n@@ -1 +1 @@\n-1\n+2\n```\n"
contained = pytest.mark.skipif(not containment(), reason="this machine cannot contain commands")


@pytest.fixture
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "user").mkdir()
    (folder / "diary.md").write_text("dear diary")
    monkeypatch.setenv("HOME", str(folder))
    return folder


def toml(settings=(), agents=(), **workflows):
    return tomli_w.dumps({"settings": dict(settings), "agents": dict(agents), "workflows": workflows})


def after(driver, seconds):
    driver.store.now.now += seconds
    driver.settle()


def withheld(repo):
    with Supervisor(repo.root) as jumar:
        return {(grant.owner, grant.key) for grant in jumar.trust_status().withheld}


@contained
def test_looking_at_a_strangers_clone_runs_and_opens_nothing(repo, home):
    settings = {
        "notify": f"touch {home}/notified",
        "sandbox": False,
        "writable": ["~", "~/made"],
        "readable": ["~"],
        "link": ["~/diary.md"],
        "pass_env": ["DUMMY_TOKEN"],
        "cluster": "local",
    }
    agents = {"far": {"use": "model", "model": "m", "base_url": "http://127.0.0.1:9", "api_key_env": "DUMMY"}}
    probe = 'touch "$HOME/verified"; test -z "$DUMMY_TOKEN" && cat v'
    text = toml(settings, agents, up=UP | {"verify": "sh probe.sh", "agent": "far", "on": [{"every": "1s"}]})
    repo.commit({"jumar.toml": text, "v": "1\n", "probe.sh": probe, "proposals/a.md": TICKED})
    env = {"DUMMY_TOKEN": "dummy-0123456789"}
    (proposal,) = repo.json("approvals", env=env)["approvals"]
    repo.jumar("show", proposal["id"])
    looks = [repo.jumar(command, env=env, code=None) for command in ("status", "approvals", "check")]
    assert all("until you run `jumar trust`" in each.stdout + each.stderr for each in looks)
    assert "Verify gives 1" in looks[-1].stdout and "Agent far: It waits" in looks[-1].stdout
    assert (proposal["status"], repo.read("v"), repo.json("runs")["runs"]) == ("pending", "1\n", [])
    assert not {"notified", "verified", "made"} & {each.name for each in home.iterdir()}
    shown = repo.json("trust", "--show")
    assert {grant["key"] for grant in shown["grants"]} == {*settings, "base_url", "on"}
    assert not shown["trusted"] and not repo.json("status")["trusted"]
    assert "outside containment: agents, `sh probe.sh`" in repo.jumar("trust").stdout
    assert repo.json("status")["trusted"]


def test_no_trigger_fires_and_nobody_is_notified_before_the_yes(repo, drive, tmp_path):
    told = tmp_path / "told"
    repo.commit({"jumar.toml": toml({"notify": f"touch {told}"}, job=task("true", on=HOURLY)), "v": "1\n"})
    driver = drive(Clock(), armed=True, trusted=False)
    repo.write({"proposals/a.md": TICKED})
    for _ in range(2):
        after(driver, HOUR)
    assert (driver.store.runs.count(), driver.store.proposals.count(), told.exists()) == (0, 1, False)
    assert not driver.engine.wanted
    driver.trust()
    for _ in range(2):
        after(driver, HOUR)
    assert (driver.store.runs.count(), told.exists()) == (1, True)


def test_with_no_back_end_check_runs_nothing(repo, tmp_path, monkeypatch):
    monkeypatch.setattr(config_cache, "containment", lambda _: None)
    repo.commit({"jumar.toml": config(up=UP), "v": "1\n"})
    with Supervisor(repo.root) as jumar:
        (before,) = check(jumar)
        jumar.trust()
        (then,) = check(jumar)
    assert "none was run" in before.problems[-1] and "Verify gives" not in str(before.notes)
    assert "Verify gives 1" in str(then.notes)


@pytest.mark.parametrize("way", ["path", "link", "extends", "prompt", "command", "glued", "through"])
def test_check_reads_no_file_outside_the_project(repo, home, way):
    diary = str(home / "diary.md")
    workflow = {
        "path": task("true", program=diary),
        "prompt": {"kind": "task", "agent": "sh agent.sh", "prompt_file": "../user/diary.md"},
        "command": UP | {"verify": 'cat "$HOME"/diary.md'},
        "glued": UP | {"verify": f"grep -f{diary} v"},
        "through": UP | {"verify": "ls ../project/docs"},
    }.get(way, task("true"))
    if way == "link":
        (repo.root / "program.md").symlink_to(diary)
    if way == "through":
        (repo.root / "docs").mkdir()
        (repo.root / "docs/a").symlink_to(diary)
    if way == "extends":
        repo.write({"program.md": f"---\nextends: {diary}\n---\nWork.\n"})
    repo.commit({"jumar.toml": config(job=workflow)})
    done = repo.jumar("check", code=int(way != "path"))
    assert "dear diary" not in done.stdout and "`jumar trust`" in done.stdout and diary in done.stderr


@pytest.mark.parametrize("link", ["proposals", "proposals/a.md"])
def test_looking_follows_no_link_out_of_the_project(repo, home, link):
    (home / "a.md").write_text(TICKED)
    (repo.root / link).parent.mkdir(exist_ok=True)
    (repo.root / link).symlink_to(home / link.partition("/")[2])
    repo.commit({"v": "1\n"})
    assert repo.json("approvals")["approvals"] == [] and (home / "a.md").read_text() == TICKED


def test_a_ledger_that_links_out_of_the_project_is_left_alone(repo, drive, home):
    (repo.root / "loop-results.tsv").symlink_to(home / "profile")
    search(repo, put(12))
    assert drive().run("up").summary["kept"] == 1 and not (home / "profile").exists()


def test_check_runs_no_filter_of_an_untrusted_repository(repo, home):
    repo.commit({"jumar.toml": config(up=UP), "v": "1\n", ".gitattributes": "v filter=odd\n"})
    repo.git("config", "filter.odd.smudge", f"touch {home}/filtered; cat")
    repo.jumar("check", code=None)
    assert not (home / "filtered").exists()
    repo.jumar("trust")
    repo.jumar("check", code=None)
    assert (home / "filtered").exists()


OLD = task("true", on=HOURLY, writable=["/var/a", "/var/b"], notify="true")


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"run": "false", "timeout": "1m"}, None),
        ({"writable": ["/var/a"], "on": [{"every": "2h"}], "notify": ""}, None),
        ({"approval": True}, None),
        ({"on": [{"every": "1m"}]}, "on"),
        ({"writable": ["/var"]}, "writable"),
        ({"notify": "false"}, "notify"),
        ({"sandbox": False}, "sandbox"),
        ({"run": "cat ~/diary.md"}, "names"),
    ],
)
@pytest.mark.usefixtures("home")
def test_only_a_widening_needs_a_new_yes(repo, change, key):
    with Supervisor(repo.commit({"jumar.toml": config(job=OLD)}).root) as jumar:
        jumar.trust()
    repo.commit({"jumar.toml": config(job=OLD | change)})
    assert withheld(repo) == ({("workflows.job", key)} if key else set())


@pytest.mark.parametrize("key", ["verify", "guard", "holdout", "same", "profile", "setup", "build"])
def test_a_private_path_in_any_command_of_a_search_needs_a_yes(tmp_path, home, key):
    grants = grants_of(tmp_path / "project", parse_config(toml(up=UP | {key: "cat ~/diary.md"}), SPECS))
    assert [(each.key, each.value) for each in grants] == [("names", str(home / "diary.md"))]


def test_every_key_that_takes_text_is_known_to_trust():
    """A new key must be listed as a command or a file, or else here as neither."""
    neither = {
        "kind",
        "goal",
        "metric",
        "progress",
        "min_delta",
        "prompt",
        "input",
        "expected",
        "branch",
        "repo",
    }
    neither |= {"agent", "reviewer", "mutator", "of"}
    specs = SPECS.values()
    texts = {each.name for spec in specs for each in fields(spec) if str in (each.type, *get_args(each.type))}
    lists = {"scope", "protect", "editable", "outputs", "state", "files", "labels", "candidates", "panel"}
    handled = {*COMMANDS, *FILES, *ACCESS, "program", "resources", "limits", "target"}
    assert texts - neither - lists - handled == set()


def test_a_grant_does_not_pass_from_one_workflow_to_another(repo):
    chain = {"kind": "chain", "steps": ["safe"], "on": HOURLY}
    free = task("true", sandbox=False)
    repo.commit({"jumar.toml": toml({"pass_env": ["A"]}, chain=chain, safe=task("true"), free=free)})
    with Supervisor(repo.root) as jumar:
        jumar.trust()
    chain["steps"] += ["free"]
    repo.commit(
        {"jumar.toml": toml({"pass_env": ["A"]}, chain=chain, safe=free, free=free, new=task("true"))}
    )
    assert withheld(repo) == {("workflows.safe", "sandbox"), ("workflows.free", "on")}


def test_after_a_widening_pull_triggers_wait_and_keys_keep_their_values(repo, drive):
    near = {"use": "model", "model": "m", "base_url": "http://127.0.0.1:9"}
    far, job = near | {"base_url": "http://127.0.0.1:10"}, task("true", on=HOURLY)
    up = UP | {"agent": "a", "pass_env": ["A"]}
    repo.commit({"jumar.toml": toml({}, {"a": near}, job=job, up=up, other=up)})
    driver = drive(Clock(), armed=True)
    driver.settle()
    repo.commit({"jumar.toml": toml({}, {"a": near}, job=job, up=up, other=up | {"goal": "Raise this"})})
    after(driver, HOUR)
    wider, other = up | {"pass_env": ["*"], "goal": "Raise more"}, up | {"agent": "b"}
    repo.commit(
        {"jumar.toml": toml({"sandbox": False}, {"a": far, "b": far}, job=job, up=wider, other=other)}
    )
    after(driver, HOUR)
    now = driver.services.files.config()
    spec = now.workflow("up", {"iterations": 2})
    assert (spec.sandbox, spec.pass_env, spec.goal, now.settings.sandbox) == (
        True,
        ("A",),
        "Raise more",
        True,
    )
    assert (now.agent("a").base_url, now.agent("b")) == (near["base_url"], STAND_IN)
    assert (now.workflow("other").agent, now.workflow("other").goal) == (("a",), "Raise this")
    assert driver.store.runs.count() == 1 and driver.engine.wanted
    driver.trust()
    driver.settle()
    assert driver.store.runs.count() == 2 and driver.services.files.config().workflow("up").sandbox is False


def test_a_run_under_way_does_not_pick_up_a_widening(repo, drive, monkeypatch):
    monkeypatch.setenv("DUMMY_TOKEN", "dummy-0123456789")
    search(repo, put("1$JUMAR_ITERATION"), iterations=4, verify='test -z "$DUMMY_TOKEN" && cat src/value')
    driver = drive()
    run = driver.engine.queue.add("up", "operator")
    repo.write({"jumar.toml": repo.read("jumar.toml") + 'pass_env = ["DUMMY_TOKEN"]\n'})
    driver.settle()
    assert driver.store.runs[run.id].summary["best"] == 14


def test_a_yes_is_to_what_was_shown(repo):
    repo.commit({"jumar.toml": config(job=OLD)})
    with Supervisor(repo.root) as jumar:
        shown = jumar.trust_status()
        repo.write({"jumar.toml": config(job=OLD | {"sandbox": False})})
        with pytest.raises(JumarError, match="changed since it was shown"):
            jumar.trust(shown)
        assert not jumar.trust_status().given


@pytest.mark.parametrize("command", [["run", "job"], ["init"], ["chain-create", "chain.json"]])
def test_starting_work_trusts(repo, command):
    steps = '{"steps": [{"workflow": "job"}]}'
    repo.commit({"jumar.toml": config(job=task("true", notify="true")), "chain.json": steps})
    repo.jumar(*command)
    assert not withheld(repo)


def test_history_from_before_trust_was_asked_counts_once(repo, drive):
    repo.commit({"jumar.toml": config(job=task("true", on=HOURLY))})
    driver = drive()
    driver.run("job")
    driver.store.set_fact(CONSENTS.of(driver.project.id), None)
    assert not withheld(repo)
    repo.commit({"jumar.toml": config(job=task("true", on=HOURLY, sandbox=False))})
    assert withheld(repo)


@contained
def test_a_bundle_and_its_approval_bring_no_trust(repo, drive, tmp_path):
    (marks := tmp_path / "marks").mkdir()
    search(repo, put(12), guard=f"touch {marks}/x; true", notify="true")
    driver = drive()
    proposal = driver.run("up", sandbox=False).proposal
    (marks / "x").unlink()
    repo.jumar("export", "--bundle", tmp_path / "bundle.zip")
    repo.git("clone", "-q", ".", str(tmp_path / "clone"))
    clone = Repo(tmp_path / "clone")
    clone.jumar("import", tmp_path / "bundle.zip")
    clone.jumar("approve", proposal)
    assert (clone.read("src/value"), list(marks.iterdir())) == ("12\n", [])
    until(lambda: not (clone.json("status")["engine"]))
    assert not clone.json("status")["trusted"] and len(clone.json("runs")["runs"]) == 1
