"""Turns a few prompts into model-labelled masks."""
