"""The settings of a task."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from jumar.core.config.specs import Count, Names, WorkflowSpec


class TaskSpec(WorkflowSpec, frozen=True, kw_only=True):
    agent: str = ""
    prompt: str = ""
    prompt_file: str = ""
    run: str = ""
    outputs: Names = ()
    state: Names = ()
    scope: Names = ("**",)
    web: bool = True
    check: str = ""
    reviewer: str = ""
    rounds: Count = 3
    panel: str = ""
    routing: str = ""
    replay: bool = False
    replay_pairs: Annotated[int, Meta(ge=6, le=1000)] = 40

    def __post_init__(self) -> None:
        if bool(self.run) == bool(self.agent):
            raise ValueError("a task has either `agent` or `run`")
        if self.prompt and self.prompt_file:
            raise ValueError("a task has `prompt` or `prompt_file`, not both")
        if self.agent and not (self.prompt or self.prompt_file or self.panel or self.routing):
            raise ValueError("a task with an agent needs `prompt` or `prompt_file`")

    def agents(self) -> Iterable[str]:
        return filter(None, [self.agent, self.reviewer])

    def workflows(self) -> Iterable[str]:
        return filter(None, [self.panel])
