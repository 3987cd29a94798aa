"""task-profiles.json: `{"scout": {"agent": "local"}}` overrides the agent of a workflow."""

from pathlib import Path
from typing import Any

from jumar.core.errors import InputError
from jumar.core.text import SMALL, decode, one_line, read_text, rewritten

PROFILES = "task-profiles.json"


def _profiles(text: str) -> dict[str, dict[str, Any]]:
    profiles = decode(text, dict[str, Any], PROFILES) if text.strip("\ufeff \t\r\n") else {}
    for workflow, profile in profiles.items():
        if not isinstance(profile, dict) or not isinstance(profile.get("agent"), str | None):
            raise InputError(f'{PROFILES}: "{one_line(workflow, 80)}" must be like {{"agent": "local"}}.')
        if profile and "agent" not in profile:
            raise InputError(f'{PROFILES}: "{one_line(workflow, 80)}" has no "agent"; add it, or null.')
    return profiles


def load_profiles(root: Path) -> dict[str, str]:
    """The agent of each workflow that has an override."""
    path = root / PROFILES
    profiles = _profiles(read_text(path, SMALL) if path.exists() else "")
    return {workflow: profile["agent"] for workflow, profile in profiles.items() if profile.get("agent")}


def set_profile(text: str, workflow: str, agent: str) -> str:
    """The file with `WORKFLOW.agent` set, and every other value kept."""
    profiles = _profiles(text)
    profiles.setdefault(workflow, {})["agent"] = agent
    return rewritten(profiles, text)
