"""Follows instruments from sample to sample, and proposes where to look for one that went missing."""
