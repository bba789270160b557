"""The theme, small controls and forms."""
