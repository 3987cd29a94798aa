"""Following up a new prompt or model whose runs nobody scores: old against new once more, on fresh answers."""

from typing import Any

from msgspec.structs import replace

from jumar.core.config.profiles import PROFILES
from jumar.core.evidence.verdict import Verdict
from jumar.core.run.context import Context
from jumar.core.run.kind import FollowUp
from jumar.core.run.run import Run
from jumar.core.search.fixtures.cases import gather
from jumar.core.search.fixtures.contenders import AgentConfig
from jumar.core.search.fixtures.evaluator import Evaluator
from jumar.core.search.fixtures.paired import PairedTestSpec, describe, paired_test
from jumar.core.search.fixtures.spec import FixtureSpec
from jumar.core.store.aims import Finding, Impact
from jumar.core.store.proposals import Proposal
from jumar.core.text.keys import json_object
from jumar.core.text.units import DAY, has_passed
from jumar.core.workflows.arena.prompt_file import PromptFile
from jumar.core.workflows.arena.sealed import SealedSet
from jumar.core.workflows.arena.spec import ArenaSpec

WAIT = 7 * DAY  # for new inputs to be harvested, and for a provider to change its model


def due(context: Context, proposal: Proposal) -> bool:
    return has_passed(WAIT, proposal.decided or 0, context.store.now())


def judge(run: Run[Any], proposal: Proposal) -> Finding:
    rematch, spec = proposal.aim(PairedTestSpec), run.spec
    assert rematch
    if not isinstance(spec, FixtureSpec):
        return Finding(Impact.INCONCLUSIVE, f"{proposal.workflow} is gone, and its fixtures with it.")
    # What landed is tested, since the operator may have edited the change.
    landing, patch = proposal.landing, proposal.patch
    before, after = (landing.before, landing.after) if landing else (patch.base, patch.tip)
    if isinstance(spec, ArenaSpec):
        file = PromptFile(run)
        was = file.text(before) if file.is_in(before) else file.text(proposal.patch.base)
        old, new = file.as_sent(was), file.as_sent(file.text(after))
        parts = SealedSet(run, gather(run.project.root, run.store, spec, spec.of).fixtures)
        parts.save()
        fixtures = parts.sealed
    else:
        task, profiles = rematch.tasks[0], run.git.read(after, run.project.prefix + PROFILES)
        agent = (json_object(profiles or "", PROFILES).get(task) or {}).get("agent") or rematch.old.agent
        old, new = AgentConfig(rematch.old.agent, task=task), AgentConfig(agent, task=task)
        fixtures = gather(run.project.root, run.store, spec, [task]).fixtures
    if old == new:
        return Finding(Impact.INCONCLUSIVE, f"What landed changes nothing that {proposal.workflow} tests.")
    with Evaluator(run, old) as evaluator:
        found = paired_test(evaluator, old, new, fixtures, part="rematch", margin=rematch.margin)
    test = found.comparison
    if test.n and not test.decided and not any(found.gains.values()):
        test = replace(test, verdict=Verdict.NO_GAIN)
    return Finding.of(test, f"Asked afresh, it scores {describe(found)}.", "fixture")


FOLLOW_UP = FollowUp(due, judge)
