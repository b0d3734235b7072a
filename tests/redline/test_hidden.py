"""Hidden text that only the original holds stays out of a redline and a reply."""

import pytest

from stetline.api.comparing import compare_files
from stetline.comparison.options import Ignoring
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import (
    STYLES,
    control,
    deleted,
    field,
    footnote,
    hidden,
    inserted,
    link,
    margin,
    para,
    picture,
    row,
    run,
    style,
    table,
    text_box,
    val,
    write_docx,
)
from tests.negotiation.reply.replies import rejecting
from tests.redline.opened import Opened

SECRET = hidden(" Falcon settles.")
LAW = "This agreement is the entire written agreement of the parties on its subject."
REST = ["Fees are due in advance each month.", "Notices go by post or by hand.", "Signed."]
HIDING = {
    "styles": STYLES
    + style("Aside", characters="<w:vanish/>")
    + style("Quiet", kind="character", characters="<w:vanish/>")
}
TERM = "<m:oMath><m:r><m:t>x</m:t></m:r><m:r><w:rPr><w:vanish/></w:rPr><m:t>Falcon</m:t></m:r>"


def vanished(runs):
    """Only the first run, where that holds others."""
    count = 1 if "txbx" in runs else -1
    return runs.replace("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>", count)


def holds_secret(made):
    return any(b"Falcon" in blob for blob in made.files.values())


ONLY_IN_ORIGINAL = [
    para("Pay.", SECRET),
    para("Pay.", run("Falcon", val("rStyle", "Quiet"))),
    para("Pay.") + para("Falcon", style="Aside", level=0),
    para("Pay.") + para(SECRET, mark="<w:vanish/>"),
    para("Pay.") + para("A deleted clause.", SECRET),
    para("Pay.", inserted(SECRET), deleted("Or not.")),
    table([para("Fee", SECRET), para(SECRET)]) + para("Pay."),
    para("Pay.", footnote(para("Net.", SECRET))),
    para("Pay.", vanished(footnote("Falcon"))),
    para("Pay.", text_box(para("Draft", SECRET))),
    para("Pay.", vanished(text_box("Falcon"))),
    para("Pay.", vanished(picture("Falcon"))),
    para("Pay.", picture("Falcon").replace("<a:g", '<wp:docPr id="1" hidden="1"/><a:g')),
    para("Pay.", link("https://Falcon/", hidden("site"))),
    para("Pay.", field('HYPERLINK "https://Falcon/"', hidden("site"))),
    para("Pay.", vanished(field('TC "Falcon"'))),
    para(
        "Pay.", control(SECRET).replace("<w:sdtPr/>", f"<w:sdtPr>{val('tag', 'Falcon')}</w:sdtPr>")
    ),
    para("Pay.", TERM + "</m:oMath>"),
    table(["Fee"], row("Falcon", properties="<w:hidden/>")) + para("Pay."),
]


@pytest.mark.parametrize("old", ONLY_IN_ORIGINAL, ids=range(len(ONLY_IN_ORIGINAL)))
def test_it_is_left_out_unless_asked_for(compared, old):
    diff = compared([old, "Due in 30 days."], ["Pay.", "Due in 45 days."], HIDING, HIDING)
    everything = range(len(diff.changes))
    for made in (
        make_redline(diff, RedlineOptions()),
        rejecting(diff, everything, RedlineOptions()),
    ):
        assert made.verdict.startswith("Verified, leaving out ")
        assert not holds_secret(Opened(made))
    assert holds_secret(Opened(make_redline(diff, RedlineOptions(keep_hidden_text=True))))


def test_the_verdict_counts_it_and_no_notice_warns_of_it(redline):
    made = redline([para("Pay in 30 days.", SECRET, vanished(picture("a")))], ["Pay in 45 days."])
    assert made.lines() == ["Pay in [-30-]{+45+} days."]
    assert (made.made.verdict, made.made.notices) == (
        "Verified, leaving out 2 hidden words and 1 hidden object that only the original holds",
        (),
    )


def test_it_is_left_out_of_headers_and_of_what_is_kept_or_moved(redline):
    def version(*secret):
        return para(footnote(para("Net.", *secret)), text_box(para("Box", *secret)))

    old, new = [para(LAW, SECRET), *REST, version(SECRET)], [*REST[:2], LAW, REST[2], version()]
    made = redline(old, new, {"header": para("Draft", SECRET)}, {"header": "Draft"})
    assert (holds_secret(made), made.made.withheld.words) == (False, 8)
    assert made.lines()[0] == f"[<{LAW}<][<¶<]"


def test_it_is_left_out_of_an_ignored_note_that_is_deleted_with_its_clause(redline):
    old = [para(LAW, footnote(para("Net.", SECRET))), *REST]
    assert not holds_secret(redline(old, REST, ignoring=Ignoring(notes=True)))


def test_only_the_words_that_the_revised_version_lacks_are_left_out(redline):
    made = redline(*([para("Pay.", hidden(f" We settle at {n} today."))] for n in ("Falcon", 70)))
    assert (holds_secret(made), made.made.withheld.words) == (False, 1)
    assert made.texts(True) == ["Pay. We settle at 70 today."]


def test_words_that_were_hidden_or_revealed_stay_tracked(redline):
    concealed, shown = [para("It is ", hidden("not"), " due.")], ["It is not due."]
    for made in (redline(concealed, shown), redline(shown, concealed)):
        assert (made.made.verdict, made.count("rPrChange")) == ("Verified", 1)


def test_it_is_left_out_of_a_plainly_set_redline(tmp_path):
    old = write_docx(tmp_path / "old.docx", para("Pay.", SECRET, vanished(footnote("Falcon"))))
    (tmp_path / "new.txt").write_text("Pay now.\n")
    made = make_redline(compare_files(old, tmp_path / "new.txt"), RedlineOptions())
    assert made.sound
    assert not holds_secret(Opened(made))


def test_a_reply_deletes_the_hidden_words_that_they_added(compared):
    diff = compared(["Pay."], [para("Pay.", SECRET)])
    made = Opened(rejecting(diff, [0], RedlineOptions()))
    assert (made.made.verdict, made.lines()) == ("Verified", ["Pay.{+[- Falcon settles.-]+}"])


def test_a_header_that_the_original_has_switched_off_is_warned_of(redline):
    made = redline(["Pay."], ["Pay."], {"section": margin("header", "Falcon", slot="first")})
    assert made.made.notices == (
        "It holds text that the original has switched off: its first-page header.",
    )


@pytest.mark.parametrize("secret", [" floor price", "45000"])
@pytest.mark.parametrize("revised", [["Page"], [para("Page ", field("PAGE", "1"))], []])
def test_hidden_text_in_a_stored_page_number_is_left_out(redline, secret, revised):
    made = redline([para("Page ", field("PAGE", "1", hidden(secret))), "End."], [*revised, "End."])
    assert secret.encode() not in made.files["word/document.xml"]
