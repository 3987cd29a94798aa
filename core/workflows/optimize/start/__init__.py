"""Before any agent is paid: the baseline, the probe and the forecast."""
