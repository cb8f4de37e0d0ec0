"""Turns a video file into chunks of rows. `stages` lists the steps. Nothing here knows the database."""
