import shutil

import pytest
import zstandard

from jumar.core.errors import InputError
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.check import check
from jumar.core.text.units import DAY
from jumar.core.workflows.chats import intake
from tests.support import Repo
from tests.workflows.chats.support import DATA, PASSWORD, chats, configure, transcript


@pytest.fixture
def opened(monkeypatch):
    """The logs that were opened."""
    paths, records = [], intake.records
    monkeypatch.setattr(intake, "records", lambda path, *rest: paths.append(path) or records(path, *rest))
    return paths


def requests(driver):
    return sorted(driver.store.runs.input(each.id) for each in chats(driver))


def test_each_chat_is_one_run_with_its_own_dates_however_its_log_moves(repo, drive, logs, opened):
    configure(repo)
    paths = {each.stem: logs.put(each.stem) for each in DATA.glob("*.jsonl")}
    driver = drive(logs.clock)
    assert driver.run("mine").summary["new"] == 9
    first = chats(driver)
    assert requests(driver) == [
        *["Add a discount function"] * 4,
        *["Look around", "Think slowly about prices"],
        *["thanks, in a fork"] * 3,
    ]
    assert all(-DAY - 1400 < each.started - logs.start <= each.finished - logs.start < -DAY for each in first)
    assert all(("goes on from" in transcript(driver, each)) == ("fork" in each.note) for each in first)
    stored = b"".join(each.read_bytes() for each in driver.project.data.rglob("*") if each.is_file())
    assert b"DB_PASSWORD" in stored and PASSWORD.encode() not in stored
    opened.clear()
    assert driver.run("mine").summary["new"] == 0
    assert all("subagent" in path.name for path in opened)

    (archive := logs.home / ".codex/archived_sessions").mkdir()
    plain = paths["codex-long"]
    (archive / f"{plain.name}.zst").write_bytes(zstandard.compress(plain.read_bytes()))
    plain.unlink()
    shutil.copy(paths["claude-long"], paths["claude-long"].with_stem("copy"))
    assert not driver.run("mine").flags and chats(driver) == first
    driver.store.runs.remove(kind="chat")
    driver.store.db.execute("DELETE FROM facts WHERE key LIKE 'chat-log%'")
    driver.run("mine")
    assert {each.id: each for each in chats(driver)} == {each.id: each for each in first}


@pytest.mark.parametrize("name", ["claude-long", "codex-long"])
def test_a_log_that_is_read_as_it_is_written_ends_as_if_read_at_once(repo, drive, logs, name):
    configure(repo)
    driver, text = drive(logs.clock), "".join(logs.lines(name))
    for end in [*range(700, len(text), 4001), len(text)]:
        logs.put(name, [text[:end]])
        assert driver.run("mine").status == "finished"
    (run,) = chats(driver)
    assert run.summary["prompts"] == 11 and transcript(driver, run).count("── user\n") == 1


def test_a_triggered_run_waits_for_a_chat_to_go_quiet(repo, drive, logs):
    configure(repo, on=[{"every": "1h"}])
    driver = drive(logs.clock, armed=True)
    driver.settle()
    logs.clock.now += 3600
    logs.put("codex-exec", idle=60)
    driver.settle()
    assert driver.store.runs.last(kind="chats").summary["going_on"] == 1 and not chats(driver)
    logs.clock.now += 3600
    driver.settle()
    assert requests(driver) == ["Look around"]


def test_a_chat_that_is_resumed_weeks_later_counts_on_that_day(repo, drive, logs):
    configure(repo)
    lines = logs.lines("codex-long", days_ago=40)
    resumed = next(n for n, line in enumerate(lines) if "after all" in line)
    logs.put("codex-long", lines[:resumed] + logs.lines("codex-long")[resumed:])
    (driver := drive(logs.clock)).run("mine")
    assert requests(driver) == ["Add the discount after all"]
    assert chats(driver)[0].started > logs.start - 2 * DAY


def test_only_this_projects_chats_are_taken(repo, drive, logs, tmp_path):
    configure(repo)
    repo.git("worktree", "add", "-q", str(tree := tmp_path / "feature"))
    (tmp_path / "link").symlink_to(repo.root)
    other, inner, driver = Repo(tmp_path / "other"), Repo(repo.root / "vendor"), drive(logs.clock)
    repo.write({".git/worktrees/claimed/gitdir": f"{other.root}/.git\n"})
    repo.git("worktree", "add", "-q", str(own := driver.project.trees / "agent"))
    ours = {"root": repo.root, "sub": repo.root / "src", "tree": tree, "link": tmp_path / "link"}
    theirs = {
        "slug": f"{repo.root}-src",
        "other": other.root,
        "inner": inner.root,
        "own": own,
        "above": tmp_path,
    }
    for name, folder in (ours | theirs).items():
        logs.chat(name, folder=folder)
    logs.chat("unanswered", "Hello?")
    driver.run("mine")
    assert requests(driver) == sorted(ours)
    logs.chat("gone", folder=tree)
    repo.git("worktree", "remove", str(tree))
    driver.run("mine")
    assert requests(driver) == sorted([*ours, "gone"])


def test_a_broken_log_is_flagged_and_holds_up_no_other(repo, drive, logs):
    configure(repo)
    good = logs.put("codex-exec")
    good.with_name("rollout-broken.jsonl.zst").write_text("not compressed")
    good.with_name("rollout-odd.jsonl").write_bytes(b"\xff\0\n[1]\n" + b"[" * 100_000)
    run = (driver := drive(logs.clock)).run("mine")
    assert requests(driver) == ["Look around"]
    broken, odd = sorted(run.flags)
    assert "rollout-broken.jsonl.zst cannot be read" in broken
    assert "rollout-odd.jsonl was read only in part: line 1 " in odd


def test_a_log_is_read_whole_or_named(repo, drive, logs):
    configure(repo)
    logs.put("claude-old", [line.replace("\n", "\r") for line in logs.lines("claude-old")])
    logs.put("claude-list", ["[", ",".join(map(str.strip, logs.lines("claude-long"))), "]"])
    first, *rest = logs.lines("codex-exec")
    logs.put("codex-exec", [first, '{"torn": \n', *rest, '{"still being written": '])
    run = (driver := drive(logs.clock)).run("mine")
    assert len(chats(driver)) == 2
    assert sorted(flag.rpartition("/")[2].partition(" is not")[0] for flag in run.flags) == [
        "claude-list.jsonl was read only in part: line 1",
        "rollout-codex-exec.jsonl was read only in part: line 2",
    ]
    assert len(driver.run("mine").flags) == 1  # the log that gave a chat is not read again


def test_no_log_is_opened_until_it_is_asked_for_and_trusted(repo, drive, logs, opened):
    configure(repo, "sh judge.sh", on=[{"every": "1h"}], **{"from": "claude"})
    claude, _ = logs.put("claude-long"), logs.put("codex-long")
    driver = drive(logs.clock, armed=True, trusted=False)
    with Supervisor(driver.project) as jumar:
        for _ in range(2):
            logs.clock.now += 3600
            driver.settle()
        assert ["jumar trust" in each.problems[0] for each in check(jumar)] == [True, True] and not opened
        jumar.trust()
        configure(repo)  # a pull asks for more
        assert "Claude Code: 1 chat of" in "".join(next(check(jumar)).notes)
        assert set(opened) == {claude} and not chats(driver)
        configure(repo, **{"from": ["gemini"]})
    with Supervisor(driver.project) as jumar, pytest.raises(InputError, match="not one of claude, codex"):
        next(check(jumar))
