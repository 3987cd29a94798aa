"""Scoring runs with a judge."""
