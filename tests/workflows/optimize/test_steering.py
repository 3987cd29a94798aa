"""The operator directs a search. An attempt that should be under way waits for a file, which the test then makes."""

import random

import pytest

from jumar.core.errors import StopReason
from jumar.core.evidence import night
from jumar.core.search.reading import metric
from jumar.core.store.messages import Control, EngineRequest, SetLimits, StartRun, Steer, WithdrawRequest
from jumar.core.store.steering import SearchRequest, Verb
from jumar.core.store.table import new_id
from jumar.core.supervisor import Supervisor
from jumar.core.text.merge import merged
from jumar.core.workflows.optimize.attempts import dropping
from tests.support import Clock, until
from tests.toy import attempts, config, put, search, statuses, task, transcript

SUM = "cat src/* | awk '{ total += $1 } END { print total }'"


def add(name, amount):
    return f"echo {amount} > src/{name}"


class Operator:
    def __init__(self, repo, drive, gate):
        self.repo, self.drive, self.gate = repo, drive, gate
        gate.mkdir()
        self.held = f"until [ -e {gate}/open ]; do sleep 0.02; done"

    def project(self, *moves, clock=(), **keys):
        search(self.repo, *moves, **{"verify": SUM, "sandbox": False, "probe": False} | keys)
        self.driver = self.drive(*clock)
        self.store = self.driver.store
        return self

    def ask(self, action):
        request = self.store.requests.add(EngineRequest(new_id("q"), self.store.now(), action))
        self.driver.tick_until(lambda: self.store.requests[request.id].answer)
        return self.store.requests[request.id].answer

    def start(self, until=0, **options):
        self.run = self.store.runs[self.ask(StartRun("up", **options)).id]
        if until:
            self.reach(until)
        return self.run

    def reach(self, iteration):
        self.driver.tick_until(lambda: self.store.activities.count(iteration=iteration, phase="optimizer"))

    def steer(self, verb, number=None, text="", wait=False):
        answer = self.ask(Steer(verb, "up", text, "" if number is None else f"{self.run.id}:{number}"))
        if wait:
            self.driver.tick_until(lambda: self.store.search_requests[answer.id].status == "done")
        return answer

    def finish(self):
        (self.gate / "open").touch()
        self.driver.settle()
        run = self.store.runs.last(workflow="up")
        assert not run.error
        return run

    def requests(self):
        with Supervisor(self.driver.project, read_only=True) as jumar:
            return jumar.requests("up")

    def files(self, revision="jumar/up"):
        return self.repo.git("ls-tree", "--name-only", f"{revision}:src").split()


@pytest.fixture
def op(repo, drive, tmp_path):
    operator = Operator(repo, drive, tmp_path / "gate")
    yield operator
    (operator.gate / "open").touch()


@pytest.fixture(params=["greedy", "sharing"])
def either(request, monkeypatch):
    if request.param == "sharing":
        draws, read = random.Random(1), metric.convert
        monkeypatch.setattr(metric, "convert", lambda *args: read(*args) + draws.gauss(0, 1))
        monkeypatch.setattr(night, "SLOW", 0)
        monkeypatch.setattr(night, "CHEAP", 1e9)
    return request.param


def test_ideas_wait_for_a_run_and_each_is_used_once_in_order_even_across_a_restart(op):
    op.project(put(9), f"{op.held}; {put(9)}", put(12))
    first, _, third = (op.steer(Verb.IDEA, text=f"Idea {name}") for name in ("one", "two", "three"))
    assert not op.store.runs.count() and not op.ask(WithdrawRequest(third.id)).error
    run = op.start(until=2)
    assert "no longer waits" in op.ask(WithdrawRequest(first.id)).error
    op.driver.close()
    op.driver = op.drive()
    op.finish()
    heard = [
        [name for name in ("one", "two", "three") if f"Idea {name}" in transcript(op.driver, run, n)]
        for n in (1, 2, 3)
    ]
    assert heard == [["one"], ["two"], []]
    assert statuses(op.driver, run) == ["discard", "discard", "keep"]  # the second is not "tried before"
    assert [(each.status, each.attempt, each.result) for each in op.requests()] == [
        ("done", f"{run.id}:1", "discard"),
        ("done", f"{run.id}:2", "discard"),
        ("withdrawn", None, None),
    ]


def test_an_idea_that_a_stop_cut_off_waits_again(op):
    op.project(op.held).steer(Verb.IDEA, text="Later")
    op.start(until=1)
    op.ask(Control("stop", "up"))
    op.driver.settle()
    assert [each.status for each in op.requests()] == ["waiting"]


def test_a_hint_reaches_the_agent_and_one_for_a_live_run_is_an_idea_which_may_start_from_a_crash(op):
    op.project(add("a", 5) + "; touch src/bad", op.held, "true", "rm src/bad", guard="! test -e src/bad")
    run = op.start(until=2, input="Mind the cache")
    assert op.ask(StartRun("up", input="Try a table")).id == run.id
    op.steer(Verb.IDEA, 1)
    op.finish()
    assert "Mind the cache" in transcript(op.driver, run, 1) and "Try a table" in transcript(
        op.driver, run, 3
    )
    row = attempts(op.driver, run)[3]
    assert (row.status, row.metric, row.based_on) == ("keep", 15, f"{run.id}:1")


