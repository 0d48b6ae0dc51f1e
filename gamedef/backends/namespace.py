"""Finds the kernel's modules, and the one namespace that they share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

from gamedef import kernel


@cache
def kernel_modules() -> list[ModuleType]:
    found = walk_packages(kernel.__path__, f"{kernel.__name__}.")
    return [import_module(each.name) for each in found if not each.ispkg]


@cache
def kernel_names() -> Mapping[str, Any]:
    return merged_names(kernel_modules())


def merged_names(modules: Iterable[ModuleType]) -> dict[str, Any]:
    names: dict[str, Any] = {}
    homes: dict[str, str] = {}
    for module in modules:
        for name, value in vars(module).items():
            if not name.startswith("__"):
                home = homes.setdefault(name, module.__name__)
                if names.setdefault(name, value) != value:
                    raise NameError(f"`{name}` means one thing in {home} and another in {module.__name__}")
    return names
