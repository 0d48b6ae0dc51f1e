"""Declare a card game in YAML; check it, play it and balance it.

`__init__.pyi` lists the public names, and docs/python.md describes them. Each is imported when first used, so
that the command starts quickly.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
