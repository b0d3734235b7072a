"""Converting DOC, RTF and ODT to DOCX, and DOCX to PDF, with LibreOffice where it is installed.

It runs on a copy, with a profile of its own, in a private folder that is removed afterwards. So it
neither sees the user's own settings and open documents nor lists the file among their recent ones.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from stetline.document.progress import Progress
from stetline.formats import limits, refusals
from stetline.formats.refusals import Refusal
from stetline.formats.signatures import Format
from stetline.system.signals import NOT_STOPPING, cleaning_up
from stetline.system.temporary_files import scratch_folder, sweep

CONVERTED = (
    "It is {}, which LibreOffice converted. Its formatting and automatic numbers may differ a "
    "little from what Word shows."
)
SECONDS = 120  # a contract takes a few; a slow first start, under a virus scanner, takes thirty
POLL_SECONDS = 0.05
ENDING_SECONDS = 2
# Its input closes when this process dies, even of a signal that it has not caught or cannot catch.
WATCH = 'read _; kill -s KILL -- "-$0"; rm -rf -- "$1"'
# Naming the filter stops LibreOffice from reading a damaged file as plain text, or as a web page.
FILTERS = {Format.DOC: "MS Word 97", Format.RTF: "Rich Text Format", Format.ODT: "writer8"}
WORD, PDF = "docx:MS Word 2007 XML", "pdf:writer_pdf_Export"
SETTINGS = {
    "Office.Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "MacroSecurityLevel": "3",
        "BlockUntrustedRefererLinks": "true",  # linked pictures
        "DisableActiveContent": "true",
    },
    "Office.Writer/Content/Update": {"Link": "2", "Field": "false", "Chart": "false"},  # 2: never
    "Office.Common/Misc": {"CrashReport": "false", "UseLocking": "false"},
    "Office.Common/Filter/PDF/Export": dict.fromkeys(
        ("UseTaggedPDF", "ExportBookmarks", "ExportFormFields", "ExportNotes"), "false"
    ),
}


def find_program() -> Path | None:
    if sys.platform == "win32":
        # Not the search path, which on Windows begins with the current folder.
        roots = map(os.environ.get, ("ProgramW6432", "ProgramFiles", "ProgramFiles(x86)"))
        places = [Path(root, "LibreOffice", "program", "soffice.exe") for root in roots if root]
    else:
        found = map(shutil.which, ("soffice", "libreoffice"))
        bundle = "Applications/LibreOffice.app/Contents/MacOS/soffice"
        places = [*(Path(each) for each in found if each), Path("/", bundle), Path.home() / bundle]
        places += sorted(Path("/opt").glob("libreoffice*/program/soffice"), reverse=True)
    return next((place for place in places if place.is_file()), None)


class NotRendered(Exception):
    """Why a PDF cannot have the document's own pages, as a clause to follow "because"."""


def converted(data: bytes, kind: Format, progress: Progress) -> bytes:
    def refusal(cause: str) -> Refusal:
        return Refusal(refusals.not_converted(kind.value, cause))

    program = find_program()
    if program is None:
        raise refusal("which Stetline reads only where LibreOffice is installed")
    if kind is Format.RTF and _is_cut_short(data):
        raise refusal("but is damaged or incomplete")
    try:
        result = _convert(program, data, f"{kind.name.lower()}:{FILTERS[kind]}", WORD, progress)
    except subprocess.TimeoutExpired:
        raise refusal(f"which LibreOffice did not convert within {SECONDS} seconds") from None
    except OSError as error:
        raise refusal(
            f"and LibreOffice could not be run to convert it ({error.strerror})"
        ) from None
    if result is None:
        raise refusal("which LibreOffice could not convert, so it may be damaged")
    return result


def renderer() -> Path:
    if (program := find_program()) is None:
        raise NotRendered("LibreOffice is not installed")
    return program