def test_a_skip_ends_one_attempt_and_the_run_goes_on(op, either):
    op.project(op.held, add("b", 30))
    assert "No attempt of up is under way" in op.steer(Verb.SKIP).error
    run = op.start(until=1)
    op.steer(Verb.SKIP)
    op.driver.settle()
    assert statuses(op.driver, run) == ["discard", "keep"]
    assert attempts(op.driver, run)[0].reason == "The operator skipped it."
    assert [each.status for each in op.requests()] == ["done"]


def test_a_dropped_keep_is_gone_with_those_that_need_it_and_does_not_come_back(op, either):
    moves = [add("a", 30), add("cheat", 500), add("cheat", 600), add("needs", 40), add("b", 50)]
    op.project(*moves, op.held, add("cheat", 500), guard="! test -e src/needs || test -e src/cheat")
    run = op.start(until=6)
    assert op.files() == ["a", "b", "cheat", "needs", "value"]
    op.steer(Verb.DROP, 2, wait=True)
    assert f"went too: {run.id}:3 (Move 3), {run.id}:4 (Move 4)." in op.requests()[0].outcome
    run = op.finish()
    assert statuses(op.driver, run) == ["keep", "discard", "discard", "discard", "keep", "no-op", "no-op"]
    kept = transcript(op.driver, run, 7).partition("# Kept so far")[2].partition("\n#")[0]
    assert "Move 5" in kept and "Move 2" not in kept and "Move 3" not in kept
    proposal = op.store.proposals[run.proposal]
    assert op.files() == op.files(proposal.patch.tip) == ["a", "b", "value"]
    assert [each.attempt for each in proposal.commits] == [f"{run.id}:1", f"{run.id}:5"]
    assert attempts(op.driver, run)[4].metric == pytest.approx(90, abs=0 if either == "greedy" else 8)
    assert op.repo.read("loop-results.tsv").count("\tkeep\t") == 2


def test_a_keep_of_an_earlier_run_is_dropped_from_a_live_one(op, either):
    op.project(add("cheat", 500), add("a", 30), f"{op.held}; true")
    first = op.start(options={"iterations": 2})
    op.driver.settle()
    op.repo.commit(
        {"agent.sh": f"case $JUMAR_ITERATION in 1) {add('b', 40)};; 2) {op.held};; 3) {add('c', 50)};; esac"}
    )
    op.start(until=2)
    op.run = first
    op.steer(Verb.DROP, 1, wait=True)
    assert not op.store.proposals.count(status="pending")
    run = op.finish()
    assert op.files() == op.files(op.store.proposals[run.proposal].patch.tip) == ["a", "b", "c", "value"]
    assert run.summary["best"] == pytest.approx(130, abs=0 if either == "greedy" else 8)
    op.driver.gate.reject(run.proposal, "")
    assert f"{first.id}:2" in op.store.proposals.left_out(run.workflow)  # the drop merged nothing


def test_with_no_run_under_way_a_short_one_drops_or_retests_and_offers_afresh(op):
    op.project(put(500), put(20), add("a", 3))
    run = op.start()
    assert statuses(op.driver, op.finish()) == ["keep", "discard", "keep"]
    assert (
        "is no keep" in op.steer(Verb.DROP, 2).error
        and "in the best already" in op.steer(Verb.RETEST, 3).error
    )
    op.steer(Verb.DROP, 1)
    assert op.store.proposals[op.finish().proposal].title.endswith("10 → 13")
    op.steer(Verb.RETEST, 2)
    short = op.finish()
    assert [(row.status, row.based_on) for row in attempts(op.driver, short)] == [("keep", f"{run.id}:2")]
    assert op.store.calls.count() == 3 and op.store.proposals.count(status="pending") == 1
    assert op.driver.approve(short.proposal).title.endswith("10 → 23")
    assert "has been approved" in op.steer(Verb.DROP, 3).error


def test_dropping_the_only_keep_leaves_nothing_and_a_drop_that_cannot_run_is_refused(op):
    op.project(put(500)).start()
    op.finish()
    op.repo.write({"src/value": "11\n"})
    op.steer(Verb.DROP, 1)
    op.driver.settle()
    assert op.requests()[0].status == "refused" and "uncommitted" in op.requests()[0].outcome
    op.repo.git("checkout", "src/value")
    op.steer(Verb.DROP, 1)
    assert not op.finish().proposal and not op.store.proposals.count(status="pending")
    assert op.repo.git("rev-parse", "jumar/up") == op.repo.git("rev-parse", "main")


