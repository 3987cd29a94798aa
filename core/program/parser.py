"""program.md: what an agent is told to do, and what its runs are scored on."""

import copy
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from jumar.core.errors import InputError
from jumar.core.program.criteria import Criterion, find_criteria
from jumar.core.text import SMALL, digest, normalized, read_text
from jumar.core.text.front_matter import read_front_matter, split_front_matter
from jumar.core.text.outline import (
    CONSTRAINTS,
    CRITERIA,
    OBJECTIVE,
    Outline,
    OutlineSection,
    outline,
    title_key,
)

MAX_SOURCES = 20


class Program:
    """A program's text, without front matter. It is parsed only when its parts are asked for."""

    def __init__(self, text: str, name: str, extends: Sequence[str] = (), sources: Sequence[Path] = ()):
        self.text = text
        self.name = name
        self.extends = list(extends)
        self.sources = list(sources)  # the files that it was read from, its own last

    @cached_property
    def outline(self) -> Outline:
        return outline(self.text)

    @property
    def sections(self) -> list[OutlineSection]:
        """The sections, one for each heading, subsections included."""
        return self.outline.sections

    def section(self, title: str) -> OutlineSection | None:
        return next((each for each in self.sections if title_key(each.title) == title_key(title)), None)

    @cached_property
    def criteria(self) -> list[Criterion]:
        return [criterion for criterion, _ in find_criteria(self.outline, self.name)]

    @cached_property
    def rubric(self) -> str:
        """All that stands under Evaluation Criteria."""
        return "\n\n".join(each.text for each in self.sections if title_key(each.title) == CRITERIA)

    def scored_on(self, rubric: str) -> "Program":
        """The same program, with criteria that its text does not hold."""
        program, other = copy.copy(self), Program(f"## {CRITERIA}\n{rubric}", self.name)
        program.criteria, program.rubric = other.criteria, other.rubric
        return program

    @property
    def version(self) -> str:
        return digest(self.text)


def parse_program(text: str, name: str = "program.md") -> Program:
    """Parse one file by itself: what it extends is named, not read."""
    front, body = split_front_matter(normalized(text))
    fields = read_front_matter(front, name)
    for slip in fields.keys() & {"extend", "inherits", "inherit"}:
        raise InputError(f"{name}: the front matter has `{slip}`; write `extends`.")
    extends = fields.get("extends") or []
    paths: list[Any] = extends if isinstance(extends, list) else [extends]
    if not all(isinstance(path, str) and path.isprintable() and path for path in paths):
        raise InputError(f"{name}: `extends` must be a path or a list of paths.")
    return Program(body, name, paths)


def load_program(path: Path | str, texts: Mapping[Path, str] = {}) -> Program:
    """The effective program: the file, laid over those that it extends. `texts` stand in for files, by real path."""
    layers = layers_of(path, texts)
    *parents, own = layers.values()
    return Program(_merged([*parents, own]) if parents else own.text, own.name, own.extends, list(layers))


def layers_of(path: Path | str, texts: Mapping[Path, str] = {}) -> dict[Path, Program]:
    """The files that a program extends, and then its own."""
    layers: dict[Path, Program] = {}
    _gather(Path(os.path.realpath(path)), layers, (), texts)
    return layers


def _gather(
    path: Path, layers: dict[Path, Program], children: tuple[Path, ...], texts: Mapping[Path, str]
) -> None:
    if path in children:
        circle = " extends ".join(each.name for each in (*children[children.index(path) :], path))
        raise InputError(f"Programs extend each other in a circle ({circle}); remove one `extends`.")
    if path in layers:
        return
    if len(layers) + len(children) >= MAX_SOURCES:
        raise InputError(f"{children[0]} draws on more than {MAX_SOURCES} programs; join some of them.")
    if children and path not in texts and not os.path.isfile(path):  # noqa: PTH113 (Path's raises on a long name)
        raise InputError(f"{children[-1]} extends {path}, which is not a file; correct `extends`.")
    program = parse_program(texts[path] if path in texts else read_text(path, SMALL), str(path))
    for parent in program.extends:
        _gather(Path(os.path.realpath(path.parent / parent)), layers, (*children, path), texts)
    layers[path] = program


def _merged(layers: list[Program]) -> str:
    """Sections of one title add up, parents first. The nearest Objective, or criterion of a name, wins."""
    parts: dict[str, list[str]] = {}
    for n, layer in enumerate(layers):
        if not layer.outline.complete:
            raise InputError(f"{layer.name} ends inside a code fence or comment; close it.")
        replaced = {criterion.name.casefold() for later in layers[n + 1 :] for criterion in later.criteria}
        for title, text in _parts(layer, replaced):
            blocks = parts.setdefault(title_key(title), [f"## {title}" if title else ""])
            if title_key(title) == OBJECTIVE and text:
                del blocks[1:]
            blocks.append(text)
    return "\n\n".join(block for blocks in parts.values() for block in blocks if block) + "\n"


def _parts(layer: Program, replaced: set[str]) -> list[tuple[str, str]]:
    """The main sections as (title, text), at heading level 2, without the criteria that are replaced."""
    page = layer.outline
    criteria = find_criteria(page, layer.name)
    dropped = {n for criterion, lines in criteria if criterion.name.casefold() in replaced for n in lines}
    fixed = (OBJECTIVE, CONSTRAINTS, CRITERIA)
    sections = page.sections
    parts = [("", page.lines[: sections[0].start if sections else None])]
    level, stop = 0, 0
    for section in sections:
        lines = [page.lines[n] for n in range(section.body, section.end) if n not in dropped]
        is_fixed = title_key(section.title) in fixed
        if section is sections[0] and section.end < section.stop == len(page.lines) and not is_fixed:
            parts[0][1].extend([f"# {section.title}", *lines])  # the title of the whole file
        elif section.start >= stop or is_fixed:
            parts.append((section.title, lines))
            level, stop = section.level, section.stop
        elif section.start not in dropped:
            parts[-1][1].extend([f"{'#' * min(6, section.level - level + 2)} {section.title}", *lines])
    return [(title, "\n".join(lines).strip("\n")) for title, lines in parts]
