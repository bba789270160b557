"""The release that this is. pyproject.toml states it too, and a test keeps the two equal."""

VERSION = "0.1.0"
