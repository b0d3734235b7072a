"""`stetline paragraphs`: a transcript set in paragraphs, printed or saved."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from stetline.api.saving import protection_by
from stetline.api.stored import stored_rules
from stetline.api.transcripts import check_saving, paragraph_model, read_speech_from, segment_speech
from stetline.document.errors import FileError
from stetline.document.readable import counted
from stetline.export.transcript_text import plain_text, transcript_record
from stetline.storage.atomic import IS_INPUT
from stetline_app.cli.passwords import with_password
from stetline_app.cli.terminal import WATCHED, print_json, printable, warn

STANDARD_INPUT = "-"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a transcript, or - for standard input")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="save as .docx, .md, .txt or .json"
    )
    parser.add_argument(
        "--add-stops", action="store_true", help="add the stops and capitals that are missing"
    )
    parser.add_argument("--keep-hidden-text", action="store_true", help="keep Word's hidden text")
    parser.add_argument(
        "--unprotected", action="store_true", help="save without the input's password"
    )
    parser.add_argument("--model", type=Path, metavar="DIR", help="use the model in this folder")


def run(arguments: Namespace) -> int:
    source = None if arguments.file == STANDARD_INPUT else Path(arguments.file)
    if arguments.output is not None:
        if source is None and _is_standard_input(arguments.output):
            raise FileError(arguments.output, IS_INPUT)
        check_saving(arguments.output, source)
    origin, keep = source or sys.stdin.buffer, arguments.keep_hidden_text
    speech = with_password(
        lambda password: read_speech_from(
            origin, password=password, keep_hidden_text=keep, progress=WATCHED
        )
    )
    if arguments.output is not None:
        protection = protection_by(speech.name, speech.password, unprotected=arguments.unprotected)
        protection.check(arguments.output)
    model, rules = paragraph_model(arguments.model), stored_rules(warn)
    transcript = segment_speech(speech, model, rules=rules, add_stops=arguments.add_stops)
    if arguments.output is not None:
        for note in transcript.save(arguments.output, unprotected=arguments.unprotected):
            print(f"Note: {printable(note)}", file=sys.stderr)
    if arguments.json:
        print_json(transcript_record(transcript.paragraphs, transcript.notices))
        return 0
    for notice in transcript.notices:
        print(f"Note: {printable(notice)}", file=sys.stderr)
    if arguments.output is None:
        print("\n".join(map(printable, plain_text(transcript.paragraphs).splitlines())))
    else:
        count = counted(len(transcript.paragraphs), "paragraph")
        print(printable(f"Saved {count} to {arguments.output}."))
    return 0


def _is_standard_input(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
    return False
