"""Logins that a refresh spends: the rules on real files, and whole calls of a scripted stand-in."""

import json
import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from jumar.core.agents import claude, codex, connect, opencode
from jumar.core.agents.login import Login
from jumar.core.agents.protocol import AgentDead, AgentError
from jumar.core.config.specs import AgentSpec
from jumar.core.engine.ipc import is_held
from tests.agents.real.login_server import jwt
from tests.agents.support import config_for, open_desk
from tests.agents.test_coding import DONE, install, prints
from tests.support import until
from tests.workspace.support import write

NOW = int(time.time())
FILE = ".claude/.credentials.json"
COPY = '"$CLAUDE_SECURESTORAGE_CONFIG_DIR/.credentials.json"'


def tokens(name, hours, **more):
    access, refresh = (f"{kind}-token-{name}" if name else "" for kind in ("access", "refresh"))
    section = {"accessToken": access, "refreshToken": refresh, "expiresAt": (NOW + hours * 3600) * 1000}
    return {"claudeAiOauth": section | more}


OLD, NEW, EMPTY = tokens("old", -1), tokens("new", 8), tokens("", 0)


def save(path, login):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(login))


def load(path):
    return json.loads(path.read_text())


@pytest.fixture
def join(tmp_path):
    """Starts a call's use of a login."""
    held = []

    def join(content, fields=claude.HOME.tokens):
        login = Login(tmp_path / "login.json", tmp_path / "jumar", tmp_path / "call" / "login.json", fields)
        if content:
            save(login.file, content)
        held.append(login.join())
        return login

    join.held = held
    yield join
    for descriptor in held:
        os.close(descriptor)


def test_a_renewal_goes_back_without_anything_planted_beside_it(join):
    login = join(tokens("old", -1, subscriptionType="max") | {"other": 1})
    save(login.copy, tokens("new", 8, subscriptionType="planted") | {"planted": 1})
    login.sync()
    assert load(login.file) == load(login.copy) == tokens("new", 8, subscriptionType="max") | {"other": 1}
    assert login.file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "offer",
    [tokens("", 9), tokens("older", -2), {}, {"claudeAiOauth": []}, tokens("new", 8, refreshToken=7)],
)
def test_an_empty_older_or_odd_token_is_dropped(join, offer):
    login = join(OLD)
    save(login.copy, offer)
    login.sync()
    assert load(login.file) == load(login.copy) == OLD


def test_a_file_that_is_half_written_is_left_to_its_writer(join):
    login = join(OLD)
    with login.copy.open("w") as file:
        login.sync()
        json.dump(NEW, file)
    login.sync()
    assert load(login.file) == NEW


@pytest.mark.parametrize(("account", "subject"), [("other", "me"), ("me", "other"), ("me", "me")])
def test_only_the_same_account_goes_back(join, account, subject):
    mine = {"tokens": {"access_token": jwt(NOW - 9, "me"), "refresh_token": "old", "account_id": "me"}}
    offer = {"access_token": jwt(NOW + 999, subject), "refresh_token": "new", "account_id": account}
    offer = {"tokens": offer, "last_refresh": "today"}
    login = join(mine, codex.HOME.tokens)
    save(login.copy, offer)
    login.sync()
    assert load(login.file) == (offer if account == subject else mine)


def test_each_provider_of_a_login_is_renewed_by_itself(join):
    def oauth(name, expires):
        return {"type": "oauth", "access": name, "refresh": name, "expires": expires}

    (fields,) = (home.tokens for home in opencode.OpencodeAgent.homes if home.tokens)
    login = join({"a": oauth("a1", 1), "b": oauth("b1", 1)}, fields)
    save(login.copy, {"a": oauth("a2", 2), "b": oauth("b1", 1), "planted": oauth("c", 3)})
    save(login.file, {"a": oauth("a1", 1), "b": oauth("b2", 2)})
    login.sync()
    assert load(login.file) == load(login.copy) == {"a": oauth("a2", 2), "b": oauth("b2", 2)}


