"""task-profiles.json: `{"scout": {"agent": "local"}}` overrides the agent of a workflow."""

from pathlib import Path
from typing import Any

from jumar.core.errors import InputError
from jumar.core.text import one_line, read_optional
from jumar.core.text.keys import json_object, with_keys

PROFILES = "task-profiles.json"


def _profiles(text: str) -> dict[str, dict[str, Any]]:
    profiles = json_object(text, PROFILES)
    for workflow, profile in profiles.items():
        if not isinstance(profile, dict) or not isinstance(profile.get("agent"), str | None):
            raise InputError(f'{PROFILES}: "{one_line(workflow, 80)}" must be like {{"agent": "local"}}.')
        if profile and "agent" not in profile:
            raise InputError(f'{PROFILES}: "{one_line(workflow, 80)}" has no "agent"; add it, or null.')
    return profiles


def load_profiles(root: Path) -> dict[str, str]:
    """The agent of each workflow that has an override."""
    profiles = _profiles(read_optional(root / PROFILES))
    return {workflow: profile["agent"] for workflow, profile in profiles.items() if profile.get("agent")}


def set_profile(text: str, workflow: str, agent: str) -> str:
    """The file with `WORKFLOW.agent` set, and every other value kept."""
    return with_keys(text, PROFILES, {workflow: _profiles(text).get(workflow, {}) | {"agent": agent}})
