"""Why a file is not read, each in one line that ends with the next step."""

from collections.abc import Sequence

MOST_NAMES = 30


class Refusal(Exception):
    """A cause found where the file's name is not known. It reaches the caller as a FileError."""


class Locked(Refusal):
    """No password opens the file. It reaches the caller as a PasswordError."""

    def __init__(self, tried: bool) -> None:
        super().__init__(WRONG_PASSWORD if tried else NO_PASSWORD)


class SeveralAttached(Refusal):
    """An email has more than one document. It reaches the caller as an AttachmentError."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(f"The email holds {len(names):,} documents: {quoted(names)}.")
        self.names = names


_SAVE_AS = "and use Save As to make a Word Document (.docx)."
_CHOOSE = "Choose a Word, PDF or text file."

MISSING = "The file could not be found. Check its name and whether it has been moved."
FOLDER = "This is a folder. Choose a document inside it, or compare it with another folder."
NOT_A_FILE = "This is not an ordinary file. Save the document to disk and choose that copy."
NO_PERMISSION = (
    "There is no permission to read this file, or another program has locked it. "
    "Close it there, or choose a copy."
)
EMPTY = "The file is empty (0 bytes). Download or save it again."
DAMAGED = "The file is damaged or incomplete. Ask for a new copy, or try Open and Repair in Word."
NO_PASSWORD = "The file is password-protected. Give its password to open it."
WRONG_PASSWORD = "The password does not open this file. Check its spelling and its capitals."
ENCRYPTED = (
    "The file is encrypted in a way that Stetline cannot open, even with a password. "
    "Open it in the program that made it, and save a copy without the protection."
)
OWNER_FILE = (
    "This is the temporary owner file that Word keeps beside an open document. "
    "Choose the document itself, whose name does not begin with “~$”."
)
TOO_DEEP = (
    "The file has tables or other content nested too deeply to read safely "
    "(the limit is about 80 tables, one inside another). Ask for a new copy."
)
DOCTYPE = (
    "The file holds an unsafe XML declaration (DOCTYPE or entities), which Word never writes. "
    "Ask for a new copy."
)
EXCEL = f"This is an Excel workbook, not a Word document. {_CHOOSE}"
POWERPOINT = f"This is a PowerPoint presentation, not a Word document. {_CHOOSE}"
ARCHIVE = "This is a zip archive, not a Word document. Unpack it and choose the document inside."
UNKNOWN = f"This is neither a Word document, a PDF nor plain text. {_CHOOSE}"
DAMAGED_PDF = "The PDF is damaged or incomplete. Download it again, or ask for a new copy."
NO_WORDS = "No words could be read on its pages. Ask for a clearer scan, or for the Word file."
OTHER_SCRIPT = (
    "The scan is in a script that Stetline cannot read, or is too unclear. It reads only printed "
    "Latin letters. Ask for the Word file, or for a PDF with text."
)
SCRAMBLED = (
    "The PDF has no text that can be read, because its fonts do not say which letters they draw. "
    "Run text recognition (OCR) on it, or ask for the Word file."
)
DYNAMIC_FORM = (
    "The PDF is a dynamic (XFA) form, whose pages only Adobe’s programs can draw. "
    "Open it in Acrobat Reader, print it to a new PDF, and choose that copy."
)
PICTURE = "This is a GIF picture. Save it as a PNG, JPEG or TIFF file, and choose that."
DAMAGED_PICTURE = "The picture is damaged or incomplete. Scan it again, or ask for a new copy."
DAMAGED_READER = "Stetline’s own files for reading scans are missing or damaged. Install it again."
DAMAGED_MAIL = "The email is damaged or incomplete. Save it again from your mail program."
ENCRYPTED_MAIL = (
    "The email is encrypted or sealed. Open it in your mail program, "
    "save its attachment and choose that."
)
EMPTY_MAIL = f"The email has no attached document, and no text that can be read. {_CHOOSE}"
NOT_MAIL = "The file is not an email, so it has no attachments. Give its name without the “#”."
SPLIT_IT = "Split it into parts."


def quoted(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMES:,} more" if len(names) > MOST_NAMES else ""
    return ", ".join(f"“{name}”" for name in names[:MOST_NAMES]) + more


def not_attached(name: str, names: Sequence[str]) -> str:
    return f"The email has no “{name}”. Choose one of {quoted(names)}." if names else EMPTY_MAIL


def attached_unconverted(name: str) -> str:
    return (
        f"This is {name}, which could only be converted through a copy on the disk. "
        "Save the attachment and choose that."
    )


def too_large(limit: str, remedy: str = SPLIT_IT) -> str:
    return f"The file is too large to read safely (the limit is {limit}). {remedy}"


def not_converted(name: str, cause: str) -> str:
    return f"This is {name}, {cause}. Open it in Word {_SAVE_AS}"


def other_format(name: str) -> str:
    return not_converted(name, "which Stetline does not read")


def damaged_part(contents: str) -> str:
    return (
        f"The file is damaged: its {contents} cannot be read. "
        "Ask for a new copy, or try Open and Repair in Word."
    )
