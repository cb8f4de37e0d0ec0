"""How the default architecture is trained."""
