"""What every layer uses: sentences and errors, settings, tasks, files, limits and array types."""
