"""True gain in a simulated night, beside the usual rules. The constants were tuned on seeds below 1,000."""

import sys
from dataclasses import replace
from statistics import geometric_mean

from tests.bench.stage import head, row
from tests.evidence.simulated_night import World, jumar, proving, simulate, usual

NIGHTS = [World(effect, rough) for effect in (0.5, 1, 2, 4) for rough in (False, True)]
OTHERS = {"30 runs": {"length": 30}, "400 runs": {"length": 400}, "ideas cost 1": {"length": 200, "idea": 1}}
OTHERS |= {f"ideas cost {runs}": {"length": 100 * runs, "idea": runs} for runs in (20, 100)}


def compared(world, seeds):
    """The totals of jumar, of proving each keep and of one run, and the gain of the better usual rule."""
    own, proof, once, thrice = (simulate(rule, world, seeds) for rule in (jumar, proving, usual(1), usual(3)))
    return own, proof, once, max(once.gain, thrice.gain)


def share(totals, part, whole):
    return f"{sum(getattr(each, part) for each in totals) / sum(getattr(each, whole) for each in totals):.1%}"


def main(count=100, first=3_000_000):
    seeds, found = range(first, first + count), []
    head("Mean effect", "Noise", "jumar", "Proving each keep", "Attempts", "Attempts of one run")
    for world in NIGHTS:
        found.append(compared(world, seeds))
        own, proof, once, bar = found[-1]
        ratios = (f"{each.gain / bar:.2f}" for each in (own, proof))
        row(
            f"{world.effect} σ",
            "rough" if world.rough else "plain",
            *ratios,
            f"{own.attempts:.0f}",
            f"{once.attempts:.0f}",
        )
    row(
        "Geometric mean",
        "",
        *(f"{geometric_mean(max(each[n].gain / each[3], 1e-3) for each in found):.2f}" for n in (0, 1)),
        "",
        "",
    )
    own, once = [each[0] for each in found], [each[2] for each in found]
    head("", "jumar", "One run")
    for title, part in (("Offered commits that hurt", "hurt"), ("That do nothing", "idle")):
        row(title, share(own, part, "commits"), share(once, part, "commits"))
    row("That are labelled proven", share(own, "proven", "commits"), "")
    row(
        "Proven commits that are false",
        f"{share(own, 'false', 'proven')} of {sum(each.proven for each in own)}",
        "",
    )
    row("Offers whose interval covers the truth", share(own, "covered", "claims"), "")
    barren = [simulate(jumar, World(2, rough, mix=(0, 0, 0, -1)), seeds) for rough in (False, True)]
    row("Offers in a night in which nothing helps", "; ".join(f"{each.offers:.1%}" for each in barren), "")
    head("Night", "jumar", "Proving each keep", "Nights of eight in which jumar is behind that")
    for title, fields in OTHERS.items():
        few = seeds[: max(count // 10, 5)] if fields["length"] == 400 else seeds[: count // 2]
        found = [compared(replace(world, **fields), few) for world in NIGHTS]
        means = (geometric_mean(max(each[n].gain / each[3], 0.01) for each in found) for n in (0, 1))
        row(title, *(f"{mean:.2f}" for mean in means), sum(own.gain < proof.gain for own, proof, *_ in found))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
