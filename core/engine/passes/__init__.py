"""One pass of a kernel over every row, spread over the cores."""
