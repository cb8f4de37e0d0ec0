"""Finds and outlines instruments in a picture. Each architecture has a folder."""
