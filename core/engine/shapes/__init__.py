"""Groups of any shape: those that valleys in the density set apart. Start at `survey.py`.

benchmarks/groups.py set the thresholds, and measures how often they find the true groups, and shapes where none are.
"""
