"""Protected Word files, and the compound files that Office's older formats are."""

import io
import struct
from functools import cache
from random import Random

from msoffcrypto.method.ecma376_agile import ECMA376Agile

from tests.docx_builder import docx_parts, zipped

SECTOR, STREAM_SECTORS = 512, 8  # a smaller stream would have to go in the mini stream
NONE, LAST, TABLE = -1, -2, -3


@cache
def locked_docx(words, password):
    # The library cannot write a package of less than 4,096 bytes.
    archive = zipped(docx_parts(words) | {"filler.bin": Random(0).randbytes(4096)})
    return ECMA376Agile.encrypt(password, io.BytesIO(archive), spin_count=10)


def compound_file(streams):
    """Of up to three streams, by name."""
    entries, table = [("Root Entry", 5, NONE, 1, LAST, 0)], [TABLE, LAST]
    for number, name in enumerate(streams, 1):
        following = number + 1 if number < len(streams) else NONE
        entries.append((name, 2, following, NONE, len(table), SECTOR * STREAM_SECTORS))
        table += [*range(len(table) + 1, len(table) + STREAM_SECTORS), LAST]
    directory = b"".join(
        name.encode("utf-16-le").ljust(64, b"\0")
        + struct.pack("<HBBiii36xiQ", 2 * len(name) + 2, kind, 1, NONE, *rest)
        for name, kind, *rest in entries
    )
    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16) + struct.pack("<5H", 62, 3, 65534, 9, 6)
    header += bytes(6) + struct.pack("<10i", 0, 1, 1, 0, 4096, LAST, 0, LAST, 0, 0)
    return b"".join(
        [
            header.ljust(SECTOR, b"\xff"),
            struct.pack(f"<{len(table)}i", *table).ljust(SECTOR, b"\xff"),
            directory.ljust(SECTOR, b"\0"),
            *(content.ljust(SECTOR * STREAM_SECTORS, b"\0") for content in streams.values()),
        ]
    )
