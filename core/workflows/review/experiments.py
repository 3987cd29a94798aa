"""What the runs so far say of a candidate prompt. It may be asked after every one of them."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean as mean

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.evidence.split import harmful, mismatched, split_test
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.tickets import MergeState
from jumar.core.text.units import count
from jumar.core.workflows.review.entries import JudgedTicket
from jumar.core.workflows.review.keys import Topic
from jumar.core.workflows.review.router import Router
from jumar.core.workflows.review.spec import ReviewSpec

OFFERED = (ProposalStatus.PENDING, ProposalStatus.FAILED, ProposalStatus.PUBLISHED)
WORDS = {
    Verdict.BETTER: "promote",
    Verdict.WORSE: "retire",
    Verdict.NO_GAIN: "no worthwhile gain",
    Verdict.UNDECIDED: "undecided",
}


class Arm(Struct, frozen=True):
    version: str
    tickets: int = 0
    runs: int = 0
    successes: int = 0
    incidents: int = 0  # runs with an integrity issue
    unreported: int = 0
    claims: int = 0  # runs that name a pull request and call themselves a success
    unconfirmed: int = 0  # those among them that are not merged yet
    unscored: int = 0  # runs that wait for their judge, or that it has left out
    score: float | None = None  # the mean outcome, where a judge has scored any run


class Experiment(Struct, frozen=True, kw_only=True):
    id: str
    track: str
    champion: Arm
    candidate: Arm
    result: Verdict
    verdict: str  # the operator's word for the result; "inconclusive" if it is undecided at the cap
    gain: float  # in the mean outcome: the score, or with no judge the rate of success
    low: float
    high: float
    runs: int
    needed: int | None  # about how many more runs a verdict would take; None once there is one
    cap: int
    harm: str
    warnings: list[str]
    text: str

    @property
    def ended(self) -> bool:
        return self.result != Verdict.UNDECIDED or self.runs >= self.cap

    @property
    def title(self) -> str:
        """The title of the proposal that ends it."""
        if self.result == Verdict.BETTER:
            return f"Promote {self.candidate.version} to champion of {self.track}"
        return f"Retire {self.candidate.version} from {self.track}"


def experiment_of(router: Router, name: str, drawn: Sequence[JudgedTicket]) -> Experiment:
    """Return the running experiment of a track, given its tickets.

    A sequential test stops when it crosses a bound. So a verdict that was proposed stands when later runs fall back
    inside the bounds. It goes only for another verdict, a warning, or a correction of the runs that it rests on.
    """
    track, id = router.routing.tracks[name], router.experiment(name)
    test = partial(ab_test, id, name, track.champion, track.candidate or "", spec=router.spec)
    found = test(drawn)
    offer = router.store.proposals.last(workflow=router.reviewer, key=Topic.VERDICT.key(id), status=OFFERED)
    if offer and not (found.ended or found.warnings):
        then = test([each for each in drawn if max(each.ticket.issued, each.recorded) <= offer.created])
        if then.ended:
            return replace(then, text=f"{then.text} The test stopped at proposal {offer.id}.")
    return found


def ab_test(
    id: str, track: str, champion: str, candidate: str, drawn: Sequence[JudgedTicket], spec: ReviewSpec
) -> Experiment:
    """Run the A/B test on the tickets that an experiment has `drawn`, which are in the order of issue."""
    old, new = _arm(champion, drawn), _arm(candidate, drawn)
    runs = [entry for entry in drawn if entry.outcome is not None]
    found = split_test(
        [(entry.ticket.version == candidate, entry.outcome or 0) for entry in runs],
        share=[entry.ticket.share for entry in runs],
        worthwhile=spec.worthwhile,
        cap=spec.max_runs,
    )
    harm = harmful((new.incidents, new.runs), (old.incidents, old.runs))
    doubts = _doubts(old, new)
    result = Verdict.WORSE if harm else found.verdict
    if result == Verdict.BETTER and doubts:
        result = Verdict.UNDECIDED
    undecided, left = result == Verdict.UNDECIDED, spec.max_runs - found.n
    word = "inconclusive" if undecided and not left else WORDS[result]
    incidents = f"{new.incidents} in {new.runs} against {old.incidents} in {old.runs}"
    harm_text = f"{'more integrity issues' if harm else 'no evidence of harm'}: {incidents}"
    outcome = f"{new.successes} of {new.runs} against {old.successes} of {old.runs}"
    if new.score is not None and old.score is not None:
        scored = [count(arm.runs - arm.unscored, "run") for arm in (new, old)]
        outcome = f"a score of {new.score:.2f} in {scored[0]} against {old.score:.2f} in {scored[1]}"
    elif new.unscored or old.unscored:
        outcome += f" succeeded, and {count(new.unscored + old.unscored, 'run')} had no score"
    if new.runs > new.unscored and old.runs > old.unscored:
        outcome += f", {found.gain * 100:+.1f} points ({found.low * 100:+.1f} to {found.high * 100:+.1f})"
    return Experiment(
        id=id,
        track=track,
        champion=old,
        candidate=new,
        result=result,
        verdict=word,
        gain=found.gain,
        low=found.low,
        high=found.high,
        runs=len(runs),
        needed=(found.needed or left or None) if undecided else None,
        cap=spec.max_runs,
        harm=harm_text,
        warnings=[*doubts, *_split(old, new, drawn)],
        text=f"{word}: {outcome}. {_why(result, found, harm, spec)}",
    )


def _arm(version: str, drawn: Sequence[JudgedTicket]) -> Arm:
    own = [entry for entry in drawn if entry.ticket.version == version]
    runs = [entry for entry in own if entry.record]
    claims = [entry for entry in runs if entry.merge and entry.record and entry.record.outcome == "success"]
    outcomes = [entry.outcome for entry in runs if entry.outcome is not None]
    return Arm(
        version,
        tickets=len(own),
        runs=len(runs),
        successes=sum(entry.success for entry in runs),
        incidents=sum(entry.incident for entry in runs),
        unreported=len(own) - len(runs),
        claims=len(claims),
        unconfirmed=sum(entry.success and entry.fate != MergeState.MERGED for entry in claims),
        unscored=len(runs) - len(outcomes),
        score=mean(outcomes) if any(entry.score is not None for entry in runs) else None,
    )


def _doubts(old: Arm, new: Arm) -> list[str]:
    """The ways in which a candidate can look better than it is. Each holds its promotion back."""
    doubts = []
    for what, candidate, champion in (
        ("tickets never report", (new.unreported, new.tickets), (old.unreported, old.tickets)),
        ("pull requests are not merged", (new.unconfirmed, new.claims), (old.unconfirmed, old.claims)),
        ("runs have no score", (new.unscored, new.runs), (old.unscored, old.runs)),
    ):
        if harmful(candidate, champion):
            counts = "{} of {} against {} of {}".format(*candidate, *champion)
            doubts.append(
                f"More of the candidate's {what} ({counts}), so it is not promoted while that lasts."
            )
    return doubts


def _split(old: Arm, new: Arm, drawn: Sequence[JudgedTicket]) -> list[str]:
    share = mean([entry.ticket.share for entry in drawn]) if drawn else 0
    counts = {"tickets": (new.tickets, old.tickets), "records": (new.runs, old.runs)}
    for what, (candidates, champions) in counts.items():
        if mismatched(candidates, champions, share):
            real = f"{candidates / (candidates + champions):.0%} of the {what}"
            return [f"The split is off: the candidate has {real}, and {share:.0%} was asked."]
    return []


def _why(verdict: Verdict, found: Comparison, harm: bool, spec: ReviewSpec) -> str:
    left = spec.max_runs - found.n
    if harm:
        return "The candidate has more integrity issues."
    if verdict in (Verdict.BETTER, Verdict.WORSE):
        return f"The candidate is proven {found.verdict}."
    if verdict == Verdict.NO_GAIN:
        return f"A gain of {spec.worthwhile * 100:g} points is ruled out, so the candidate can be retired."
    if found.decided:
        return "The candidate leads, but on records that leave too much out."
    estimate = f"About {found.needed} more runs would decide. " if found.needed else ""
    cap = f"It ends after at most {left} more runs." if left else f"It has reached its cap of {found.n} runs."
    return estimate + cap
