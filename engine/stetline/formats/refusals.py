"""Why a file is not read, each in one line that ends with the next step."""


class Refusal(Exception):
    """A cause found where the file's name is not known. It reaches the caller as a FileError."""


_SAVE_AS = "and use Save As to make a Word Document (.docx)."

MISSING = "The file could not be found. Check its name and whether it has been moved."
FOLDER = "This is a folder. Choose a document inside it."
NOT_A_FILE = "This is not an ordinary file. Save the document to disk and choose that copy."
NO_PERMISSION = (
    "There is no permission to read this file, or another program has locked it. "
    "Close it there, or choose a copy."
)
EMPTY = "The file is empty (0 bytes). Download or save it again."
DAMAGED = "The file is damaged or incomplete. Ask for a new copy, or try Open and Repair in Word."
PASSWORD = (
    "The file is password-protected or encrypted. "
    "Open it in Word and save a copy without the protection."
)
OWNER_FILE = (
    "This is the temporary owner file that Word keeps beside an open document. "
    "Choose the document itself, whose name does not begin with “~$”."
)
TOO_LARGE = "The file is too large to read safely. Split it, or compress its pictures in Word."
TOO_DEEP = (
    "The file has tables or other content nested too deeply to read safely. Ask for a new copy."
)
DOCTYPE = (
    "The file holds an unsafe XML declaration (DOCTYPE or entities), which Word never writes. "
    "Ask for a new copy."
)
EXCEL = "This is an Excel workbook, not a Word document. Choose a .docx or text file."
POWERPOINT = "This is a PowerPoint presentation, not a Word document. Choose a .docx or text file."
ARCHIVE = "This is a zip archive, not a Word document. Unpack it and choose the document inside."
UNKNOWN = "This is neither a Word document nor plain text. Choose a .docx or text file."


def other_format(name: str) -> str:
    return f"This is {name}, which Stetline does not read. Open it in Word {_SAVE_AS}"


def damaged_part(contents: str) -> str:
    return (
        f"The file is damaged: its {contents} cannot be read. "
        "Ask for a new copy, or try Open and Repair in Word."
    )
