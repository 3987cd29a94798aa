"""A project with a review workflow, and a fleet to feed it."""

import json
import random

from jumar.core.interchange.record import parse_record
from jumar.core.workflows.review.merges import sync_merges
from jumar.core.workflows.review.router import Router
from jumar.core.workflows.review.stats import routing_stats

ROUTING = "prompts/routing.json"
OLD, NEW = "prompts/r1.md", "prompts/r2.md"
DUEL = {"research": {"weight": 39, "champion": OLD, "candidate": NEW}}
ALONE = {"research": {"champion": OLD}}


def project(repo, tracks=DUEL, agent="echo Nothing to change", settings="every_runs = 100000", files=()):
    prompts = {
        track[role] for track in tracks.values() for role in ("champion", "candidate") if role in track
    }
    config = f"""
        [agents.coder]
        command = "sh agent.sh"

        [workflows.retro]
        kind = "review"
        agent = "coder"
        routing = "{ROUTING}"
        """
    repo.write({"jumar.toml": config})
    return repo.commit(
        {
            "jumar.toml": repo.read("jumar.toml") + settings,
            "agent.sh": agent,
            ROUTING: json.dumps({"candidate_share": 0.2, "tracks": tracks}),
            "docs/setup.md": "Run make.\n",
            "goals.md": "Be useful.\n",
            **{path: f"The prompt in {path}.\n" for path in prompts},
            **dict(files),
        }
    )


class Crowd:
    """Outside agents, without their processes."""

    def __init__(self, driver, seed=0):
        self.driver, self.dice = driver, random.Random(seed)

    @property
    def router(self):
        services = self.driver.services
        return Router.of(services.project, services.store, services.files.config(), ROUTING)

    def draw(self, track=""):
        return self.router.draw(track, dice=self.dice)

    def record(self, drawn, outcome="success", router=None, **fields):
        said = parse_record(json.dumps({"ticket": drawn.ticket, "outcome": outcome, **fields}))
        return (router or self.router).record(said, {}, self.driver.project.root)

    def work(self, runs, rates=None, track="", **fields):
        """Each version succeeds at its rate, by default always. A rate of None never reports."""
        router = self.router
        with self.driver.store.write():
            for _ in range(runs):
                drawn = router.draw(track, dice=self.dice)
                if (rate := (rates or {}).get(drawn.version, 1)) is not None:
                    self.record(
                        drawn, "success" if self.dice.random() < rate else "failure", router, **fields
                    )

    def exactly(self, records):
        """Record just these, which are lists of fields by version, in random order."""
        router, left = self.router, {version: list(each) for version, each in records.items()}
        for each in left.values():
            self.dice.shuffle(each)
        with self.driver.store.write():
            while any(left.values()):
                drawn = router.draw(dice=self.dice)
                if left[drawn.version]:
                    self.record(drawn, router=router, **left[drawn.version].pop())
                else:
                    router.ticket_store.tickets.remove(id=drawn.ticket)

    def report(self):
        sync_merges(self.router)
        return routing_stats(self.router)

    def version(self, path=OLD):
        return next(each for track in self.report().tracks for each in track.versions if each.version == path)

    def experiment(self):
        return self.report().tracks[0].experiment
