"""Carrying out a task, for real or as a trial. Both go through `work.py`."""
