import io
import re
import zipfile

import pytest

from stetline.formats.docx.edit.comments import CommentWriter, NewComment
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import Attribution, tracked_file
from stetline.formats.docx.edit.revisions import write_revisions
from stetline.formats.reading import read_document
from tests.docx_builder import (
    DATE,
    comment,
    commented,
    deleted,
    footnote,
    inserted,
    para,
    row,
    table,
    tracked,
    write_docx,
)

US, TAX = Attribution("Our Firm", DATE), Attribution("Tax", DATE)


@pytest.fixture
def read(tmp_path):
    return lambda *blocks: read_document(write_docx(tmp_path / "in.docx", *blocks))


@pytest.fixture
def saved(tmp_path):
    def save(output):
        (tmp_path / "out.docx").write_bytes(data := tracked_file(output, remove_properties=False))
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
        return read_document(tmp_path / "out.docx"), parts

    return save


def covered(each):
    return each.paragraph.text[each.start : each.end]


def said(document):
    return [[(c.author, c.text) for c in thread] for thread in document.threads.values()]


def test_a_comment_knows_its_words_in_the_body_and_in_a_note(read):
    note = footnote(para("Or ", commented("Which?", "two"), "."))
    document = read(para("Pay ", commented("Too long.", "in ", inserted("60"), " days"), ".", note))
    assert [(c.text, covered(c)) for c in document.comments] == [
        ("Too long.", "in 60 days"),
        ("Which?", "two"),
    ]


def test_a_comment_on_deleted_text_stands_where_that_stood(read):
    gone = row(para(deleted(commented("Row.", "Tax"))), properties=tracked("del"))
    document = read(
        para("Pay ", deleted(commented("Why?", "promptly ")), "now."),
        para("See", deleted(footnote(para(commented("Note.", "this")))), " below."),
        table(["Fee"], gone),
    )
    assert [
        (c.text, c.paragraph.text[: c.start], covered(c), c.dropped) for c in document.comments
    ] == [
        ("Why?", "Pay ", "", "promptly "),
        ("Note.", "See", "", "this"),
        ("Row.", "Fee", "", "Tax"),
    ]


def test_a_comment_may_run_through_paragraphs(read):
    start, end = commented("Both.", "|").split('<w:r><w:t xml:space="preserve">|</w:t></w:r>')
    document = read("Before.", start, para("One."), para("Two", end, " more."))
    (found,) = document.comments
    assert (covered(found), found.until) == ("One.", (document.paragraphs[2], 3))


def test_a_thread_is_written_as_word_writes_it(read, saved):
    document = read(para("Pay ", inserted("in sixty long"), " days."))
    output = EditedPackage(document.package)
    new = NewComment(document.paragraphs[0], 7, 12, "No.\nThirty.", US)
    write_revisions(output, document, [], [new])
    writer = CommentWriter(output)
    writer.resolve(writer.answer("1", "Agreed.", TAX))
    after, parts = saved(output)
    assert said(after) == [[("Our Firm", "No.\nThirty."), ("Tax", "Agreed.")]]
    assert [(covered(c), c.is_resolved) for c in after.comments] == [("sixty", True)] * 2
    marks = re.findall(r'<w:comment(\w+) w:id="(\d)"|<w:(ins)\b', parts["word/document.xml"])
    assert " ".join(map("".join, marks)) == (
        "ins RangeStart1 RangeStart2 ins RangeEnd1 Reference1 RangeEnd2 Reference2 ins"
    )
    comments = parts["word/comments.xml"]
    assert 'mc:Ignorable="w14"' in comments
    assert 'w:initials="OF"' in comments
    assert comments.count("<w:annotationRef/>") == 2
    ids = re.findall(r'w14:paraId="([0-7][0-9A-F]{7})"', comments)
    assert len(set(ids)) == 3
    assert re.findall(r'paraId="(\w+)"', parts["word/commentsIds.xml"]) == ids[1:]
    assert re.findall(r'author="(.*?)"', parts["word/people.xml"]) == ["Our Firm", "Tax"]
    assert "annotation text" in parts["word/styles.xml"]


def test_an_older_comment_is_answered_resolved_and_reopened(read, saved):
    output = EditedPackage(read(para(commented("Why?", "Pay"), comment("Bare."))).package)
    writer = CommentWriter(output)
    answer = writer.answer("1", "Because.", US)
    writer.answer(answer, "And tax.", TAX)
    writer.answer("2", "Seen.", US)
    writer.resolve("1")
    assert writer.answer("99", "To nobody.", US) is None
    after, _ = saved(output)
    assert said(after) == [
        [("Ann", "Why?"), ("Our Firm", "Because."), ("Tax", "And tax.")],
        [("Ann", "Bare."), ("Our Firm", "Seen.")],
    ]
    assert [c.is_resolved for c in after.comments] == [True] * 3 + [False] * 2
    CommentWriter(output := EditedPackage(after.package)).resolve("1", resolved=False)
    assert not any(c.is_resolved for c in saved(output)[0].comments)


def test_removed_comments_leave_no_words_or_names(read, saved):
    output = EditedPackage(read(para(commented("Why?", "Pay"))).package)
    writer = CommentWriter(output)
    for text, by in (("Secret.", TAX), ("Because.", US), ("Truly.", US)):
        writer.answer("1", text, by)
    writer = CommentWriter(output := EditedPackage(saved(output)[0].package))
    assert writer.remove(lambda each: each.author != "Our Firm") == 2
    after, parts = saved(output)
    assert said(after) == [[("Our Firm", "Because."), ("Our Firm", "Truly.")]]
    assert not re.search(r'Secret|Why|"Tax"|"Ann"', "".join(parts.values()))
    assert parts["word/document.xml"].count("<w:comment") == 6
    assert parts["word/commentsIds.xml"].count("durableId") == 2

    CommentWriter(output := EditedPackage(after.package)).remove(lambda _: True)
    assert not [name for name in saved(output)[1] if "comment" in name or "people" in name]
