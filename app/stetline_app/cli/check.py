"""`stetline check`: proofreads each file, with the choices that the user has stored."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stetline.api.proofreading import (
    RULES,
    Report,
    check_as_chosen,
    known_rules,
    read_contract,
    save_annotated,
)
from stetline.api.stored import stored_choices, stored_rules
from stetline.contract.analysis import Contract
from stetline.document.errors import FileError
from stetline.proofreading.finding import Severity
from stetline.redline.options import author_or_default
from stetline.sentences.rules import SentenceRule
from stetline.storage.proofreading import ProofreadingChoices
from stetline_app.cli.check_output import CheckedFile, print_checked, record_of
from stetline_app.cli.passwords import with_password
from stetline_app.cli.release_options import add_release_options
from stetline_app.cli.terminal import WATCHED, print_json, warn

FOUND, REFUSED = 1, 2


def _rule_ids(text: str) -> frozenset[str]:
    if text == "all":
        return frozenset(rule.id for rule in RULES)
    try:
        return known_rules(text.split(","))
    except ValueError as fault:
        raise ArgumentTypeError(str(fault)) from None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.set_defaults(off=frozenset(), fix=frozenset())
    add = parser.add_argument
    add("--with", dest="master", type=Path, metavar="MASTER", help="where its terms are defined")
    add("--off", type=_rule_ids, metavar="RULES", help="skip these rules, with commas between")
    add("--explain", action="store_true", help="show each finding's sentence, evidence and votes")
    add(
        "--defaults",
        action="store_true",
        help="ignore your dismissed findings, switched-off rules and dictionary",
    )
    saving = parser.add_argument_group("saving")
    add = saving.add_argument
    add("-o", "--output", type=Path, metavar="OUT", help="save a .docx with findings as comments")
    add("--fix", type=_rule_ids, metavar="RULES", help="track these rules' fixes in it, or “all”")
    add("--author", metavar="NAME", help="the author of those comments and changes")
    add_release_options(saving)


def run(arguments: Namespace) -> int:
    if arguments.output is None and (arguments.fix or arguments.author):
        arguments.refuse("--fix and --author need -o, since the file itself is never changed")
    if arguments.output and len(arguments.files) > 1:
        arguments.refuse("to save a copy, check one file at a time")
    rules = stored_rules(warn)
    choices = ProofreadingChoices() if arguments.defaults else stored_choices(warn)
    choices = replace(choices, rules_off=choices.rules_off | arguments.off)
    master = _read(arguments.master, rules) if arguments.master else None
    checked, refusals = list[CheckedFile](), list[FileError]()
    for path in arguments.files:
        try:
            report = check_as_chosen(_read(path, rules), choices, master)
        except FileError as refusal:
            if len(arguments.files) == 1:
                raise
            refusals.append(refusal)
            warn(str(refusal))
            continue
        checked.append(_without_dismissed(path, report, choices))
        if arguments.output:
            _save(checked[-1].report, master, arguments)
        if not arguments.json:
            print_checked(checked[-1], explain=arguments.explain)
    if arguments.json:
        print_json(record_of(checked, refusals))
    return REFUSED if refusals else FOUND * _has_faults(checked)


def _read(path: Path, rules: tuple[SentenceRule, ...]) -> Contract:
    return with_password(
        lambda password: read_contract(path, rules=rules, password=password, progress=WATCHED)
    )


def _without_dismissed(path: Path, report: Report, choices: ProofreadingChoices) -> CheckedFile:
    dismissed = choices.dismissed_in(report.contract)
    shown = tuple(finding for finding in report.findings if finding.key not in dismissed)
    return CheckedFile(path, replace(report, findings=shown), len(report.findings) - len(shown))


def _save(report: Report, master: Contract | None, arguments: Namespace) -> None:
    fixed = [each for each in report.findings if each.fixable and each.rule in arguments.fix]
    author = author_or_default(arguments.author)
    notices = save_annotated(
        report.contract,
        report.findings,
        fixed,
        arguments.output,
        author=author,
        master=master,
        remove_properties=not arguments.keep_properties,
        unprotected=arguments.unprotected,
    )
    for notice in notices:
        warn(f"{arguments.output}: {notice}")


def _has_faults(checked: Sequence[CheckedFile]) -> bool:
    findings = (finding for each in checked for finding in each.report.findings)
    return any(finding.severity is not Severity.NOTE for finding in findings)
