"""What a request cost, and what a call of many requests cost."""

from collections.abc import Sequence

from msgspec.structs import replace

from jumar.core.agents.protocol import Usage
from jumar.core.config.specs import Price

CHARACTERS_A_TOKEN = 4  # the usual rule of thumb for English, for text whose tokens nobody has counted


def priced(usage: Usage, price: Price | None) -> Usage:
    """`usage` at the operator's price, else at the agent's own figure, else at the list price, if any.

    It must be that of one request: providers charge more for each token of a request that is very long.
    """
    if not usage.tokens:
        return usage
    if price:
        cached = price.input if price.cached is None else price.cached
        fresh = usage.input_tokens - usage.cached_tokens
        millionths = fresh * price.input + usage.cached_tokens * cached + usage.output_tokens * price.output
        return replace(usage, cost_usd=millionths / 1e6)
    return usage if usage.cost_usd is not None else replace(usage, cost_usd=_list_price(usage))


def total(requests: Sequence[Usage]) -> Usage:
    """The sum of priced requests, under the name of the model that read and wrote the most."""
    costs = [each.cost_usd for each in requests if each.cost_usd is not None]
    models = dict.fromkeys(each.model for each in requests)
    return Usage(
        max(models, key=lambda model: sum(each.tokens for each in requests if each.model == model)),
        sum(each.input_tokens for each in requests),
        sum(each.output_tokens for each in requests),
        sum(each.cached_tokens for each in requests),
        sum(costs) if len(costs) == len(requests) else None,
    )


def billing(model: str, payer: str, price: Price | None) -> str:
    """The sentence of `Agent.billing`. `model` is empty where the agent chooses one only as it runs."""
    if not model:
        return f"It chooses its own model, unless you set `model`; {payer} pays."
    return f"The model is {with_price(model, price)}; {payer} pays."


def with_price(model: str, price: Price | None) -> str:
    read, written = (priced(Usage(model, *tokens), price).cost_usd for tokens in ((1000, 0), (0, 1000)))
    if read is None or written is None:
        return f"{model}, at a price that jumar cannot know beforehand"
    return f"{model}, at ${read * 1000:g} in and ${written * 1000:g} out per million tokens"


def _list_price(usage: Usage) -> float | None:
    if usage.model.endswith(":free"):  # OpenRouter's mark
        return 0.0
    import genai_prices

    read = min(usage.cached_tokens, usage.input_tokens)
    written = min(usage.cache_write_tokens, usage.input_tokens - read)
    tokens = genai_prices.Usage(
        input_tokens=usage.input_tokens,
        output_tokens=usage.output_tokens,
        cache_read_tokens=read,
        cache_write_tokens=written,
        cache_write_1h_tokens=min(usage.cache_write_1h_tokens, written),
    )
    try:
        return float(genai_prices.calc_price(tokens, usage.model.rpartition("/")[2]).total_price)
    except LookupError:
        return None
