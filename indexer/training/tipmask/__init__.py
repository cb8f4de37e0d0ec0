"""How the default architecture learns."""
