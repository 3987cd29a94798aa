"""The peers' searches of the small problems in landscapes.py, each with the same mutator and the same budget."""

import json
import random
import re
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from tests.bench.landscapes import mutate

NOISY_RUNS = 3  # evaluations that each call may spend on a noisy task, for every search alike
POINTS = re.compile(r"\[\[[-\d.e, \[\]]+\]\]")
EVALUATOR = """
from urllib.request import urlopen
def evaluate(path):
    return {{"combined_score": float(urlopen("{url}/measure", open(path, "rb").read()).read())}}
"""


class Spent(Exception):
    pass


class Trial:
    """One search of one task. It counts the calls and the evaluations."""

    def __init__(self, task, seed, calls, paid_for=None):
        """It has the evaluations that go with `paid_for` calls, or else with its own."""
        self.task, self.first, self.draw = task, task.first(seed), random.Random(seed)
        self.seed, self.luck = seed, random.Random(-seed - 1)
        self.calls, self.runs = calls, (paid_for or calls) * (NOISY_RUNS if task.noise else 1) + 20

    def mutate(self, points):
        if self.calls <= 0:
            raise Spent
        self.calls -= 1
        return mutate(points, self.draw)

    def measure(self, points, times=1):
        if self.runs < times:
            raise Spent
        self.runs -= times
        return self.task.score(points) + self.luck.gauss(0, self.task.noise / times**0.5)

    def gain(self, points):
        return self.task.score(points) - self.task.score(self.first)


def greedy(trial, times=1):
    best, level = trial.first, trial.measure(trial.first, times)
    try:
        while True:
            points = trial.mutate(best)
            if (value := trial.measure(points, times)) > level:
                best, level = points, value
    except Spent:
        return best


def gepa(trial, times=1, cache=False):
    from gepa.optimize_anything import (
        EngineConfig,
        GEPAConfig,
        ReflectionConfig,
        TrackingConfig,
        optimize_anything,
    )

    class Quiet:
        def log(self, message):
            pass

    def reflect(prompt):
        return f"```\n{trial.mutate(json.loads(POINTS.search(prompt)[0]))}\n```"

    def spent(state):
        return trial.calls <= 0 or trial.runs < 3 * times

    config = GEPAConfig(
        EngineConfig(seed=trial.seed, cache_evaluation=cache, parallel=False),
        ReflectionConfig(reflection_lm=reflect),
        TrackingConfig(logger=Quiet()),
        stop_callbacks=spent,
    )
    found = optimize_anything(
        str(trial.first),
        evaluator=lambda text: trial.measure(json.loads(text), times),
        objective="Raise the score",
        config=config,
    )
    return json.loads(found.best_candidate)


def openevolve(trial, times=1, **database):
    """It evaluates in processes of its own, so one server is both its model and its evaluator."""
    from openevolve import run_evolution
    from openevolve.config import Config

    class Mock(BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path == "/measure":
                reply = trial.measure(asked, times)
            else:
                parent = json.loads(POINTS.findall(asked["messages"][-1]["content"])[-1])
                message = {"role": "assistant", "content": f"```python\n{trial.mutate(parent)}\n```"}
                reply = {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Mock) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url, first, evaluator = (
            f"http://127.0.0.1:{server.server_port}",
            Path(folder, "first.py"),
            Path(folder, "evaluator.py"),
        )
        first.write_text(str(trial.first))
        evaluator.write_text(EVALUATOR.format(url=url))
        model = {"name": "mock", "api_base": url, "api_key": "dummy"}
        settings = {
            "diff_based_evolution": False,
            "random_seed": trial.seed,
            "log_level": "ERROR",
            "checkpoint_interval": 10**6,
        }
        settings |= {"llm": {"api_base": url, "api_key": "dummy", "models": [model]}, "database": database}
        settings |= {"evaluator": {"cascade_evaluation": False, "parallel_evaluations": 1}}
        found = run_evolution(first, evaluator, Config.from_dict(settings), iterations=trial.calls)
        server.shutdown()
    assert trial.calls == 0, "a call failed"
    return json.loads(found.best_code)
