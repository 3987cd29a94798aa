"""Drafting a workflow from a description."""
