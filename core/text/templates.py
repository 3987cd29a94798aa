"""Prompts with placeholders."""

import re


def fill(template: str, input: str, event: dict[str, str] = {}) -> str:  # noqa: B006
    """Fill `{{input}}` and `{{event.NAME}}` in one pass. An input with no place of its own goes at the end."""
    values = {"input": input} | {f"event.{name}": value for name, value in event.items()}
    holes = re.compile(r"\{\{\s*(input|event\.\w+)\s*\}\}")
    prompt = holes.sub(lambda hole: values.get(hole[1], ""), template)
    return prompt if "input" in holes.findall(template) else "\n\n".join(filter(None, (prompt, input)))
