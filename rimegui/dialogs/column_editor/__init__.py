"""The column editor: what some columns mean on the left, and their values on the right."""
