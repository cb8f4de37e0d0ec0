"""Decode, detect, recover, segment, and cut into chunks. It knows no database."""
