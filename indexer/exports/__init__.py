"""Writes answers out for people and their spreadsheets."""
