"""One rule's findings on a few paragraphs."""

from stetline.contract.analysis import Contract
from stetline.formats.reading import read_document, read_pasted
from stetline.proofreading.checking import RULES
from stetline.proofreading.options import Options
from stetline.sentences.split_document import SplitDocument


def contract_of(source):
    document = read_pasted(source) if isinstance(source, str) else read_document(source)
    return Contract(SplitDocument(document))


def findings(rule, source, **options):
    chosen = next(each for each in RULES if each.id == rule)
    return list(chosen.check(contract_of(source), Options(**options)))


def flagged(rule, source, **options):
    return [finding.text for finding in findings(rule, source, **options)]


def fixed(rule, source):
    (finding,) = findings(rule, source)
    text, fix = finding.paragraph.text, finding.fix
    return fix and text[: fix.start] + fix.replacement + text[fix.end :]
