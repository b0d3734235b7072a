"""How words sound, so that words that a recogniser confuses can lie close together."""

import gzip
from collections.abc import Mapping
from pathlib import Path

# The Carnegie Mellon dictionary's phones. Their order is part of every trained model.
PHONES = (
    *("AA", "AE", "AH", "AO", "AW", "AY", "B", "CH", "D", "DH", "EH", "ER", "EY"),
    *("F", "G", "HH", "IH", "IY", "JH", "K", "L", "M", "N", "NG", "OW", "OY"),
    *("P", "R", "S", "SH", "T", "TH", "UH", "UW", "V", "W", "Y", "Z", "ZH"),
)
# Pinyin's initials and finals, as they are spoken. Tones are dropped, as stress is in English.
PINYIN_PHONES = (
    *("b", "p", "m", "f", "d", "t", "n", "l", "g", "k", "h", "j", "q", "x", "zh", "ch", "sh", "r"),
    *("z", "c", "s", "a", "o", "e", "er", "ai", "ei", "ao", "ou", "an", "en", "ang", "eng", "ong"),
    *("i", "ia", "ie", "iao", "iou", "ian", "in", "iang", "ing", "iong", "u", "ua", "uo", "uai"),
    *("uei", "uan", "uen", "uang", "ueng", "v", "ve", "van", "vn"),
)
# A pronunciation is kept as one character for each phone, counted from this one.
FIRST_CODE = ord("A")
_CODES = {phone: chr(FIRST_CODE + index) for index, phone in enumerate(PHONES)}

Pronunciations = Mapping[str, str]


def parse_dictionary(text: str) -> dict[str, str]:
    """Each word's first pronunciation, from lines such as `lien L IY1 N`. Stress is dropped."""
    found: dict[str, str] = {}
    for line in text.splitlines():
        word, *sounds = line.split(" #")[0].split() or [""]
        codes = [_CODES.get(sound.rstrip("012"), "") for sound in sounds]
        if codes and all(codes) and not word.endswith(")"):
            found.setdefault(word.lower(), "".join(codes))
    return found


def write_table(pronunciations: Pronunciations, path: Path) -> None:
    lines = (f"{word} {codes}\n" for word, codes in sorted(pronunciations.items()))
    path.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def read_table(path: Path) -> dict[str, str]:
    fields = gzip.decompress(path.read_bytes()).decode().split()
    return dict(zip(fields[::2], fields[1::2], strict=True))
