"""Starts servers, and runs their tools."""