def test_a_drop_holds_even_if_the_run_is_stopped_before_it_is_measured(op):
    op.project(add("cheat", 500), add("a", 3), op.held).start(until=3)
    op.ask(Control("pause", "up"))
    op.steer(Verb.DROP, 1)
    op.ask(Control("stop", "up"))
    op.driver.settle()
    proposal = op.store.proposals.last(status="pending")
    assert op.files(proposal.patch.tip) == ["a", "value"] and proposal.title.endswith("10 → 13")


def test_a_drop_that_the_engine_dies_in_is_finished_once(op, monkeypatch):
    def die(*_):
        op.driver.services.stop.set(StopReason.SHUTDOWN)
        op.driver.services.stop.check()

    run = op.project(add("cheat", 500), add("a", 3), op.held).start(until=3)
    with monkeypatch.context() as patch:
        patch.setattr(dropping, "point_branch", die)
        op.store.search_requests.add(
            SearchRequest(id="i1", workflow="up", verb=Verb.DROP, target=f"{run.id}:1", created=0)
        )
        until(lambda: op.driver.services.stop.is_set)
        op.driver.close()
    assert "cheat" in op.files()
    op.driver = op.drive()
    assert op.finish().summary["kept"] == 1 and op.files() == ["a", "value"]
    assert [each.status for each in op.requests()] == ["done"]


def test_a_retest_on_a_live_run_costs_no_attempt_and_obeys_the_scope_as_it_is_now(op, either):
    op.project(add("a", 30), add("b", 40), op.held, guard=f"test -e {op.gate}/lenient || ! ls src/[ab]")
    run = op.start(until=3)
    (op.gate / "lenient").touch()
    op.repo.write({"jumar.toml": op.repo.read("jumar.toml") + 'protect = ["src/b"]\n'})
    op.steer(Verb.RETEST, 1), op.steer(Verb.RETEST, 2)
    op.finish()
    assert statuses(op.driver, run) == ["guard-failed", "guard-failed", "no-op", "keep", "refused"]


def test_a_live_run_takes_new_limits_and_the_workers_of_an_edited_config(op):
    clock = Clock()
    op.project(f"{op.held}; {add('$JUMAR_ITERATION', 1)}", clock=[clock], max_time="1h")
    run = op.start(until=1)
    assert op.ask(StartRun("up", {"iterations": 4, "max_time": "3h", "budget_usd": 2})).id == run.id
    op.repo.write({"jumar.toml": op.repo.read("jumar.toml") + "workers = 2\n"})
    op.reach(2)
    clock.now += 7200
    op.ask(StartRun("up", {"workers": 3}))
    op.reach(3)
    with Supervisor(op.driver.project, read_only=True) as jumar:
        jumar.store.now = clock
        parts = jumar.status().progress[run.id].parts
    assert parts[:2] == ["0/4 attempts", "about 1h left"] and parts[2].endswith("$2.00")
    assert statuses(op.driver, op.finish()) == ["keep"] * 4


def test_a_search_that_was_given_by_flags_takes_new_limits_too(op):
    table = {"kind": "optimize", "goal": "More", "scope": ["src/**"], "verify": SUM, "agent": "sh agent.sh"}
    run = op.project(op.held).start(until=1, options=table | {"sandbox": False, "iterations": 1})
    assert op.ask(StartRun("up", run.options | {"iterations": 2})).id == run.id
    assert op.finish().summary["attempts"] == 2
    assert "last attempt" in op.ask(SetLimits(run.id, {"iterations": 3})).error


def test_what_cannot_take_effect_is_refused(op):
    op.project(put(11), agent="tune")
    assert "reads no words" in op.steer(Verb.IDEA, text="Anything").error
    assert "reads no words" in op.ask(StartRun("up", input="A hint")).error
    bugs = {"kind": "bugs", "agent": "sh agent.sh"}
    op.repo.commit({"jumar.toml": config(up=task("true"), scan=bugs)})
    assert "only an optimize workflow" in op.steer(Verb.IDEA, text="Anything").error
    assert "reads no input" in op.ask(StartRun("scan", input="A hint")).error
    assert not op.store.runs.count() and not op.store.search_requests.count()


def test_a_retest_wins_only_the_lines_that_it_replaces_whole():
    assert merged(b"500\nx\n", b"10\ny\n", b"20\nx\n", prefer_theirs=True) is None
    assert merged(b"500\n\nx\n", b"10\n\ny\n", b"20\n\nx\n", prefer_theirs=True) == b"20\n\ny\n"


def test_the_commands(repo):
    search(repo, put(500), add("a", 3), verify=SUM, probe=False)
    repo.write({"src/value": "11\n"})
    assert "uncommitted" in repo.jumar("run", "up", "--detach", code=1).stderr
    repo.git("checkout", "src/value")
    assert "waits for the next run" in repo.jumar("idea", "up", "[bold]Cheat").stdout
    run = repo.json("run", "up")["id"]
    dropped = repo.json("drop", "up:1")
    assert dropped["status"] == "done" and dropped["target"] == f"{run}:1" and dropped["proposal"]
    idea, _ = repo.json("idea", "up")["ideas"]
    assert (idea["text"], idea["result"]) == ("[bold]Cheat", "discard")
