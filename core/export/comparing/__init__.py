"""Two clusterings side by side, as words, tables of figures, JSON and rows."""
