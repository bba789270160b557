"""What the text of a cell means, and what a column holds. Start at `kinds`."""
