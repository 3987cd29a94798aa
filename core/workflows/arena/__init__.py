"""The arena: breeding a better prompt."""
