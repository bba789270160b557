"""Works the real window from a script, to check an installation."""
