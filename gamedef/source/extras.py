"""How to install an optional part of gamedef."""

import shlex
import sys


def install_command(extra: str) -> str:
    """Names this Python: a bare `pip` may belong to another, and would look for gamedef on the package index."""
    return shlex.join([sys.executable or "python", "-m", "pip", "install", f"gamedef[{extra}]"])
