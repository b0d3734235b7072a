"""Builds the list of Chinese words from jieba's dictionary, with OpenCC's traditional spellings.

uv run --with jieba --with opencc python packaging/build_chinese_words.py
"""

import gzip
import re
from importlib import import_module, resources
from pathlib import Path

TARGET = Path(__file__).parents[1] / "resources" / "stetline_resources" / "languages" / "words"
COMMONEST = 25_000
# Longer entries are phrases, and a number is read with its unit by rule.
WORD = re.compile("(?![一二三四五六七八九十百千万两]{2})[一-鿿]{1,4}")


def main() -> None:
    lines = (resources.files("jieba") / "dict.txt").read_text(encoding="utf-8").splitlines()
    counted = sorted((-int(count), word) for word, count, _ in map(str.split, lines))
    words = [word for _, word in counted if WORD.fullmatch(word)][:COMMONEST]
    traditional = import_module("opencc").OpenCC("s2tw").convert
    text = "".join(" ".join(dict.fromkeys([word, traditional(word)])) + "\n" for word in words)
    (TARGET / "zh.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
