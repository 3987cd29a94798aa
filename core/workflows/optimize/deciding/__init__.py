"""The two ways to decide on a change: by a proof of its own, or from shared runs."""
