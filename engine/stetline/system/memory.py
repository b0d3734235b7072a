"""Gives freed memory back to the system."""

import ctypes
import sys


def return_freed_memory() -> None:
    """The GNU C library keeps what a thread has freed, and Python's objects cannot use that."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