def rendered(docx: bytes, progress: Progress) -> bytes:
    """A Word file's pages, as a PDF."""
    try:
        result = _convert(renderer(), docx, WORD, PDF, progress)
    except subprocess.TimeoutExpired:
        raise NotRendered(f"LibreOffice did not finish within {SECONDS} seconds") from None
    except OSError as error:
        raise NotRendered(f"LibreOffice could not be run ({error.strerror})") from None
    except Refusal:
        raise NotRendered("LibreOffice made too large a file") from None
    if result is None:
        raise NotRendered("LibreOffice could not set the pages")
    return result


def _convert(program: Path, data: bytes, given: str, wanted: str, on: Progress) -> bytes | None:
    """Each format is a suffix, a colon and the name of a filter."""
    suffix, _, reader = given.partition(":")
    sweep()  # A program that calls the library has no other occasion.
    with scratch_folder() as folder:
        source = folder / f"document.{suffix}"
        with NOT_STOPPING:
            source.write_bytes(data)
            command = _command(program, source, reader, wanted)
        _run(command, folder, on)
        result = source.with_suffix(f".{wanted.partition(':')[0]}")
        if not result.is_file():
            return None
        limits.FILE.check(result.stat().st_size)
        return result.read_bytes()


def _is_cut_short(rtf: bytes) -> bool:
    """Whether it leaves a group open. LibreOffice would convert what there is."""
    if re.search(rb"\\bin\d", rtf):  # raw bytes, which may be braces
        return not rtf.rstrip(b"\0\x1a\r\n\t ").endswith(b"}")
    plain = rtf.replace(b"\\\\", b"")
    return plain.count(b"{") - plain.count(b"\\{") > plain.count(b"}") - plain.count(b"\\}")


def _command(program: Path, source: Path, reader: str, wanted: str) -> list[str]:
    profile = source.parent / "profile"
    (profile / "user").mkdir(parents=True)
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}">'
        f'<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop></item>'
        for path, values in SETTINGS.items()
        for name, value in values.items()
    )
    (profile / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
    return [
        str(program),
        f"-env:UserInstallation={profile.as_uri()}",
        *("--headless", "--norestore", "--nolockcheck", f"--infilter={reader}"),
        *("--convert-to", wanted, "--outdir", str(source.parent), str(source)),
    ]


def _environment(folder: Path) -> dict[str, str]:
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))
    if getattr(sys, "frozen", False):
        # A bundle puts its own libraries first, and LibreOffice must not load those.
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment


def _run(command: list[str], folder: Path, progress: Progress) -> None:
    quiet = subprocess.DEVNULL
    apart: dict[str, Any] = {"env": _environment(folder), "start_new_session": True}
    apart |= {"stdout": quiet, "stderr": quiet}
    deadline = time.monotonic() + SECONDS
    with ExitStack() as stack:
        with NOT_STOPPING:
            process = subprocess.Popen(command, stdin=quiet, cwd=folder, **apart)
            stack.enter_context(cleaning_up(partial(_end, process)))
        if sys.platform != "win32":
            watch = ["/bin/sh", "-c", WATCH, str(process.pid), str(folder)]
            watcher = stack.enter_context(subprocess.Popen(watch, stdin=subprocess.PIPE, **apart))
            stack.callback(watcher.kill)
        while process.poll() is None:
            progress.check()
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired(command, SECONDS)
            time.sleep(POLL_SECONDS)


def _end(process: subprocess.Popen[bytes]) -> None:
    """The program is a launcher, so its children must end too."""
    if process.returncode is not None:
        return
    if sys.platform == "win32":
        taskkill = Path(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
        command = [str(taskkill), "/F", "/T", "/PID", str(process.pid)]
        subprocess.run(command, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    # A signal may have interrupted `poll`, which then holds the lock that waiting needs.
    with suppress(subprocess.TimeoutExpired):
        process.wait(ENDING_SECONDS)
