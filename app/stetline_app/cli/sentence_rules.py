"""The user's sentence rules in the terminal: listed, added, removed, exported and imported."""

from argparse import Namespace, _MutuallyExclusiveGroup
from dataclasses import asdict
from pathlib import Path

from stetline.document.readable import counted
from stetline.sentences.rules import RuleKind, SentenceRule
from stetline.storage.records import settings_folder
from stetline.storage.sentence_rules import SentenceRulesFile, export_rules, read_rules
from stetline_app.cli.terminal import print_json, printable, warn


def add_arguments(group: _MutuallyExclusiveGroup) -> None:
    pair = ("BEFORE", "AFTER")
    group.add_argument("--rules", action="store_true", help="list your own rules")
    group.add_argument("--always-split", nargs=2, metavar=pair, help="add a rule: Inc. Staff")
    group.add_argument("--never-split", nargs=2, metavar=pair, help="add the opposite rule")
    group.add_argument("--abbreviation", metavar="WORD", help="add an abbreviation")
    group.add_argument("--remove-rule", type=int, metavar="N", help="by its number in the list")
    group.add_argument("--export-rules", type=Path, metavar="OUT", help="save your rules")
    group.add_argument("--import-rules", type=Path, metavar="IN", help="add exported rules")


def run(arguments: Namespace) -> int:
    """Does what was asked, and lists the rules as they then stand."""
    file = SentenceRulesFile(settings_folder())
    rules = file.load()
    if file.records.set_aside is not None:
        warn(f"your sentence rules could not be read, and were kept in {file.records.set_aside}")
    if arguments.export_rules is not None:
        export_rules(rules, arguments.export_rules)
    elif arguments.import_rules is not None:
        rules = file.add(read_rules(arguments.import_rules))
    elif (number := arguments.remove_rule) is not None:
        if not 0 < number <= len(rules):
            arguments.refuse(f"there is no rule {number}: you have {counted(len(rules), 'rule')}")
        rules = file.remove([rules[number - 1]])
    elif not arguments.rules:
        try:
            rules = file.add([_new_rule(arguments)])
        except ValueError as fault:
            arguments.refuse(str(fault))
    if arguments.json:
        print_json({"rules": [asdict(rule) for rule in rules]})
        return 0
    for number, rule in enumerate(rules, 1):
        print(f"{number}. {printable(str(rule))}")
    saved = f" saved to {arguments.export_rules}" if arguments.export_rules else ""
    print(printable(counted(len(rules), "rule") + saved))
    return 0


def _new_rule(arguments: Namespace) -> SentenceRule:
    if arguments.always_split:
        return SentenceRule(RuleKind.SPLIT, *arguments.always_split)
    if arguments.never_split:
        return SentenceRule(RuleKind.JOIN, *arguments.never_split)
    return SentenceRule(
        RuleKind.ABBREVIATION, f"{arguments.abbreviation.strip().removesuffix('.')}."
    )
