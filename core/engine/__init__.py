"""Owns a project: its lock, triggers, queue, chains and recovery."""
