"""Reading the metrics in what a command printed, and noticing when they cannot be trusted."""
