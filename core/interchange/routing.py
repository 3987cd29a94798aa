"""routing.json: which prompt a run gets. A version is named by its path."""

from typing import Annotated

from msgspec import Meta, Struct, to_builtins

from jumar.core.errors import InputError
from jumar.core.text import decode, one_line, rewritten


class Track(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    weight: Annotated[float, Meta(ge=0, le=1e9)] = 1
    champion: Annotated[str, Meta(min_length=1)]
    candidate: str | None = None

    @property
    def prompts(self) -> list[str]:
        return [self.champion, self.candidate] if self.candidate else [self.champion]


class Routing(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    candidate_share: Annotated[float, Meta(ge=0, le=1)] = 0.2
    tracks: dict[str, Track]


def parse_routing(text: str, name: str = "routing.json") -> Routing:
    routing = decode(text, Routing, name, strict=False)
    if not any(track.weight for track in routing.tracks.values()):
        raise InputError(f"{name} has no track with a weight above 0; add one.")
    for title, track in routing.tracks.items():
        if track.candidate == track.champion:
            raise InputError(f'{name}: the candidate of "{one_line(title, 80)}" is its champion; remove it.')
    return routing


def render_routing(routing: Routing, like: str = "") -> str:
    """Render the file in the indentation and line ends of its earlier text, so that its diff stays small."""
    data = to_builtins(routing)
    for track in data["tracks"].values():
        if track["weight"] % 1 == 0:
            track["weight"] = int(track["weight"])
        if not track["candidate"]:
            del track["candidate"]
    return rewritten(data, like)
