"""Recognising another library's objects without importing it."""

import sys


def is_instance(value: object, module: str, kind: str) -> bool:
    """An object can only be of a library's type if that library is already loaded."""
    return isinstance(value, getattr(sys.modules.get(module), kind, ()))
