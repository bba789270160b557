"""The `rimecluster` command."""
