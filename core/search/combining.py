"""Any set of changes as commits on one base, whichever commits they were made on."""

from functools import lru_cache

from msgspec import Struct

from jumar.core.search.frame import Candidate
from jumar.core.text.merge import merged
from jumar.core.workspace.git import Git, TreeEntry

Files = dict[str, TreeEntry]  # by path
Changes = tuple[int, ...]  # in the order in which they were made


class Made(Struct, frozen=True):
    candidate: Candidate
    message: str
    before: Files
    after: Files


class Combiner:
    def __init__(self, git: Git, base: str, *, overriding: bool = False) -> None:
        """If `overriding`, a later change wins the lines that an earlier one has edited too."""
        self.git, self.base, self._overriding = git, base, overriding
        self._made: dict[int, Made] = {}
        self._original: Files = {}
        self._files = lru_cache(maxsize=256)(self._combine)
        self._merged = lru_cache(maxsize=4096)(self._merge)
        self._chains: dict[Changes, str] = {(): base}

    def add(self, change: int, candidate: Candidate, message: str) -> None:
        own = self.git.diff(candidate.parent, candidate.commit).changes
        for each in (*self.git.diff(self.base, candidate.parent).changes, *own):
            self._original.setdefault(each.path, TreeEntry(each.old_mode, each.old_blob))
        before = {each.path: TreeEntry(each.old_mode, each.old_blob) for each in own}
        self._made[change] = Made(
            candidate, message, before, {each.path: TreeEntry(each.mode, each.blob) for each in own}
        )

    def buildable(self, changes: frozenset[int]) -> bool:
        return self._files(tuple(sorted(changes))) is not None

    def commit(self, changes: frozenset[int]) -> str:
        """One commit that holds them all, to be measured."""
        order = tuple(sorted(changes))
        files = self._files(order)
        assert files is not None
        return self._chains.get(order) or self.git.write_entries(
            self.base, files, f"Measure attempts {list(order)}"
        )

    def chain(self, changes: frozenset[int]) -> list[str]:
        """A commit for each, oldest first. A change that sits where it was made keeps its own commit."""
        order = tuple(sorted(changes))
        for end, change in enumerate(order, 1):
            if order[:end] not in self._chains:
                made, parent, files = (
                    self._made[change],
                    self._chains[order[: end - 1]],
                    self._files(order[:end]),
                )
                assert files is not None
                own = {path: files[path] for path in made.after}
                in_place = made.candidate.parent == parent
                commit = (
                    made.candidate.commit if in_place else self.git.write_entries(parent, own, made.message)
                )
                self._chains[order[:end]] = commit
        return [self._chains[order[:end]] for end in range(1, len(order) + 1)]

    def _combine(self, order: Changes) -> Files | None:
        """The files that these changes touch, as they leave them. None if two conflict, or one lacks another."""
        if not order:
            return {}
        if (earlier := self._files(order[:-1])) is None:
            return None
        made, files = self._made[order[-1]], dict(earlier)
        for path, after in made.after.items():
            before, now = made.before[path], earlier.get(path, self._original[path])
            if now == before:
                files[path] = after
            elif both := self._merged(before, now, after):
                files[path] = both
            else:
                return None
        return files

    def _merge(self, before: TreeEntry, now: TreeEntry, after: TreeEntry) -> TreeEntry | None:
        """None also where the change is there already, since it would then be credited twice."""
        if not all(each.mode.startswith("100") for each in (before, now, after)):
            return None
        texts = [self.git.blob(each.blob) for each in (before, now, after)]
        data = (
            None if any(b"\0" in text for text in texts) else merged(*texts, prefer_theirs=self._overriding)
        )
        if data is None or data == texts[1]:
            return None
        return TreeEntry(now.mode if after.mode == before.mode else after.mode, self.git.store(data))


def overriding(git: Git, change: Candidate, onto: str, message: str) -> str | None:
    """A change made again on `onto`, winning the lines that both have edited. None if it still does not fit."""
    combiner, both = Combiner(git, onto, overriding=True), frozenset({0})
    combiner.add(0, change, message)
    return combiner.chain(both)[0] if combiner.buildable(both) else None
