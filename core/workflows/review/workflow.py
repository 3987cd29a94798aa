"""The review loop. `route` and `record` import this package, so the loop itself is loaded only when it runs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from jumar.core.workflows.review.spec import ReviewSpec

if TYPE_CHECKING:
    from jumar.core.run.run import Result, Run
    from jumar.core.run.services import Services


def run(run: "Run[ReviewSpec]") -> "Result":
    from jumar.core.workflows.review.loop import review

    return review(run)


def check(run: "Run[ReviewSpec]") -> Iterator[str]:
    from jumar.core.workflows.review.loop import check

    return check(run)


def due(services: "Services", name: str, spec: ReviewSpec) -> bool:
    from jumar.core.workflows.review.loop import due

    return due(services, name, spec)
