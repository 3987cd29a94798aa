"""Agents: one protocol, and a module for each way of reaching a model."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from shutil import which
from typing import TYPE_CHECKING

from jumar.core.errors import InputError

if TYPE_CHECKING:
    from jumar.core.agents.protocol import Agent
    from jumar.core.config.specs import AgentSpec

AGENTS = {
    "claude": "Claude",
    "codex": "Codex",
    "gemini": "Gemini",
    "opencode": "Opencode",
    "model": "Model",
    "command": "Shell",
    "tune": "Tune",
}
CODING_AGENTS = ("claude", "codex", "gemini", "opencode")
MODEL_KEYS = ("base_url", "api_key_env", "max_tokens", "temperature")


def connect(spec: AgentSpec) -> Agent:
    """The agent that `spec` describes. Workers share it: it holds connections, and what they are trying."""
    if spec.use != "model" and (keys := [key for key in MODEL_KEYS if getattr(spec, key) not in ("", None)]):
        # Ignoring a base_url would send the code to a provider that the operator did not choose.
        raise InputError(
            f'`{keys[0]}` is only for use = "model": set it in {spec.use}\'s own settings instead.'
        )
    agent: Agent = getattr(import_module(f"{__name__}.{spec.use}"), AGENTS[spec.use])(spec)
    return agent


def installed(env: Mapping[str, str]) -> list[str]:
    """The coding agents on the PATH of `env`."""
    return [name for name in CODING_AGENTS if which(name, path=env.get("PATH"))]
