"""Both programs of the frozen application start here, and tell each other apart by name."""

import sys
from pathlib import Path


def main() -> int:
    if sys.argv[1:] == ["--compile-kernels"]:
        from core.engine.methods.warming import compile_all

        compile_all()
        return 0
    if Path(sys.executable).stem.lower() == "rimecluster":
        from rimegui.cli.main import process

        return process()
    from rimegui import app

    return app.main()


sys.exit(main())
