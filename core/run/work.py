"""What a run did, as texts for a judge or an analyst to read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from jumar.core.agents.protocol import PromptTooLarge
from jumar.core.errors import InputError
from jumar.core.store.runs import RunRecord
from jumar.core.store.store import Store
from jumar.core.text import LARGE, read_text
from jumar.core.text.excerpts import excerpt, excerpts

FILES = 10  # of those that a run kept, that an outline shows
LONG = 20_000  # characters of a transcript that may be cut, so that the input and output must stand apart
Texts = Iterator[tuple[str, str]]  # each with its title


def whole(store: Store, run: RunRecord) -> dict[str, str]:
    """All that a run did, by title; or nothing, if its transcripts have been cleared away."""
    parts, size = {}, 0
    for title, text in _whole(store, run):
        if (size := size + len(text)) > LARGE:
            raise PromptTooLarge(f"It has more than {LARGE:,} characters to read: score shorter runs.")
        parts[title] = text
    return parts


def outline(store: Store, run_id: str, room: int) -> str:
    """What a run was given and what it gave, within so many characters. An imported score has no run."""
    if not (run := store.runs.get(run_id)):
        return ""
    results = {"its output": store.runs.output(run.id), **dict(islice(_results(store, run), FILES))}
    if not any(results.values()):
        results = dict(islice(_transcripts(store, run), 1))
    parts = {"its input": store.runs.input(run.id), **results}
    return joined({title: text.strip() for title, text in parts.items() if text.strip()}, room)


def joined(parts: Mapping[str, str], room: int = LARGE) -> str:
    """Join texts under their titles. Where they do not fit, the longest lose their middles."""
    text = "\n\n".join(f"══ {title}\n{text}" for title, text in excerpts(parts, room).items())
    return excerpt(text, room + room // 6)  # the titles of a thousand attempts take room too


def kept_texts(store: Store, run_id: str, what: str) -> Texts:
    """Yield the `outputs` or the `state` that a run kept, by path."""
    folder = store.runs.folder(run_id) / what
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        text = "(not text, or too large to show)"
        with suppress(InputError):
            text = read_text(path)
        yield str(path.relative_to(folder)), text


def _whole(store: Store, run: RunRecord) -> Texts:
    chain = store.chains.get(run.id)
    for n, step in enumerate(filter(None, map(store.runs.get, chain.runs if chain else ())), 1):
        yield from ((f"step {n}, {title}", text) for title, text in _whole(store, step))
    if not store.runs.transcripts(run.id):  # the rest alone would be judged unfairly
        return
    input, own = store.runs.input(run.id).strip(), _read(store.runs.transcript(run.id))
    if input not in own or len(own) > LONG:
        yield "its input", input
    yield from _transcripts(store, run)
    if len(own) > LONG:
        yield "its output", store.runs.output(run.id)
    yield from _results(store, run)


def _transcripts(store: Store, run: RunRecord) -> Texts:
    for path in store.runs.transcripts(run.id):
        yield (
            f"{run.workflow}: " + (f"attempt {int(path.stem)}" if int(path.stem) else "transcript"),
            _read(path),
        )


def _results(store: Store, run: RunRecord) -> Texts:
    yield from ((f"the file {path}", text) for path, text in kept_texts(store, run.id, "outputs"))
    if run.proposal and (diff := store.proposals.diff(run.proposal)):
        yield "its edits", diff
    if run.error:
        yield "it failed", run.error


def _read(transcript: Path) -> str:
    with suppress(FileNotFoundError), transcript.open(errors="replace") as file:
        return file.read(LARGE + 1)
    return ""
