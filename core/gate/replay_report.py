"""A replay as the operator reads it: in a proposal, in its file, and from `jumar compare`.

It lies in the gate since the gate writes it into proposal files and pull requests.
"""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from jumar.core.evidence.replay import Change
from jumar.core.evidence.verdict import VERDICTS, Comparison, Verdict
from jumar.core.store.proposals import Patch, Proposal
from jumar.core.store.replays import Ending, Example, Replay
from jumar.core.text.document import Block, Columns, Heading, Lines, Prose, Table
from jumar.core.text.inline import Inline, Span, Tone, quiet
from jumar.core.text.units import count, dollars, span

ENDINGS = {
    Ending.DECIDED: "",
    Ending.PAIRS: "It stopped at `replay_pairs`.",
    Ending.INPUTS: "It ran out of past inputs that it could use: more runs of the task will bring more.",
    Ending.BUDGET: "It stopped early.",
    Ending.ERROR: "It could not go on.",
}


def of_proposal(proposal: Proposal, *, excerpts: bool = True) -> Iterator[Block]:
    """Report a proposal's replays, or that its diff has changed since. `excerpts` of runs may be private."""
    for found in proposal.replays:
        yield from blocks(found if excerpts else replace(found, examples=(), error=""))
    if isinstance(patch := proposal.effect, Patch) and patch.replays and not proposal.replays:
        command = f"jumar compare {patch.replays[0].task} {patch.base[:9]} {patch.tip[:9]}"
        yield Prose(
            f"The diff has changed since its replay, so this text is untested: `{command}` replays it."
        )


def verdict(found: Replay) -> str:
    """The finding, in one sentence."""
    quality = found.quality
    if not quality.n:
        return "Untested: no pair of runs was judged."
    word = VERDICTS[quality.verdict]
    if found.is_cheaper:
        word = "Better, and cheaper" if quality.verdict == Verdict.BETTER else "Cheaper, and no worse"
    elif found.cost and found.cost.low > 1:
        word += ", and it costs more"
    interval = f"{1 - 2 * found.alpha:.0%} interval {_interval(quality)}"
    return f"{word}: quality {_signed(quality.gain)} ({interval}) over {count(quality.n, 'pair')}."


def summary(found: Replay) -> str:
    return f"Replay of {found.task}. {verdict(found)}"


def headline(found: Replay) -> Span:
    return Span(
        verdict(found), Tone.GOOD if found.is_gain else Tone.BAD if found.is_harmful else Tone.WARNING
    )


def blocks(found: Replay) -> Iterator[Block]:
    ending = f"{ENDINGS[found.ending]} {found.error}".strip()
    yield Heading(f"Replay of {found.task}")
    yield Lines([headline(found), *filter(None, [ending])])
    if found.quality.n:
        yield Table(("measure", "old", "new", "change", "interval"), list(_rows(found)), "*>>>>")
    if notes := list(_notes(found)):
        yield Lines(notes)
    for example in found.examples:
        yield from _example(example)


def _rows(found: Replay) -> Iterator[tuple[str, ...]]:
    quality = found.quality
    yield (
        "Quality",
        f"{quality.before:.2f}",
        f"{quality.after:.2f}",
        _signed(quality.gain),
        _interval(quality),
    )
    for name, (old, new) in found.criteria.items() if len(found.criteria) > 1 else ():
        yield f"- {name}", f"{old:.2f}", f"{new:.2f}", _signed(new - old), ""
    yield "Cost", *_change(found.cost, dollars)
    yield "Time", *_change(found.time, span)


def _change(change: Change | None, shown: Callable[[float], str]) -> tuple[str, ...]:
    if not change:
        return "unknown", "unknown", "", ""
    interval = "" if change.high is None else f"{change.low - 1:+.0%} to {change.high - 1:+.0%}"
    return shown(change.before), shown(change.after), f"{change.ratio - 1:+.0%}", interval or "too few pairs"


def _notes(found: Replay) -> Iterator[Inline]:
    for text, failures in zip(("old", "new"), found.failures, strict=True):
        if failures:
            yield f"Only the {text} text failed in {count(failures, 'pair')}, and scored 0 there."
    if found.left_out:
        yield f"Both runs failed, or the judge did, in {count(found.left_out, 'more pair')}."
    if found.inputs == 1 < found.quality.n:
        yield "Every pair had the task's usual input, so the verdict is for the world as it was that day."
    if found.quality.n or found.left_out:
        cost = "Its cost is unknown" if found.spent is None else f"It cost {dollars(found.spent)}"
        yield quiet(f"It ran both texts on {count(found.inputs, 'input')}, and judged them blind. {cost}.")


def _example(example: Example) -> Iterator[Block]:
    old, new = "BA" if example.new_first else "AB"
    yield Heading(f"Example, from run {example.run_id}")
    lines = [
        [quiet(f"{name}: "), text]
        for name, text in (("Input", example.input), ("Judge", example.notes))
        if text
    ]
    if lines:
        yield Lines(lines)
    titles = f"old ({old}): {example.before:.2f}", f"new ({new}): {example.after:.2f}"
    yield Columns(titles, (example.old, example.new))


def _interval(quality: Comparison) -> str:
    """A sequential test stops just as a bound passes 0, so a bound that is so near 0 gets another digit."""
    bounds = (quality.low, quality.high)
    return " to ".join(_signed(each) if round(each, 2) else f"{each:+.3f}" for each in bounds)


def _signed(gain: float) -> str:
    return f"{round(gain, 2) + 0.0:+.2f}"
