"""Starts the window from a checkout."""

import sys

from rimegui.app import main

if __name__ == "__main__":
    sys.exit(main())
