"""A series is a run of number columns that are the weeks, months or years of one thing. `finding.py` recognises it."""
