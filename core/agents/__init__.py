"""Agents: one base class, and a module for each way of reaching a model.

The agent `x` is the class `XAgent` in x.py, and a word of `AgentKind` in core/config/specs.py.
"""

from collections.abc import Mapping
from importlib import import_module
from shutil import which

from jumar.core.agents.protocol import Agent
from jumar.core.config.specs import BUILT_IN_AGENTS, AgentSpec
from jumar.core.errors import InputError

CODING_AGENTS = tuple(name for name in BUILT_IN_AGENTS if name != "tune")
MODEL_KEYS = ("base_url", "api_key_env", "max_tokens", "temperature")


def connect(spec: AgentSpec) -> Agent:
    """The agent that `spec` describes."""
    if spec.use != "model" and (keys := [key for key in MODEL_KEYS if getattr(spec, key) not in ("", None)]):
        # Ignoring a base_url would send the code to a provider that the operator did not choose.
        raise InputError(
            f'`{keys[0]}` is only for use = "model": set it in {spec.use}\'s own settings instead.'
        )
    agent: Agent = getattr(import_module(f"{__name__}.{spec.use}"), f"{spec.use.title()}Agent")(spec)
    return agent


def installed(env: Mapping[str, str]) -> list[str]:
    """The coding agents on the PATH of `env`."""
    return [name for name in CODING_AGENTS if which(name, path=env.get("PATH"))]
