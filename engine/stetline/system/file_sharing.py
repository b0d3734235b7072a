"""Files that another program has open. Windows lets it forbid others to read or replace them."""

import sys
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import msvcrt
    import os
    from ctypes import wintypes

    _READ, _DELETE = 0x8000_0000, 0x1_0000
    _SHARE_ALL, _OPEN_EXISTING, _SHARING_VIOLATION = 7, 3, 32

    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.restype = wintypes.HANDLE

    def _open(path: Path, access: int) -> int:
        """Python's own `open` fails if the holder may delete the file, as a sync client may."""
        rights = wintypes.DWORD(access)
        handle = _create_file(str(path), rights, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
        if handle == wintypes.HANDLE(-1).value:
            raise ctypes.WinError(ctypes.get_last_error())
        return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)

    def read_shared(path: Path) -> bytes:
        with os.fdopen(_open(path, _READ), "rb") as file:
            return file.read()

    def is_held_open(path: Path) -> bool:
        """Whether another program stops it from being replaced."""
        try:
            os.close(_open(path, _DELETE))
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
        return False

else:

    def read_shared(path: Path) -> bytes:
        return path.read_bytes()

    def is_held_open(path: Path) -> bool:
        return False
