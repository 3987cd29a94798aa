"""What `jumar measure` shows: versions, tracks, experiments and friction."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.evidence.monitoring import t_interval
from jumar.core.evidence.scores import interval
from jumar.core.evidence.split import mismatched
from jumar.core.interchange.routing import Track
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.tickets import MergeState
from jumar.core.workflows.review.entries import JudgedTicket, entries
from jumar.core.workflows.review.experiments import Experiment, experiment_of
from jumar.core.workflows.review.keys import Topic
from jumar.core.workflows.review.notes import Group, grouped
from jumar.core.workflows.review.router import Router
from jumar.core.workflows.review.targets import Target

NOTES = 5


class Average(Struct, frozen=True):
    value: float
    low: float
    high: float | None  # None where one run is all there is to go by
    n: int


class VersionStats(Struct, frozen=True, kw_only=True):
    version: str
    role: str  # champion, candidate or former
    tickets: int
    runs: int
    unreported: int
    merged: int
    corrected: int  # outcomes that git or the gate overruled
    success: Average | None
    score: Average | None  # of the runs that a judge has scored
    integrity: Average | None  # the share of runs with an issue
    rework: Average | None  # the share of a merge's lines that were gone two weeks later
    cost_usd: Average | None  # of one run


class TrackStats(Struct, frozen=True, kw_only=True):
    track: str
    asked_share: float
    drawn_share: float | None  # of the tickets drawn under today's weights
    cost_usd: float | None  # of the runs whose cost is known
    spend_share: float | None
    unpriced_runs: int
    versions: list[VersionStats]
    experiment: Experiment | None


class FileFriction(Struct, frozen=True, kw_only=True):
    """Since a review last mended the file."""

    file: str
    reports: int
    readers: int
    rate: float
    low: float
    high: float
    notes: list[str]  # one from each of the commonest groups
    groups: list[Group]


class RoutingStats(Struct, frozen=True, kw_only=True):
    routing: str
    tickets: int
    runs: int
    unreported: int
    toward_review: int
    every_runs: int | None
    tracks: list[TrackStats]
    friction: list[FileFriction]
    warnings: list[str]


def routing_stats(router: Router, judged: Sequence[JudgedTicket] | None = None) -> RoutingStats:
    judged = entries(router) if judged is None else judged
    by_track: dict[str, list[JudgedTicket]] = {name: [] for name in router.routing.tracks}
    for entry in judged:
        by_track.setdefault(entry.ticket.track, []).append(entry)
    weights = router.weights
    draws = Counter(entry.ticket.track for entry in judged if entry.ticket.weights == weights)
    spend = math.fsum(_costs(judged))
    tracks = [_track(router, name, own, draws, spend) for name, own in by_track.items()]
    warnings = [
        f"{each.track}: {text}" for each in tracks if each.experiment for text in each.experiment.warnings
    ]
    for each in tracks:
        if mismatched(
            draws[each.track], draws.total() - draws[each.track], each.asked_share, 0.01 / len(tracks)
        ):
            warnings.append(
                f"{each.track}: it has {each.drawn_share:.0%} of the draws, not {each.asked_share:.0%}."
            )
    if not 0 < router.routing.candidate_share < 1 and any(each.experiment for each in tracks):
        warnings.append("No run compares two prompts: set candidate_share between 0 and 1.")
    runs = sum(bool(entry.record) for entry in judged)
    return RoutingStats(
        routing=router.file,
        tickets=len(judged),
        runs=runs,
        unreported=len(judged) - runs,
        toward_review=router.toward_review(),
        every_runs=router.spec.every_runs if router.reviewer else None,
        tracks=tracks,
        friction=friction_of(router, judged),
        warnings=warnings,
    )


def friction_of(router: Router, judged: Iterable[JudgedTicket]) -> list[FileFriction]:
    """The worst first, by the rate that is certain: 1 run in 1 ranks under 30 in 40."""
    mended = _mended(router)
    readers: Counter[str] = Counter()
    reports: Counter[str] = Counter()
    notes: dict[str, list[str]] = defaultdict(list)
    for entry in judged:
        current = {file for file in entry.read if entry.ticket.issued >= mended.get(file, 0)}
        readers.update(current)
        reports.update(current & entry.complained)
        for each in entry.record.friction if entry.record else ():
            if each.note and each.file in current:
                notes[each.file].append(each.note)
    found = []
    for file, times in reports.items():
        low, high = interval([1] * times + [0] * (readers[file] - times))
        groups = grouped(notes[file])
        common = [group.wordings[0] for group in groups[:NOTES]]
        rate = times / readers[file]
        found.append(
            FileFriction(
                file=file,
                reports=times,
                readers=readers[file],
                rate=rate,
                low=low,
                high=high,
                notes=common,
                groups=groups,
            )
        )
    return sorted(found, key=lambda each: (-each.low, -each.rate, each.file))


def _mended(router: Router) -> dict[str, float]:
    """When each file was last mended: by a review, or by another workflow's patch against its friction."""
    mended = {}
    for each in router.store.proposals.find(status=ProposalStatus.APPLIED):
        if (aim := each.aim(Target)) and aim.routing == router.file:
            file = aim.subject if aim.what == "friction" else Topic.FIX.subject(each)
            mended[file or ""] = each.decided or 0
    return mended


