"""K-means under size limits. Start with `rounds.py`."""
