"""Scores a model on held-out operations."""
