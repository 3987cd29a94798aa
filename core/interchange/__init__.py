"""The tables and records that other programs write and read."""
