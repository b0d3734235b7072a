import pytest

from stetline.comparison.changes.threads import original_threads
from stetline.comparison.comparing import compare_documents
from stetline.comparison.display.folding import lay_out
from stetline.export.comparison_comments import thread_records, with_our_comments, without_comments
from stetline.export.comparison_excerpt import change_excerpt
from stetline.export.comparison_rich_text import RichText
from stetline.export.comparison_text import PlainText
from stetline.export.comparison_web_page import html_page
from stetline.export.hidden_text.withholding import without_hidden_words
from stetline.formats.reading import read_document, read_pasted
from stetline.negotiation.answers import Answer, OwnComment, Position, ThreadAnswer
from stetline.sentences.split_document import TextRange
from tests.docx_builder import (
    commented,
    deleted,
    footnote,
    hidden,
    para,
    table,
    tracked,
    write_docx,
)


@pytest.fixture
def compare(tmp_path):
    def compared(old, new):
        paths = write_docx(tmp_path / "old.docx", *old), write_docx(tmp_path / "new.docx", *new)
        return compare_documents(*map(read_document, paths))

    return compared


def text(diff):
    return "\n".join(PlainText(diff).stories(lay_out(diff))).strip()


def views(diff):
    return text(diff), html_page(diff), RichText(diff).blocks(lay_out(diff))


def test_commented_sentences_show_though_nothing_changed(compare):
    old = [
        "It starts.",
        para("One is here. Pay now. Two is here.", footnote("See it.")),
        "It ends.",
    ]
    note = footnote(para(commented("Where?", "See"), " it."))
    middle = para("One is here. Pay ", commented("Why?", "now"), ". Two is here.", note)
    diff = compare(old, [old[0], middle, old[2]])
    assert not diff.changes
    assert [" ".join(line.split()) for line in text(diff).splitlines() if line] == [
        "──── 1 unchanged sentence ────",
        "⋯ 1 ⋯ Pay now. ⋯ 1 ⋯",
        "» Comment on “now”",
        "» Ann, 5 Jan 2026: Why?",
        "──── 1 unchanged sentence ────",
        "Footnote 1:",
        "See it.",
        "» Comment on “See”",
        "» Ann, 5 Jan 2026: Where?",
    ]
    assert "<mark>now</mark>" in html_page(diff)
    assert not any("Why?" in view or "Pay" in view for view in views(without_comments(diff)))


def test_a_comment_on_deleted_words_is_about_those_words(compare):
    gone = para(deleted(commented("Not ours.", "Tax is due.")), mark=tracked("del"))
    new = [para("Act soon. Pay ", deleted(commented("Why?", "soon ")), "in cash."), gone, "End."]
    diff = compare(["Act soon. Pay soon in cash.", "Tax is due.", "End."], new)
    assert [(each.new, [at[1:] for at in each.old]) for each in diff.threads] == [
        ((), [(14, 18)]),
        ((), [(0, 11)]),
    ]
    assert "[-Tax is due.-]\n    » Comment on “Tax is due.”" in text(diff)


def test_in_the_terminal_a_comment_follows_its_row(compare):
    new = table(["Fee", "$5"], [para(commented("Net?", "Tax")), "$1"])
    diff = compare([table(["Fee", "$5"], ["Tax", "$1"])], [new])
    assert "| Tax | $1 |\n    » Comment on “Tax”" in text(diff)


def test_against_plain_text_a_comment_keeps_its_words(tmp_path):
    new = write_docx(tmp_path / "new.docx", para("  Pay  it ", commented("Why?", "now"), "."))
    diff = compare_documents(read_pasted("Pay it now."), read_document(new))
    assert [each["text"] for each in thread_records(diff)] == ["now"]


def test_ours_are_shown_and_nothing_private_is(compare):
    old = [para("Pay in 30 days", commented("INTERNAL", ".")), "Keep it dry.", "Be fair."]
    diff = compare(old, ["Pay in 60 days.", old[1], para(commented("<b>Odd</b>", "Be"), " fair.")])
    position = Position(
        {0: Answer(note="PRIVATE", comment="Too long.")},
        comments=(OwnComment(TextRange(diff.new.document.paragraphs[1], 8, 11), "How dry?"),),
        threads=(ThreadAnswer("1", "It is usual.", resolved=True),),
    )
    shown = with_our_comments(diff, position, "Us")
    for view in views(shown):
        order = [
            "60",
            "Too long.",
            "Keep it",
            "How dry?",
            "Resolved comment",
            "Odd",
            "It is usual.",
        ]
        assert sorted(order, key=lambda words: view.rindex(words)) == order
        assert "PRIVATE" not in view
        assert "INTERNAL" not in view
        assert "comments differ" not in view
    assert not any("<b>Odd" in view for view in views(shown)[1:])
    assert "Too long." not in "".join(change_excerpt(shown, 0))
    assert [(r["text"], [c["author"] for c in r["comments"]]) for r in thread_records(shown)] == [
        ("Be", ["Ann", "Us"]),
        ("60", ["Us"]),
        ("dry", ["Us"]),
    ]
    (lost,) = original_threads(diff.old.document, diff.new.document)
    assert lost.remarks[0].text == "INTERNAL"


def test_a_comment_on_withheld_words_is_withheld(compare):
    secret = hidden("floor is nine ")
    new = [para("The ", commented("SECRET", secret), "fee is ", commented("Why?", "ten"), ".")]
    shown = without_hidden_words(compare([para("The ", secret, "fee is ten.")], new))
    for view in views(shown):
        assert "SECRET" not in view
        assert "Comment on “ten”" in view
