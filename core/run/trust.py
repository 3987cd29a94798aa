"""The grants that the operator has trusted, and the config that is in force while others wait."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from jumar.core.config.parser import Config, stored_config
from jumar.core.config.specs import AgentSpec, MonitorSpec, WorkflowSpec, is_command_line
from jumar.core.errors import InputError
from jumar.core.run.grants import SETTINGS, UNASKED, Grant, grants_of, workflow_grants
from jumar.core.store.facts import Key
from jumar.core.store.store import Store
from jumar.core.text import digest

STAND_IN = AgentSpec(command="echo 'This agent waits for `jumar trust`.' >&2; exit 1")


class Consent(Struct, frozen=True, dict=True):
    """What the operator last said yes to."""

    given: bool = False
    grants: list[Grant] = []
    owners: list[str] = []  # the workflows of that time; a later one may have what the settings had

    def covers(self, grant: Grant) -> bool:
        is_new = grant.owner.startswith("workflows.") and grant.owner not in self.owners
        given = self._granted.get(SETTINGS if is_new else grant.owner, ())
        return any(
            (each.key, each.value) == (grant.key, grant.value) and each.pace >= grant.pace for each in given
        )

    @cached_property
    def _granted(self) -> dict[str, list[Grant]]:
        by_owner: dict[str, list[Grant]] = {}
        for grant in self.grants:
            by_owner.setdefault(grant.owner, []).append(grant)
        return by_owner


CONSENTS = Key("consent", Consent)  # by the project's id, so that a copy of the store carries no trust
TABLES = Key("trusted-config", dict[str, Any])  # the last config for which no grant waited


class Trust(Struct, frozen=True):
    """What a config asks for, against what was trusted."""

    given: bool  # whether the operator has ever trusted the project
    grants: list[Grant]
    withheld: list[Grant]

    @property
    def trusted(self) -> bool:
        return self.given and not self.withheld


def consent_of(root: Path, store: Store, config: Config) -> Consent:
    """At the first look, a project that has worked here before is trusted as it stands, and no other is."""
    if consent := store.fact(consent_key(store)):
        return consent
    with store.write():
        if not store.facts(CONSENTS) and _has_worked(store):
            give(store, config, grants_of(root, config))
        return settle_consent(store)


def settle_consent(store: Store) -> Consent:
    """Record a no unless there is a consent, so that the store's history no longer counts as work done here."""
    with store.write():
        store.set_fact(consent_key(store), consent := store.fact(consent_key(store)) or Consent())
    return consent


def trust_of(root: Path, config: Config, consent: Consent) -> Trust:
    grants = grants_of(root, config)
    withheld = [grant for grant in grants if not consent.covers(grant)]
    return Trust(consent.given, grants, withheld)


def give(store: Store, config: Config, grants: list[Grant]) -> None:
    """Trust these grants of a config, and no others."""
    consent = Consent(True, grants, [f"workflows.{name}" for name in config.workflows])
    if consent != store.fact(consent_key(store)):
        with store.write():
            store.set_fact(consent_key(store), consent)
            store.set_fact(TABLES, config.tables)
            store.event("project.trusted", version=config.version)


def in_force(root: Path, store: Store, config: Config, consent: Consent, trust: Trust) -> Config:
    """The config without what is withheld: each such key is as it was before it asked for more."""
    if not trust.withheld:
        if trust.given and config.workflows and config.tables != store.fact(TABLES):
            store.set_fact(TABLES, config.tables)
        return config
    old = stored_config(tomli_w.dumps(store.fact(TABLES) or {}), config.specs)
    held: dict[str, set[str]] = {}
    for grant in trust.withheld:
        held.setdefault(grant.owner, set()).add(grant.key)
    agents = {
        name: _agent_as_in(old, name) if f"agents.{name}" in held else agent
        for name, agent in config.agents.items()
    }
    keys = held.get(SETTINGS, set())
    shared = _reverted(config.tables.get(SETTINGS, {}), keys, old.tables.get(SETTINGS, {}))
    tables: dict[str, Any] = {**config.tables, SETTINGS: shared, "workflows": {}}
    settings = replace(config.settings, **{key: getattr(old.settings, key) for key in keys})
    narrow = Config(
        settings, old.agents | agents, old.workflows | config.workflows, tables, specs=config.specs
    )

    def allowed(name: str, table: dict[str, Any]) -> WorkflowSpec | None:
        with suppress(InputError):
            spec = narrow.workflow(name, table)
            lacks_agent = name in old.workflows and STAND_IN in map(narrow.agent, spec.agents())
            grants = (grant for grant in workflow_grants(root, name, spec) if grant.key not in UNASKED)
            return spec if not lacks_agent and all(map(consent.covers, grants)) else None
        return None

    workflows = {}
    for name, table in config.tables.get("workflows", {}).items():
        before = old.tables.get("workflows", {}).get(name)
        keys = held.get(f"workflows.{name}", set()) - set(UNASKED)
        reverted = _reverted(table, keys, {**old.tables.get(SETTINGS, {}), **(before or {})})
        # Where no one key is to blame, the whole workflow stays as it was, or else is left out.
        for candidate in filter(None, (reverted, before)):
            if spec := allowed(name, candidate):
                workflows[name], tables["workflows"][name] = spec, candidate
                break
    for name, spec in list(workflows.items()):
        if isinstance(spec, MonitorSpec) and spec.of not in workflows:
            del workflows[name], tables["workflows"][name]
    return replace(narrow, workflows=workflows, version=digest(repr((tables, agents))))


def consent_key(store: Store) -> Key[Consent]:
    return CONSENTS.of(store.db.folder.name)


def _reverted(table: dict[str, Any], keys: set[str], before: dict[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in table.items() if key not in keys}
    return kept | {key: before[key] for key in sorted(keys) if key in before}


def _agent_as_in(config: Config, name: str) -> AgentSpec:
    try:
        return config.agents[name] if is_command_line(name) else config.agent(name)
    except (InputError, KeyError):
        return STAND_IN


def _has_worked(store: Store) -> bool:
    """Whether the store holds runs that did not merely come in a bundle."""
    if store.events.last(type="bundle.imported"):
        return bool(store.events.last(type="run.started"))
    return bool(store.runs.last())
