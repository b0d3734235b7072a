"""Comments, what goes to the other side, refusals and the self-check."""

import pytest

import stetline
from stetline.formats.docx.edit.comments import CommentWriter
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import Attribution
from stetline.formats.docx.markup import W
from stetline.formats.encryption import encrypted_docx
from stetline.formats.reading import read_document
from stetline.negotiation.merge import placing
from tests.docx_builder import commented, deleted, hidden, para, write_docx
from tests.redline.opened import Opened

PAY = "The Buyer shall pay each invoice within thirty days of its date."
LAW = "This agreement is governed by the law of England and Wales."


@pytest.fixture
def discussed(tmp_path):
    """The other side's comment, which each colleague answers. Each adds one, and they conflict."""
    paths = []
    for name, period in (("base", "thirty"), ("Tax", "sixty"), ("IP", "ninety")):
        path = tmp_path / f"{name}.docx"
        write_docx(path, PAY.replace("thirty", period), para(commented("Agreed?", LAW)))
        paths.append(path)
        if name != "base":
            document = read_document(path)
            output = EditedPackage(document.package)
            writer, by = CommentWriter(output), Attribution(name, "")
            writer.answer(document.comments[0].id, f"{name} says no.", by)
            key = writer.add(f"{name} asks.", by, [next(output.tree(output.main).iter(W + "r"))])
            writer.resolve(key, name == "IP")
            path.write_bytes(output.data())
    return stetline.merge(paths[0], [*paths[1:], paths[1]])


def test_each_comment_is_kept_once_in_its_thread(discussed, tmp_path):
    discussed.save(tmp_path / "ours.docx")
    threads = read_document(tmp_path / "ours.docx").threads.values()
    assert {tuple(c.text[:12] for c in each): each[0].is_resolved for each in threads} == {
        ("Tax asks.",): False,
        ("IP asks.",): True,
        ("Not merged. ",): False,
        ("Agreed?", "Tax says no.", "IP says no."): False,
    }
    assert len(threads) == 4


def test_a_comment_on_words_that_its_author_deleted_is_kept(team):
    start, end = PAY.split("each ")
    copy = [para(start, commented("Not needed.", deleted("each ")), end), LAW]
    (comment,) = team([PAY, LAW], Tax=copy).saved().read(False).comments
    assert comment.paragraph.text[comment.start : comment.end] == "each "


def test_the_other_side_gets_nothing_of_the_team(discussed, tmp_path):
    path = tmp_path / "theirs.docx"
    discussed.save(path, for_other_side=True, author="Our Firm")
    everything = b"".join(Opened(path.read_bytes()).files.values())
    assert not any(words in everything for words in (b"Tax", b"IP ", b'"IP"', b"ninety"))
    document = read_document(path)
    assert [each.text for each in document.comments] == ["Agreed?"]
    assert {each.author for each in document.revisions} == {"Our Firm"}


@pytest.mark.parametrize("blank", ["  ", "\xa0\t\u200b"])
def test_a_blank_author_counts_as_none_given(discussed, tmp_path, blank):
    merged, redline, reply = (tmp_path / f"{name}.docx" for name in ("merged", "redline", "reply"))
    discussed.save(merged, for_other_side=True, author=blank)
    comparison = stetline.compare(tmp_path / "base.docx", tmp_path / "Tax.docx")
    comparison.save(redline, author=blank)
    rejected = [{"change": each.id, "decision": "reject"} for each in comparison.changes]
    comparison.reply(reply, {"decisions": rejected}, author=blank)
    for path in (merged, redline, reply):
        assert "Stetline" in {each.author for each in read_document(path).revisions}


def test_names_and_comments_can_be_kept_but_not_the_wording_that_lost(discussed, tmp_path):
    path = tmp_path / "theirs.docx"
    discussed.save(path, for_other_side=True, keep_names=True, keep_comments=True)
    document = read_document(path)
    assert {each.author for each in document.revisions} == {"Tax"}
    assert len(document.comments) == 5
    assert b"ninety" not in b"".join(Opened(path.read_bytes()).files.values())


@pytest.mark.parametrize(
    "copy", [["Minutes of the harvest festival committee, held in May."], [""]]
)
def test_a_file_that_does_not_come_from_the_base_is_refused(team, copy):
    with pytest.raises(stetline.FileError, match=r"Tax\.docx: It is not a copy of base\.docx"):
        team([PAY, LAW], Tax=copy)


def test_hidden_text_that_the_team_added_or_deleted_stays_on_our_side(team):
    made = team(
        [para(PAY, hidden(" Walk away at ninety.")), LAW],
        Tax=[PAY, para(LAW, hidden(" Concede Scotland."), " Its courts decide.")],
    )
    for options, is_held in (({}, True), ({"for_other_side": True}, False)):
        saved = made.saved(**options)
        text = saved.files["word/document.xml"]
        assert (b"ninety" in text, b"Scotland" in text) == (is_held, is_held)
        assert saved.texts(True)[1].endswith(" Its courts decide.")


def test_only_word_files_are_merged(tmp_path):
    (text := tmp_path / "Tax.txt").write_text(PAY)
    with pytest.raises(stetline.FileError, match=r"Tax\.txt: Only Word files"):
        stetline.merge(write_docx(tmp_path / "base.docx", PAY), [text])


def test_the_export_defaults_hold(team):
    made = team([PAY, LAW], Tax=[LAW])
    with pytest.raises(stetline.FileError):
        made.merge.save(made.paths[1])
    assert b"trackRevisions" in made.saved().files["word/settings.xml"]
    made.paths[1].write_bytes(encrypted_docx(made.paths[1].read_bytes(), "secret"))
    stetline.merge(made.paths[0], made.paths[1:], password="secret").save(made.output)
    with pytest.raises(stetline.PasswordError):
        read_document(made.output)


@pytest.mark.parametrize(
    ("name", "fault", "said"),
    [
        ("strike", lambda run, mark: run.getparent().remove(run), "Rejecting its marks"),
        ("put", lambda element, place: None, "is missing"),
    ],
)
def test_a_file_that_fails_its_self_check_is_not_saved(team, monkeypatch, name, fault, said):
    made = team([PAY, LAW], Tax=[PAY.replace("thirty", "sixty"), LAW])
    monkeypatch.setattr(placing, name, fault)
    with pytest.raises(stetline.FileError, match=said):
        made.saved()
    assert not made.output.exists()