def _track(
    router: Router, name: str, own: list[JudgedTicket], draws: Counter[str], spend: float
) -> TrackStats:
    track = router.routing.tracks.get(name) or Track(weight=0, champion="")
    roles = {track.champion: "champion", track.candidate or "": "candidate"}
    versions: dict[str, list[JudgedTicket]] = {version: [] for version in roles if version}
    for entry in own:
        versions.setdefault(entry.ticket.version, []).append(entry)
    experiment = None
    if track.candidate:
        id = router.experiment(name)
        experiment = experiment_of(router, name, [entry for entry in own if entry.ticket.experiment == id])
    costs = _costs(own)
    return TrackStats(
        track=name,
        asked_share=track.weight / sum(each.weight for each in router.routing.tracks.values()),
        drawn_share=draws[name] / draws.total() if draws else None,
        cost_usd=math.fsum(costs) if costs else None,
        spend_share=math.fsum(costs) / spend if costs and spend else None,
        unpriced_runs=sum(bool(entry.record) for entry in own) - len(costs),
        versions=[_version(version, roles.get(version, "former"), its) for version, its in versions.items()],
        experiment=experiment,
    )


def _version(version: str, role: str, own: list[JudgedTicket]) -> VersionStats:
    runs = [entry for entry in own if entry.record]
    lasted = [entry.merge.survival for entry in runs if entry.merge and entry.merge.survival is not None]
    return VersionStats(
        version=version,
        role=role,
        tickets=len(own),
        runs=len(runs),
        unreported=len(own) - len(runs),
        merged=sum(entry.fate == MergeState.MERGED for entry in runs),
        corrected=sum(entry.corrected for entry in runs),
        success=_rate([entry.success for entry in runs]),
        score=_rate([entry.score for entry in runs if entry.score is not None]),
        integrity=_rate([entry.incident for entry in runs]),
        rework=_rate([1 - share for share in lasted]),
        cost_usd=_amount(_costs(runs)),
    )


def _costs(judged: Iterable[JudgedTicket]) -> list[float]:
    return [entry.record.cost_usd for entry in judged if entry.record and entry.record.cost_usd is not None]


def _rate(values: Sequence[float]) -> Average | None:
    return Average(mean(values), *interval(values), len(values)) if values else None


def _amount(values: Sequence[float]) -> Average | None:
    if len(values) < 2:
        return Average(values[0], 0, None, 1) if values else None
    low, high = t_interval(values)
    return Average(mean(values), max(low, 0), high, len(values))