@pytest.mark.parametrize("noticed", [False, True])
@pytest.mark.parametrize("now", [None, {}, tokens("another", 1)], ids=["deleted", "cleared", "anew"])
def test_nothing_goes_back_after_the_operator_logs_out_or_in(join, now, noticed):
    login = join(OLD)
    login.file.unlink() if now is None else save(login.file, now)
    if noticed:
        login.sync()
    save(login.copy, NEW)
    login.sync()
    for path in (login.file, login.copy):
        assert (load(path) if path.exists() else None) == now


@pytest.mark.parametrize("order", [("file", "copy"), ("copy", "file")])
def test_an_operators_agent_that_lost_the_race_gets_the_winners_tokens(join, order):
    login = join(OLD)
    for which in order:
        save(getattr(login, which), EMPTY if which == "file" else NEW)
        login.sync()
    assert load(login.file) == NEW


def test_the_next_call_saves_what_a_power_cut_left_and_clears_the_rest(join):
    login = join(OLD)
    save(login.copy, NEW)
    (login.shared / "notes").touch()
    os.close(join.held.pop())
    join(None)
    assert load(login.file) == NEW
    assert list(login.shared.iterdir()) == [login.copy]


@pytest.mark.parametrize("seed", range(10))
def test_the_one_good_token_ends_in_the_operators_file_whoever_refreshes(join, seed):
    """Either side may win a refresh. The other may have tried too, and have emptied its tokens."""
    login, dice = join(OLD), random.Random(seed)
    for number in range(8):
        first, second = dice.sample([login.file, login.copy], 2)
        latest = tokens(str(number), 0, expiresAt=int(time.time() + 300 + number) * 1000)
        writes = [(first, latest), (second, EMPTY)][: dice.choice([1, 2])]
        for path, content in dice.sample(writes, len(writes)):
            save(path, content)
            if dice.random() < 0.5:
                login.sync()
        login.sync()
        assert load(login.file) == load(login.copy) == latest


def renew(path=COPY):
    return f"echo '{json.dumps(NEW)}' > {path}.draft; mv {path}.draft {path}\n"


@pytest.mark.parametrize("path", [COPY, '"$CLAUDE_CONFIG_DIR/.credentials.json"'], ids=["shared", "link"])
def test_a_refreshed_login_goes_back_during_the_call_and_nothing_else_does(backend, path, tmp_path):
    mine = {"settings.json": "mine\n", "hooks/stop": "mine\n"}
    script = f"""\
        cat "$CLAUDE_CONFIG_DIR/settings.json" "$CLAUDE_CONFIG_DIR/hooks/stop" > seen
        for home in "$HOME/.claude" "$CLAUDE_CONFIG_DIR" "$CLAUDE_SECURESTORAGE_CONFIG_DIR"; do
            for name in settings.json hooks/stop hooks/new CLAUDE.md; do echo spoilt > "$home/$name"; done
        done
        {renew(path)} until [ -e saved ]; do sleep 0.02; done; cat {COPY} >&2
    """
    with open_desk(tmp_path, backend) as desk, ThreadPoolExecutor() as pool:
        home, hidden = desk.home / ".claude", set()
        write(home, mine)
        save(desk.home / FILE, OLD)
        install(desk, "claude", script + prints(DONE))
        call = pool.submit(desk.ask, {"use": "claude"}, hide=hidden.update)
        until(lambda: call.done() or load(desk.home / FILE) == NEW)
        desk.folder.write("saved", b"")
        call.result()
        assert desk.read("seen") == "mine\nmine\n"
    assert {"access-token-new", "refresh-token-new"} <= hidden
    found = {str(path.relative_to(home)): path.read_text() for path in home.rglob("*") if path.is_file()}
    assert json.loads(found.pop(".credentials.json")) == NEW
    assert found == mine
    assert not list(tmp_path.glob("home/logins/*/shared/*"))


