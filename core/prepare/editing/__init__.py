"""Changing what columns mean by hand, as the column editor and the command line do, and showing the effect."""
