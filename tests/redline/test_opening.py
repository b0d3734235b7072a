"""The settings and properties that a redline, reply or proofread copy goes out with."""

import pytest
from lxml import etree

from stetline.api.comparing import compare_files
from stetline.api.proofreading import read_contract
from stetline.proofreading.annotating import annotated_copy, copy_notices
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import docx_parts, field, para, relationship, write_docx, zipped
from tests.negotiation.reply.replies import rejecting
from tests.redline.opened import Opened

LOCKED = (
    '<w:writeProtection w:recommended="1"/><w:zoom w:percent="90"/><w:removePersonalInformation/>'
    '<w:removeDateAndTime/><w:mirrorMargins/><w:trackRevisions w:val="0"/>'
    '<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/><w:autoHyphenation/>'
)


def exports(old, new, exceptions=0, **options):
    """Each kind of Word export, with its notices."""
    diff, contract = compare_files(old, new), read_contract(new)
    for made in (
        make_redline(diff, RedlineOptions(**options)),
        rejecting(diff, [0], RedlineOptions(**options)),
    ):
        assert (made.faults, len(made.untrackable)) == ((), exceptions * (made.kind == "redline"))
        yield Opened(made), made.notices
    yield Opened(annotated_copy(contract, [], [], "Us", **options)), copy_notices(contract)


def settings_of(made):
    return [(etree.QName(e).localname, *e.values()) for e in made.xml["word/settings.xml"]]


def with_properties(tmp_path, *blocks, custom="", core="", item="<a>Falcon</a>", settings=""):
    links = relationship("rId9", "customXml", "../customXml/item1.xml")
    paths = tmp_path / "old.docx", tmp_path / "new.docx"
    for path, days in zip(paths, (30, 45), strict=True):
        parts = docx_parts(f"Due in {days} days.", *blocks, settings=settings, links=links)
        lists = {"custom-properties": custom, "core-properties": core, "other": "Falcon"}
        for kind, content in lists.items():
            entry = relationship(kind, kind, f"docProps/{kind}.xml")
            parts["_rels/.rels"] = parts["_rels/.rels"].replace("</R", entry + "</R")
            parts[f"docProps/{kind}.xml"] = f"<all>{content}</all>"
        path.write_bytes(zipped(parts | {"customXml/item1.xml": item}))
    return paths


def test_it_tracks_changes_and_says_which_locks_were_taken_off(tmp_path):
    paths = (write_docx(tmp_path / f"{n}.docx", f"Pay {n}.", settings=LOCKED) for n in (30, 45))
    for made, [notice] in exports(*paths):
        assert settings_of(made) == [
            ("zoom", "90"), ("mirrorMargins",), ("trackRevisions",), ("autoHyphenation",),
        ]  # fmt: skip
        assert all(w in notice for w in ("Accept and Reject", "read-only", "authors", "dates"))


def test_a_file_with_no_settings_is_given_some(tmp_path):
    for made, notices in exports(
        *(write_docx(tmp_path / f"{n}.docx", f"Pay {n}.") for n in (3, 4))
    ):
        assert (settings_of(made), notices) == ([("trackRevisions",)], ())


def test_the_mark_as_final_goes_though_the_properties_stay(tmp_path):
    custom = '<p name="_MarkAsFinal"><bool>true</bool></p><p name="Matter"><s>Falcon</s></p>'
    for made, notices in exports(
        *with_properties(tmp_path, custom=custom), remove_properties=False
    ):
        assert [e.get("name") for e in made.xml["docProps/custom-properties.xml"]] == ["Matter"]
        assert notices == ("Taken off in this copy: the mark as final.",)


@pytest.mark.parametrize("cites", [False, True])
def test_of_the_properties_only_what_fields_show_is_left(tmp_path, cites):
    shown = para(
        field('DOCPROPERTY "Client Name"', "Quillmere"),
        field("AUTHOR", "The Firm"),
        field("DOCVARIABLE Ref", "R-7"),
        field("CITATION Smi01", "(Smith)") * cites,
    )
    variables = "".join(f'<w:docVar w:name="{n}" w:val="Falcon"/>' for n in ("ref", "matter"))
    paths = with_properties(
        tmp_path,
        shown,
        custom='<p name="Client Name"><s>Falcon</s></p><p name="Matter"><s>Falcon</s></p>',
        core="<creator>Falcon</creator><title>Falcon</title>",
        item='<Sources xmlns="http://a/bibliography">Smith</Sources>',
        settings=f"<w:docVars>{variables}</w:docVars>",
    )
    # The verdict names the stored values that the fields do not show, on accepting and rejecting.
    for made, _ in exports(*paths, exceptions=2):
        assert not any(b"Falcon" in blob for blob in made.files.values())
        assert b"Quillmere" in made.files["docProps/custom-properties.xml"]
        assert b"<creator>The Firm<" in made.files["docProps/core-properties.xml"]
        assert b'w:name="ref" w:val="R-7"' in made.files["word/settings.xml"]
        assert ("customXml/item1.xml" in made.files) == cites


def test_no_property_is_left_by_default_and_a_bound_control_keeps_its_text(tmp_path):
    bound = '<w:sdtPr><w:dataBinding w:xpath="/Falcon"/></w:sdtPr>'
    control = f"<w:sdt>{bound}<w:sdtContent>{para('Quillmere')}</w:sdtContent></w:sdt>"
    for made, _ in exports(*with_properties(tmp_path, control, core="<title>Falcon</title>")):
        assert not any(b"Falcon" in blob or b"docProps" in blob for blob in made.files.values())
        assert made.texts(True)[1] == "Quillmere"
