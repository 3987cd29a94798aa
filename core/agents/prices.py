"""What a call cost."""

from msgspec.structs import replace

from jumar.core.agents.protocol import Usage
from jumar.core.formats.specs import Price


def priced(usage: Usage, price: Price | None) -> Usage:
    """`usage` at the operator's price, else at the agent's own figure, else at the list price, if any."""
    if not usage.tokens:
        return usage
    if price:
        cached = price.input if price.cached is None else price.cached
        fresh = usage.input_tokens - usage.cached_tokens
        millionths = fresh * price.input + usage.cached_tokens * cached + usage.output_tokens * price.output
        return replace(usage, cost_usd=millionths / 1e6)
    return usage if usage.cost_usd is not None else replace(usage, cost_usd=_list_price(usage))


def _list_price(usage: Usage) -> float | None:
    import genai_prices

    tokens = genai_prices.Usage(
        input_tokens=usage.input_tokens,
        output_tokens=usage.output_tokens,
        cache_read_tokens=min(usage.cached_tokens, usage.input_tokens),
    )
    try:
        return float(genai_prices.calc_price(tokens, usage.model.rpartition("/")[2]).total_price)
    except LookupError:
        return None
