"""Labelled data, the training loop and scoring."""
