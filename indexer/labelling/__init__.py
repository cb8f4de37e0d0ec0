"""Turns a few prompts on a video into labels for training."""
