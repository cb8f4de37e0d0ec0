"""Trains the small networks that `indexer.scene` runs."""
