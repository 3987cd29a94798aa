"""Starts that wait for approval. The operator approves a workflow as it is shown, and an edit asks again."""

import msgspec
import tomli_w

from jumar.core.config.parser import Config
from jumar.core.errors import InputError
from jumar.core.run.services import Services
from jumar.core.store.proposals import Proposal, StartPermit
from jumar.core.store.runs import RunRecord
from jumar.core.store.store import Store
from jumar.core.text import digest
from jumar.core.text.fences import fenced

WAITS = "for approval to start"


def permit_for(store: Store, config: Config, record: RunRecord) -> Proposal:
    text, terms = store.runs.input(record.id), _terms(config, record)
    body = f"Run {record.id} was queued by: {record.trigger}. It will run this:\n\n{fenced(terms, 'toml')}"
    if text:
        body += f"\n\nIts input:\n\n{fenced(text[:4000])}"
    return Proposal(
        workflow=record.workflow,
        run_id=record.id,
        key=f"start:{record.id}",
        title=f"Start {record.workflow}",
        body=body,
        effect=StartPermit(record.id, digest(terms)),
    )


def is_outdated(services: Services, record: RunRecord, permit: Proposal | None) -> bool:
    effect = permit and permit.effect
    return isinstance(effect, StartPermit) and effect.terms != digest(_terms(services.config(), record))


def _terms(config: Config, record: RunRecord) -> str:
    """The parts of the config that say what the run executes: its table, its agents', and the shared settings."""
    name = record.workflow
    try:
        spec = config.workflow(name, record.options)
    except InputError as error:
        return f"# {error}"
    tables = config.tables
    table = {} if "kind" in record.options else tables["workflows"][name]
    steps = {each: tables["workflows"][each] for each in spec.workflows() if spec.kind == "chain"}
    agents = [agent for each in (spec, *map(config.workflow, steps)) for agent in each.agents()]
    shown = {
        "workflows": {name: {**table, **record.options}, **steps},
        "agents": {each: tables["agents"][each] for each in agents if each in tables.get("agents", {})},
        "settings": tables.get("settings", {}),
    }
    return tomli_w.dumps(msgspec.to_builtins({key: part for key, part in shown.items() if part}))
