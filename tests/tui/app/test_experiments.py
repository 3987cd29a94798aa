import json

from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.interchange.record import Friction, Record
from jumar.core.store.arena import PairedTest, Side, Variant, Variants
from jumar.core.store.probes import Probe, Probes
from jumar.core.store.proposals import Proposal
from jumar.core.store.runs import RunRecord
from jumar.core.store.scores import Evaluations, scored
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.views import Views
from tests.toy import config

WORKFLOWS = {
    "breed": {
        "kind": "arena",
        "prompt_file": "a.md",
        "fixtures": "f.jsonl",
        "agent": "tune",
        "mutator": "tune",
    },
    "triage": {"kind": "task", "agent": "claude", "prompt": "Sort"},
    "cheaper": {"kind": "cost", "of": ["triage"], "candidates": ["codex"], "fixtures": "f.jsonl"},
    "retro": {"kind": "review", "agent": "tune", "routing": "routing.json", "every_runs": 999},
}
ROUTING = {"candidate_share": 0.5, "tracks": {"fix": {"weight": 1, "champion": "a.md", "candidate": "b.md"}}}


def record_results(jumar):
    store = jumar.store
    for name, quality, tokens in (("lean", 0.6, 10), ("best", 0.9, 50), ("bloated", 0.5, 80)):
        facts = {"quality": quality, "tokens": tokens, "answers": 30, "description": f"The {name} idea"}
        Variants(store.db).add(
            Variant(id=name, workflow="breed", run_id="r", created=0, text=f"Be {name}.", **facts)
        )
    duel = PairedTest(Side(0.9, 0.01), Side(0.88, 0.001), Comparison(Verdict.BETTER, -0.02, -0.04, 0.01, 200))
    where = {"workflow": "cheaper", "task": "triage", "own": "claude", "candidate": "codex", "setup": ""}
    Probes(store.db).add(Probe(id="q", created=0, updated=0, duel=duel, verdict="meets the bar", **where))
    store.proposals.add(
        Proposal(id="p1", workflow="cheaper", status="shadow", title="Use codex", body="It is as good.")
    )
    store.proposals.add(
        Proposal(id="p2", workflow="retro", key="backlog:x", status="shadow", title="Split the prompt")
    )
    for _ in range(12):
        friction = [Friction("a.md", "It is stale.")]
        jumar.review.record(Record(jumar.review.route().ticket, "success", friction=friction, read=["a.md"]))


async def test_each_section_shows_its_results(repo, console):
    fixtures = "".join(json.dumps({"input": f"question {n}", "expected": "yes"}) + "\n" for n in range(20))
    files = {"a.md": "Be lean.", "b.md": "B", "f.jsonl": fixtures, "routing.json": json.dumps(ROUTING)}
    repo.commit({"jumar.toml": config(**WORKFLOWS), **files})
    with Supervisor(repo.root) as jumar:
        record_results(jumar)
        shown = {fixture.input for fixture in Views(jumar).fixtures("breed").open}
    async with console(size=(140, 50), read_only=True) as operator:
        operator.press("4")
        await operator.see(
            "saved, net", "Quality against cost", "● best", "○ bloated", "80 tokens", "│ Be best."
        )
        await operator.see("The best idea (")
        operator.press("v", "enter")
        await operator.see("The best idea", "Read it in full", "Start breed")
        operator.press("r")
        await operator.see("Be best.", without=["Start breed"])
        operator.press("escape", "escape")
        for texts in (
            ("12 runs recorded", "undecided", "champion", "candidate"),
            ("in use", "claude", "codex", "88.0%", "$1.00", "meets the bar"),
            ("╭─ Spend",),
            ("12 of the 12 runs that read it", "It is stale."),
            ("◆ open", "Split the prompt"),
            ("Use codex", "It is as good."),
        ):
            operator.press("j")
            await operator.see(*texts)
        operator.press("v", "enter")
        await operator.see("Review its proposal")
        operator.press("a")
        await operator.see("Use codex", "shadow", "Queue")
        operator.press("6")
        screen = await operator.see("sealed and not shown")
    assert {f"question {n}" for n in range(20) if f"question {n} →" in screen} == shown
    assert 0 < len(shown) < 20


async def test_the_list_of_runs_shows_scores_on_a_small_screen(repo, console):
    repo.commit({"jumar.toml": config(triage=WORKFLOWS["triage"])})
    with Supervisor(repo.root) as jumar:
        run = RunRecord(
            id="r1", workflow="triage", kind="task", status="finished", created=1e9, note="x" * 80
        )
        jumar.store.runs.add(run)
        Evaluations(jumar.store.db).add(scored("triage", "r1", 1e9, {"A": 0.5, "B": 0.74}))
    async with console(size=(80, 24), read_only=True) as operator:
        operator.press("3")
        await operator.see(" 0.62  xxx")
