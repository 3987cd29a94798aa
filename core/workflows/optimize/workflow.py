"""Improving code against a metric. The whole protocol is in loop.py."""

from jumar.core.workflows.optimize.baseline import check
from jumar.core.workflows.optimize.loop import run

__all__ = ["check", "run"]
