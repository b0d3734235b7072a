"""A compact notation for PDF files in tests, in Courier: a letter is 0.6 of the type size wide.

    pdf(lines("The Tenant shall pay the", "Rent.", "", "A new paragraph."), text(72, 90, "Over"))

A page is a string of drawing commands, so pages' parts are joined with `+`. Heights run down from
the top of the page.
"""

import hashlib
import textwrap

WIDTH, HEIGHT = 612, 792
LEADING = 12
PASSWORD_PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")


def text(x, y, words, size=10, *, setting="", matrix="1 0 0 1", font="F"):
    spelt = words.encode("cp1252").hex()
    return f"q BT /{font} {size} Tf {setting} {matrix} {x} {HEIGHT - y} Tm <{spelt}> Tj ET Q\n"


def lines(*printed, x=72, y=200, size=10):
    return "".join(text(x, y + LEADING * n, each, size) for n, each in enumerate(printed) if each)


def wrapped(*paragraphs, width=40, **place):
    """Paragraphs with a blank line between them."""
    return lines(*(line for p in paragraphs for line in (*textwrap.wrap(p, width), "")), **place)


def raised(x, y, mark):
    return text(x, y - 4, mark, 6)


def rule(x, y, length):
    return f"q 0.5 w {x} {HEIGHT - y} m {x + length} {HEIGHT - y} l S Q\n"


def patch(x, y, width, height, grey=1):
    return f"q {grey} g {x} {HEIGHT - y - height} {width} {height} re f Q\n"


def picture(x=0, y=0, width=WIDTH, height=HEIGHT, shades="80"):
    """The shades are a row of grey pixels, in hexadecimal."""
    image = f"BI /W {len(shades) // 2} /H 1 /BPC 8 /CS /G /F /AHx ID {shades}> EI"
    return f"q {width} 0 0 {height} {x} {HEIGHT - y - height} cm {image} Q\n"


def stroke(*points):
    path = " ".join(f"{x} {HEIGHT - y} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))
    return f"q {path} S Q\n"


def frame(x, y, width, height):
    return f"q {x} {HEIGHT - y - height} {width} {height} re S Q\n"


def annotation(kind, x, y, width, height, entries=""):
    rect = f"{x} {HEIGHT - y - height} {x + width} {HEIGHT - y}"
    return f"<< /Type /Annot /Subtype /{kind} /F 4 /Rect [{rect}] {entries} >>"


def stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def _rc4(key, data):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    result, j = bytearray(), 0
    for i, byte in enumerate(data, 1):
        i %= 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        result.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(result)


def _protection(password):
    """The key and the trailer's entries for the oldest, 40-bit kind."""
    padded, owner, rights = (
        (password.encode() + PASSWORD_PADDING)[:32],
        bytes(32),
        b"\xfc\xff\xff\xff",
    )
    key = hashlib.md5(padded + owner + rights + b"id").digest()[:5]
    check = _rc4(key, PASSWORD_PADDING).hex()
    entries = f"/Filter /Standard /V 1 /R 2 /P -4 /O <{owner.hex()}> /U <{check}>"
    return key, f"/ID [(id) (id)] /Encrypt << {entries} >>"


def pdf(
    *pages,
    password=None,
    page_entries="",
    catalogue="",
    resources="",
    fonts="",
    more=(),
    inherits=False,
):
    """`more` are further objects, numbered after the pages': from 6 in a file of one page."""
    resources = f"/Font << /F 3 0 R {fonts} >> {resources}"
    own = f"/MediaBox [0 0 {WIDTH} {HEIGHT}] /Resources << {resources} >>"
    shared, own = (own, "") if inherits else ("", own)
    key, trailer = (None, "") if password is None else _protection(password)
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalogue} >>".encode(),
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} {shared} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        number, content = len(objects) + 2, page.encode()
        if key:
            salted = hashlib.md5(key + number.to_bytes(3, "little") + bytes(2)).digest()[:10]
            content = _rc4(salted, content)
        objects += [
            f"<< /Type /Page /Parent 2 0 R {page_entries} {own} /Contents {number} 0 R >>".encode(),
            b"<< /Length %d >>\nstream\n%s\nendstream" % (len(content), content),
        ]
    objects += map(str.encode, more)
    data, table = bytearray(b"%PDF-1.4\n"), "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    ending = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + f"xref\n0 {size}\n{table}{ending}".encode()


def write_pdf(path, *pages, **options):
    path.write_bytes(pdf(*pages, **options))
    return path
