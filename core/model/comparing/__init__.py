"""Two clusterings side by side: two runs, or last time's table and the one that its model has labelled."""
