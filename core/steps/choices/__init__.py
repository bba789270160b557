"""What the editors of steps offer to choose from, and how a choice becomes a step."""
