"""Declares the namespaces that markup copied from another part needs."""

from lxml import etree

from stetline.formats.docx.markup import MC, Element

IGNORABLE = MC + "Ignorable"


def declare_extensions(new: Element, old: Element) -> None:
    """Each is a part's root.

    A root names, by prefix, the extensions that a reader may skip, and mc:Choice names those that
    it needs. Word refuses a file in which such a prefix is not declared, though no tag may use it.
    """
    own = new.get(IGNORABLE, "").split()
    lacking = [p for p in old.get(IGNORABLE, "").split() if p in old.nsmap and p not in own]
    required = [
        (prefix, prefix in choice.nsmap)
        for choice in new.iter(MC + "Choice")
        for prefix in choice.get("Requires", "").split()
    ]
    undeclared = {prefix for prefix, is_declared in required if not is_declared}
    if not lacking and not undeclared:
        return
    known = old.nsmap
    for choice in old.iter(MC + "Choice") if undeclared - known.keys() else ():
        known = choice.nsmap | known
    added = {prefix: name for prefix, name in known.items() if prefix and prefix not in new.nsmap}
    # lxml can add a declaration only while dropping the unused ones, so all are named.
    declared = {pair[0] for _, pair in etree.iterwalk(new, events=("start-ns",)) if pair}
    etree.cleanup_namespaces(
        new, top_nsmap=added, keep_ns_prefixes=[p for p in (*declared, *added) if p]
    )
    if lacking:
        new.set(IGNORABLE, " ".join([*own, *(p for p in lacking if p in new.nsmap)]))
