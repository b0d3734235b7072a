"""What was taken out must not stay behind in the file."""

import pytest

from stetline.api.comparing import compare_files
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import (
    comment,
    deleted,
    docx_parts,
    footnote,
    link,
    margin,
    para,
    picture,
    relationship,
    row,
    table,
    tracked,
    write_docx,
    zipped,
)
from tests.negotiation.reply.replies import rejecting
from tests.redline.opened import Opened


def holding_secret(made):
    return [name for name, blob in made.files.items() if b"Falcon" in blob]


@pytest.mark.parametrize(
    "gone",
    [
        para(deleted(picture("Falcon")), "Fees."),
        para(link("https://example.com/Falcon", deleted("site")), "Fees."),
        para(deleted(footnote(para("Falcon", link("https://Falcon/", "site")))), "Fees."),
        table(["Fee"], row(para("Tax", comment("Falcon")), properties=tracked("del"))),
        para(mark=tracked("del")).replace(
            "</w:pPr>", f"<w:sectPr>{margin('header', 'Falcon')}</w:sectPr></w:pPr>"
        ),
    ],
)
def test_what_the_revised_version_tracks_as_deleted_is_gone(redline, gone):
    assert holding_secret(redline(["End."], [gone, "End."], {}, {"header": "Draft"})) == []


def test_a_comment_on_deleted_text_is_kept_and_so_is_warned_of(redline):
    made = redline(["Pay now."], [para("Pay soon.", deleted("Or never.", comment("Too bold")))])
    assert made.made.notices == ("It holds 1 comment, which whoever gets it can read.",)


def test_a_reply_holds_nothing_of_the_deletions_that_stand(compared):
    seal = para("Sealed", picture("Falcon"), footnote("Falcon"), link("https://Falcon/", "here"))
    diff = compared([seal, "Pay in 30 days."], ["Pay in 45 days."])
    rejected = [at for at, change in enumerate(diff.changes) if change.new == "45"]
    made = Opened(rejecting(diff, rejected, RedlineOptions()))
    assert made.lines() == ["Pay in [-30-]{+30+}{+[-45-]+} days."]
    assert (holding_secret(made), made.count("footnote")) == ([], 0)


@pytest.mark.parametrize(
    ("option", "name", "links"),
    [
        ("remove_properties", "docProps/custom.xml", ""),
        ("remove_comments", "word/comments.xml", ""),
        ("remove_properties", "word/people.xml", relationship("rId9", "people", "people.xml")),
    ],
)
def test_removing_takes_unlinked_parts_and_the_list_of_people(tmp_path, option, name, links):
    new = tmp_path / "new.docx"
    new.write_bytes(zipped(docx_parts("New.", links=links) | {name: "<a>Falcon</a>"}))
    diff = compare_files(write_docx(tmp_path / "old.docx", "Old."), new)
    assert holding_secret(Opened(make_redline(diff, RedlineOptions(**{option: True})))) == []