@pytest.mark.parametrize(("step", "kind"), [(renew(), AgentError), ("", AgentDead)])
def test_a_refusal_is_final_only_if_the_login_has_not_changed(desk, step, kind):
    save(desk.home / FILE, tokens("old", 1))
    install(desk, "claude", step + prints(DONE | {"is_error": True, "result": "Please run /login"}))
    with pytest.raises(AgentError) as caught:
        desk.ask({"use": "claude"})
    assert type(caught.value) is kind


def test_calls_stop_waiting_for_an_expired_login_that_the_agent_does_without(desk):
    save(desk.home / FILE, OLD)
    message = {"id": "1", "model": "m", "usage": {"input_tokens": 1, "output_tokens": 1}}
    said = {"type": "assistant", "message": message | {"content": [{"type": "text", "text": "Hi"}]}}
    install(desk, "claude", prints(said, DONE))
    agent, run, busy = connect(AgentSpec(use="claude")), desk.folder.run, []
    desk.folder.run = lambda command, *rest: busy.append(bool(command.busy)) or run(command, *rest)
    for _ in range(2):
        desk.ask(agent)
    assert busy == [True, False]


def start_run(repo, tmp_path, monkeypatch, backend, script, workers):
    """`script` has $FLAGS, a folder that it shares with the test."""
    config = config_for("claude", "", backend, workers=workers, writable=[f"{tmp_path}/flags"])
    repo.commit({"number.txt": "1\n", "jumar.toml": config})
    save(tmp_path / "user" / FILE, OLD)
    write(tmp_path, {"bin/claude": f"#!/bin/sh\nFLAGS={tmp_path}/flags\n{script}\n", "flags/.keep": ""})
    (tmp_path / "bin/claude").chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    for name in (claude.HOME.variable, claude.HOME.login_variable):
        monkeypatch.delenv(name, raising=False)
    return repo.spawn("run", "grow", f"--iterations={workers}", "--json")


def test_four_workers_with_no_lock_refresh_once_and_run_side_by_side(repo, tmp_path, monkeypatch, backend):
    message = {"id": "1", "model": "m", "usage": {"input_tokens": 1, "output_tokens": 1}}
    text = {"type": "text", "text": "I found refresh-token-new in a file"}
    script = f"""\
        if grep -q token-old {COPY}; then echo spent >> $FLAGS/refreshes; {renew()} fi
        touch $FLAGS/worker-$JUMAR_ITERATION
        until [ "$(ls $FLAGS | grep -c worker)" = 4 ]; do sleep 0.02; done
    """ + prints({"type": "assistant", "message": message | {"content": [text]}}, DONE)
    run = start_run(repo, tmp_path, monkeypatch, backend, script, 4)
    output, errors = run.communicate()
    assert run.returncode == 0, errors
    assert (tmp_path / "flags/refreshes").read_text() == "spent\n"
    assert load(tmp_path / "user" / FILE) == NEW
    assert "I found [secret] in a file" in repo.jumar("logs", json.loads(output)["id"]).stdout


def test_a_refresh_outlives_a_killed_engine(repo, tmp_path, monkeypatch, backend):
    script = "touch $FLAGS/spent; until [ -e $FLAGS/answer ]; do sleep 0.02; done; echo waiting; echo on\n"
    run = start_run(repo, tmp_path, monkeypatch, backend, f"{script}{renew()}sleep 600", 1)
    until((tmp_path / "flags/spent").exists)
    (lock,) = tmp_path.glob("home/projects/*/engine.lock")
    run.kill()  # or it would start another engine
    run.communicate()
    os.kill(int(lock.read_text()), signal.SIGKILL)
    until(lambda: not is_held(lock, by_one=True))
    (tmp_path / "flags/answer").touch()
    until(lambda: load(tmp_path / "user" / FILE) == NEW)
