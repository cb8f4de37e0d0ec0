"""Small helpers that know nothing about surgery or video."""
