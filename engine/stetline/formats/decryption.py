"""Opening a password-protected Word file. What is decrypted stays in memory."""

import io
from collections.abc import Sequence

from stetline.document.progress import Progress
from stetline.formats import refusals
from stetline.formats.refusals import Locked, Refusal

# Word hashes a password 100,000 times. The format allows a hundred times that, which is a hang.
MOST_HASHES = 1_000_000


def decrypted(data: bytes, passwords: Sequence[str], progress: Progress) -> tuple[bytes, str]:
    """The zip archive inside, and the first password that fits."""
    from msoffcrypto.exceptions import InvalidKeyError
    from msoffcrypto.format.ooxml import OOXMLFile

    try:
        file = OOXMLFile(io.BytesIO(data))
    except Exception:  # the library lets through whatever its parsers raise
        raise Refusal(refusals.ENCRYPTED) from None
    if file.info.get("spinValue", 0) > MOST_HASHES:
        raise Refusal(refusals.ENCRYPTED)
    for password in passwords:
        progress.check()
        try:
            file.load_key(password=password, verify_password=True)
        except (InvalidKeyError, UnicodeError):
            continue
        except Exception:
            raise Refusal(refusals.ENCRYPTED) from None
        archive = io.BytesIO()
        try:
            file.decrypt(archive)
        except Exception:
            raise Refusal(refusals.DAMAGED) from None
        return archive.getvalue(), password
    raise Locked(tried=bool(passwords))
