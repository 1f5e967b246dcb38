"""Loads a C++ module, or says once that its plain Python twin will stand in."""

import importlib
import os
import warnings
from typing import Any

_warned = False


def load(name: str) -> Any:
    """The module, or None."""
    global _warned
    if os.environ.get("STARCERT_PURE_PYTHON", "0") not in ("", "0"):
        return None
    try:
        return importlib.import_module(name)
    except ImportError:
        if not _warned:
            _warned = True
            warnings.warn(
                "starcert's C++ modules are not built, so the much slower plain Python ones are in use; "
                "install a C++20 compiler and reinstall starcert",
                RuntimeWarning,
                stacklevel=2,
            )
        return None
