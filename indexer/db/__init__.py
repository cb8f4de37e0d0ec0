"""Writes and reads PostgreSQL."""
