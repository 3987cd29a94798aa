"""Adding to jumar.toml, with every byte that it holds left in place."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from jumar.core.config.parser import FILE, Config, Specs, config_text, parse_config
from jumar.core.errors import InputError
from jumar.core.text import normalized


def saved(root: Path) -> str:
    """The file as it was saved, with its byte-order mark and line ends."""
    config_text(root)  # which says what is wrong with a file that is not text
    return (root / FILE).read_bytes().decode() if (root / FILE).exists() else ""


def appended(text: str, addition: str, specs: Specs) -> tuple[str, Config]:
    """The text with these tables after it, and what it then says. An InputError if that is no valid config."""
    before = parse_config(normalized(text), specs)
    for section, name in re.findall(r"(?m)^\[(workflows|agents)\.([\w-]+)\]", addition):
        if name in before.tables.get(section, {}):
            raise InputError(f"{FILE} already has [{section}.{name}]: rename one of the two.")
    gap = "\n" * (2 - normalized(text)[-2:].count("\n") if text.endswith("\n") else 2) if text else ""
    ending = "\r\n" if "\r\n" in text else "\n"
    whole = text + f"{gap}{normalized(addition).strip()}\n".replace("\n", ending)
    try:
        after = parse_config(normalized(whole), specs)
    except InputError as error:  # its line is one of a file that was never written
        raise InputError(re.sub(rf"^{FILE}, line \d+: ", "", str(error))) from None
    kept: list[tuple[object, object]] = [(before.settings, after.settings)]
    kept += [(spec, after.workflows[name]) for name, spec in before.workflows.items()]
    kept += [(agent, after.agents[name]) for name, agent in before.agents.items()]
    if any(old != new for old, new in kept):
        raise InputError(f"This would change what {FILE} already says: add only tables of new workflows.")
    return whole, after


def workflow_text(name: str, table: Mapping[str, Any]) -> str:
    """A workflow's table, with commands written as the shell sees them rather than escaped."""
    try:
        text = tomli_w.dumps({"workflows": {name: table}})
    except TypeError as error:
        raise InputError(f"The workflow {name!r} cannot be saved: {error}.") from None
    for key, value in table.items():
        if isinstance(value, str) and re.search(r'["\\\n]', value) and (literal := _literal(value)):
            text = text.replace(f"\n{tomli_w.dumps({key: value})}", f"\n{key} = {literal}\n")
    return text


def _literal(value: str) -> str | None:
    if "'''" in value or not value.replace("\n", "").isprintable():
        return None
    if "\n" in value:
        return f"'''\n{value}'''"
    return f"'''{value}'''" if "'" in value else f"'{value}'"
