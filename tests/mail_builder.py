"""Emails for tests, as MIME and as Outlook saves them."""

import struct
from email.message import EmailMessage

SECTOR, SMALL_SECTOR, SMALLEST_STREAM = 512, 64, 4096
LAST, TABLE, NONE = -2, -3, -1


def email(text="Please see attached.", *attached, html=None):
    """Each attachment is a name and its bytes, with more options if need be, or a message."""
    message = EmailMessage()
    message["From"], message["Subject"] = "seller@example.com", "Signed"
    message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html")
    for each in attached:
        if isinstance(each, EmailMessage):
            message.add_attachment(each)
        else:
            name, data, *options = each
            how = {"maintype": "application", "subtype": "octet-stream", **dict(*options)}
            message.add_attachment(data, filename=name, **how)
    return message


def _properties(header, values):
    streams, listed = {}, b""
    for key, value in values.items():
        kind = {int: 0x3, str: 0x1F, bytes: 0x102}[type(value)]
        if kind != 0x3:
            data = value.encode("utf-16-le") if kind == 0x1F else value
            streams[f"__substg1.0_{key:04X}{kind:04X}"], value = data, len(data)
        listed += struct.pack("<HHIQ", kind, key, 6, value)
    return {"__properties_version1.0": header + listed, **streams}


def outlook_storage(text, *attached, header=32):
    """Each attachment is a name and its bytes, or another of these with a `header` of 24."""
    counts = struct.pack("<20xI", len(attached)).ljust(header, b"\0")
    storage = _properties(counts, {0x1013 if isinstance(text, bytes) else 0x1000: text})
    for number, each in enumerate(attached):
        if isinstance(each, dict):
            inner = _properties(bytes(8), {0x3705: 5}) | {"__substg1.0_3701000D": each}
        else:
            inner = _properties(bytes(8), {0x3705: 1, 0x3707: each[0], 0x3701: each[1]})
        storage[f"__attach_version1.0_#{number:08X}"] = inner
    return storage


def outlook(text, *attached):
    """A compound file of up to 64 KB."""
    entries, streams = [["Root Entry", 5, NONE, 1, 0, 0]], []

    def enter(storage):
        for left, (name, content) in zip(range(len(storage), 0, -1), storage.items(), strict=True):
            entries.append(entry := [name, 2, NONE, NONE, 0, 0])
            if isinstance(content, dict):
                entry[1], entry[3] = 1, len(entries)
                enter(content)
            else:
                streams.append((entry, content))
            entry[2] = len(entries) if left > 1 else NONE

    def chain(data, table, sectors, size):
        start, count = len(table), -(-len(data) // size)
        table += [*range(start + 1, start + count), LAST][:count]
        sectors += data.ljust(count * size, b"\0")
        return start if count else LAST

    def packed(table):
        return struct.pack(f"<{len(table)}i", *table) + b"\xff" * (-4 * len(table) % SECTOR)

    enter(outlook_storage(text, *attached))
    large, small = ([TABLE], bytearray(), SECTOR), ([], bytearray(), SMALL_SECTOR)
    for entry, data in streams:
        entry[4:] = chain(data, *(small if len(data) < SMALLEST_STREAM else large)), len(data)
    entries[0][4:] = chain(bytes(small[1]), *large), len(small[1])
    small_table = packed(small[0])
    small_start = chain(small_table, *large)
    directory = b"".join(
        name.encode("utf-16-le").ljust(64, b"\0")
        + struct.pack("<HBBiii36xiQ", 2 * len(name) + 2, kind, 1, NONE, *rest)
        for name, kind, *rest in entries
    )
    places = (chain(directory, *large), 0, SMALLEST_STREAM, small_start, len(small_table) // SECTOR)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x", 62, 3, 65534, 9, 6)
    header += struct.pack("<10i", 0, 1, *places, LAST, 0, 0)
    return header.ljust(SECTOR, b"\xff") + packed(large[0]) + bytes(large[1])
