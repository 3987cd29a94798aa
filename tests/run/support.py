"""A project whose metric is the number in one file."""

from jumar.core.run.waits import Waits
from tests.support import Clock, until

ADD = 'echo $(($(cat n) + 1)) > n; echo "Add one"\n'
CONFIG = """\
[settings]
{settings}

[agents.it]
{agent}

[workflows.grow]
kind = "optimize"
goal = "Raise the number"
scope = ["n"]
verify = "sh verify.sh"
agent = "it"
noise = "low"
probe = false

[workflows.ask]
kind = "task"
agent = "it"
prompt = "Say something"
"""


def project(repo, script="", *, agent='command = "sh agent.sh"', settings="", more="", files=()):
    """The agent may keep notes in the folder that is returned, and finds it as $notes."""
    notes = repo.root.parent / "notes"
    notes.mkdir()
    config = CONFIG.format(agent=agent, settings=f'writable = ["{notes}"]\n{settings}') + more
    own = {"n": "1\n", "verify.sh": "cat n\n", "agent.sh": f"notes='{notes}'\n{script}"}
    repo.commit(own | {"jumar.toml": config} | dict(files))
    return notes


def model(server, more=""):
    return f'use = "model"\nmodel = "tiny"\nbase_url = "{server.url}/v1"\n{more}'


def spends(dollars):
    return f"""echo 'JUMAR_USAGE {{"cost_usd": {dollars}}}' >&2\n"""


def statuses(driver):
    return [str(each.status) for each in driver.store.attempts.find(workflow="grow")][1:]


def start(driver, name, condition, **options):
    """Start a run, and return its id once `condition` holds of its record."""
    id = driver.engine.queue.add(name, "operator", options=options).id
    until(lambda: driver.engine.tick() is not None and condition(driver.store.runs[id]))
    return id


def hasty_clock(monkeypatch):
    """A clock for the store that moves only while a run waits, and then at once."""
    clock, sleep = Clock(), Waits._sleep

    def leap(waits, until, error):
        clock.now = max(clock.now, until)
        sleep(waits, until, error)

    monkeypatch.setattr(Waits, "_sleep", leap)
    return clock
