"""The clusters of a table with a series: their lines, what those look like, and the words for that."""
