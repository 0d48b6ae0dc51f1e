"""Commands for a user to copy, quoted so that they work in sh, cmd.exe and PowerShell."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path


def command_line(*words: str | Path) -> str:
    return " ".join(_quoted(str(word)) for word in words)


def repeated(flag: str, values: Mapping[str, object]) -> list[str]:
    """The words of a flag that is given once for each, as in `--set a=1 --set b=2`."""
    return [word for name, value in values.items() for word in (flag, f"{name}={value}")]


def install_command(extra: str) -> str:
    """Names this Python: a bare `pip` may belong to another, and would look for gamedef on the package index."""
    return command_line(sys.executable or "python", "-m", "pip", "install", f"gamedef[{extra}]")


def _quoted(word: str) -> str:
    """Double quotes suit every shell. A word that one of them would change even so is quoted for this system."""
    on_windows = sys.platform == "win32"
    if re.fullmatch(r"[\w+=:,./\\-]+" if on_windows else r"[\w+=:,./-]+", word):
        return word
    if not on_windows:
        return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'
    # Nothing stops cmd.exe from expanding %NAME% inside quotes, so each % stands outside them.
    parts = (re.sub(r'(\\*)("|$)', r"\1\1\2\2", part) for part in word.split("%"))
    return "^%".join(f'"{part}"' for part in parts)
