"""The jobs, from start to end, that the window and the command line both call."""
