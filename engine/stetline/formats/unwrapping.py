"""Finding the paragraphs of plain text."""


def paragraph_texts(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
