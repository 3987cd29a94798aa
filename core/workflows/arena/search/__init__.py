"""The search for a better prompt. It loads numpy."""
