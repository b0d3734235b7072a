"""Times as transcripts write them."""

CLOCK = r"(?:\d{1,3}:)?\d{1,3}:[0-5]?\d(?:[.,]\d{1,9})?"
# In running text the seconds have two digits, or a score and a ratio would be times.
STAMP = r"(?:\d{1,2}:)?\d{1,3}:[0-5]\d(?:[.,]\d{1,3})?"


def seconds(clock: str, *, unpadded: bool = False) -> float:
    """Teams pads nothing with zeros, so that its 0:0:2.90 is two seconds and 90 milliseconds."""
    whole, _, fraction = clock.replace(",", ".").partition(".")
    total = 0
    for part in whole.split(":"):
        total = 60 * total + int(part)
    return round(total + float(f"0.{fraction.zfill(3) if unpadded else fraction}0"), 3)


def clock(time: float) -> str:
    minutes, second = divmod(int(time), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
