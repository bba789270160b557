"""From a table to the matrix that is clustered: roles, blanks, scaling and encoding."""
