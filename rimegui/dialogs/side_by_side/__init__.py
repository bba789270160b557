"""Two clusterings side by side: two runs of the history, or last time's table and a new one."""
