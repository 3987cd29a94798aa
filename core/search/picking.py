"""Some commits of a patch, without the others."""

from collections.abc import Sequence

from jumar.core.errors import InputError, JumarError
from jumar.core.gate import commits
from jumar.core.search.combining import Combiner
from jumar.core.search.frame import Candidate
from jumar.core.store.attempts import Attempts
from jumar.core.store.proposals import Patch, PatchCommit
from jumar.core.text import one_line
from jumar.core.workspace.git import Git

SHORTEST = 4  # letters of a commit's id, as in git


def named(git: Git, patch: Patch, names: Sequence[str], attempts: Attempts) -> list[str]:
    """The commits that the operator means, each by its id, or by its attempt's id, number or commit."""

    def means(name: str, each: PatchCommit) -> bool:
        row = attempts.get(each.attempt or "")
        ids = (each.commit, (row and row.commit) or "")
        if len(name) >= SHORTEST and any(id.startswith(name) for id in ids):
            return True
        return bool(row and name.removeprefix("#") in (row.id, str(row.iteration)))

    listed, chosen = commits.listed(git, patch), set()
    for name in names:
        if len(found := [each for each in listed if means(name, each)]) != 1:
            choices = ", ".join(map(_called, found or listed))
            raise InputError(
                f"{one_line(name, 80)!r} is not one commit of this proposal: name one of {choices}."
            )
        chosen.add(found[0].commit)
    return [each.commit for each in listed if each.commit in chosen]


def picked(git: Git, patch: Patch, chosen: Sequence[str]) -> Patch:
    """The patch of these commits alone. It refuses one that edits the lines of another which is left out."""
    listed, combiner = commits.listed(git, patch), Combiner(git, patch.base)
    made = [Candidate(each.commit, git.resolve(f"{each.commit}^") or patch.base) for each in listed]
    for n, each in enumerate(listed):
        combiner.add(n, made[n], each.title)
    taken, faults = frozenset[int](), []
    for n in (n for n, each in enumerate(listed) if each.commit in chosen):
        if not combiner.buildable(taken | {n}):
            needed = frozenset(range(n)) - taken
            for other in sorted(needed, reverse=True):
                if combiner.buildable(taken | (needed - {other}) | {n}):
                    needed -= {other}
            names = ", ".join(_called(listed[other]) for other in sorted(needed))
            faults.append(f"{_called(listed[n])} depends on {names or 'the commits before it'}")
            taken |= needed
        taken |= {n}
    if faults:
        raise JumarError(f"{'; '.join(faults)}: pick those too, or edit the diff.")
    chain = zip(sorted(taken), combiner.chain(taken), strict=True)
    return commits.remade(patch, patch.base, [listed[n].as_commit(commit) for n, commit in chain])


def _called(commit: PatchCommit) -> str:
    number = f"#{commit.attempt.partition(':')[2]} " if commit.attempt else ""
    return f"{number}{commit.commit[:7]} ({one_line(commit.title, 60)})"
