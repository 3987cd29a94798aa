"""Making attempts: the protocol, the prompt, the workers, and the operator's skips and drops."""
