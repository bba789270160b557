"""The open document, its undo stack, and the only threads."""
