from stetline.comparison.options import Ignoring
from stetline.formats.docx.edit.revision_marks import Attribution
from stetline.formats.docx.markup import W
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions
from tests.docx_builder import (
    PAGE,
    bold,
    control,
    deleted,
    field,
    field_code,
    field_mark,
    inserted,
    link,
    para,
    run,
    tracked,
    val,
)
from tests.redline.opened import Opened

LAW = "This agreement is the entire written agreement of the parties on its subject."
OTHERS = [
    "Fees are due in advance on the first day of each month.",
    "Notices go by post or by hand to the address above.",
    "Either party may end it.",
]


def test_words_and_figures_are_replaced_together(redline):
    made = redline(["Pay within thirty (30) days."], ["Pay within fifty (50) days."])
    assert made.lines() == ["Pay within [-thirty (30)-]{+fifty (50)+} days."]
    assert made.made.verdict == "Verified"


def test_equal_files_give_no_marks_and_no_notices(redline):
    blocks = [para("See ", field("REF a", "7.2"), " on page ", PAGE), para(bold("Fees"))]
    made = redline(blocks, blocks)
    assert not any(name for name in ("ins", "del", "rPrChange", "pPrChange") if made.count(name))
    assert made.made.notices == ()


def test_every_mark_is_signed(redline):
    made = redline(["Pay now.", "Gone."], ["Pay soon."], author="R. Lee")
    assert {mark.get(W + "author") for mark in made.body.iter(W + "ins", W + "del")} == {"R. Lee"}


def test_a_split_and_a_join_track_the_mark(redline):
    one, two = ["The fee is due. Tax is extra."], ["The fee is due.", "Tax is extra."]
    assert redline(one, two).lines() == ["The fee is due.[- -]{+¶+}", "Tax is extra."]
    assert redline(two, one).lines() == ["The fee is due.[-¶-]", "{+ +}Tax is extra."]


def test_the_last_mark_is_never_tracked_since_word_keeps_it(redline):
    assert redline(["Kept.", "Gone."], ["Kept."]).lines() == ["Kept.[-¶-]", "[-Gone.-]"]
    assert redline(["Kept."], ["Kept.", "New."]).lines() == ["Kept.{+¶+}", "{+New.+}"]


def test_an_edit_inside_a_move_is_an_edit(redline):
    made = redline([LAW, *OTHERS], [*OTHERS[:2], LAW.replace("written", "oral"), OTHERS[2]])
    rest = " agreement of the parties on its subject."
    assert made.lines()[0] == f"[<This agreement is the entire <][-written-][<{rest}<][<¶<]"
    assert made.lines()[3] == f"{{>This agreement is the entire >}}{{+oral+}}{{>{rest}>}}{{>¶>}}"
    starts = made.body.iter(W + "moveFromRangeStart", W + "moveToRangeStart")
    assert [start.get(W + "name") for start in starts] == ["move1", "move1"]


def test_run_and_paragraph_formatting_come_back_on_rejecting(redline):
    old = [para("Pay ", bold("now"), ".", properties='<w:spacing w:after="0"/>')]
    made = redline(old, [para("Pay now.", properties=val("jc", "center"))])
    assert made.lines() == ["Pay now."]
    [before], [after] = made.read(False).paragraphs, made.read(True).paragraphs
    assert [span.format.bold for span in before.spans] == [False, True, False]
    assert (before.format.alignment, after.format.alignment) == ("left", "centre")
    assert made.body.find(f".//{W}pPrChange/{W}pPr/{W}spacing") is not None


def test_what_word_sets_by_itself_is_no_formatting_change(redline):
    saved = run("Pay now.", val("b", 0) + val("lang", "en-GB") + "<w:noProof/>")
    assert redline(["Pay now."], [para(saved)]).count("rPrChange") == 0


def test_a_field_whose_result_changed_is_replaced_whole(redline):
    made = redline(*([para("See ", field("REF a", number), ".")] for number in ("7.2", "8.1")))
    assert made.lines() == ["See [-«REF a|7.2»-]{+«REF a|8.1»+}."]


def test_a_field_is_edited_inside_while_some_of_it_stays(redline):
    made = redline(*([para(field("FORMTEXT", f"Acme {n} Trading"))] for n in ("North", "South")))
    assert made.lines() == ["«FORMTEXT|Acme [-North-]{+South+} Trading»"]


def test_a_page_number_a_recut_code_or_a_renamed_bookmark_is_no_change(redline):
    code = field_code(" REF _Ref2") + field_code("2 \\r \\* MERGEFORMAT ")
    recut = field_mark("begin") + code + field_mark("separate") + run("7.2") + field_mark("end")
    old = para(field("REF _Ref11 \\r", "7.2"), " of ", field("PAGE", "3"))
    before, after = (
        para(f'<w:bookmarkStart w:id="1" w:name="{name}"/>', "Fees", '<w:bookmarkEnd w:id="1"/>')
        for name in ("_Ref11", "_Ref22")
    )
    made = redline([before, old], [after, para(recut, " of ", field("PAGE", "4"))])
    assert made.count("ins") + made.count("del") == 0


def test_a_page_number_that_was_hidden_is_tracked(redline):
    unseen = PAGE.replace("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>")
    made = redline([para("Page ", PAGE)], [para("Page ", unseen)])
    assert made.lines() == ["Page [-«PAGE|1»-]{+«PAGE|1»+}"]


def test_a_changed_field_code_is_tracked(redline):
    made = redline(*([para(field(code, "1 May"))] for code in ("CREATEDATE", "DATE")))
    assert made.lines() == ["[-«CREATEDATE|1 May»-]{+«DATE|1 May»+}"]


def test_a_table_of_contents_stays_one_field_when_its_first_entry_goes(redline):
    def contents(*entries):
        opening = field_mark("begin") + field_code("TOC") + field_mark("separate")
        return [para(opening, entries[0]), *entries[1:], para(field_mark("end")), "Text."]

    made = redline(contents("Scope", "Fees", "Term"), contents("Fees", "Term"))
    assert made.lines() == ["[-Scope-][-¶-]", "«TOC|Fees", "Term", "»", "Text."]


def test_a_changed_link_address_is_a_change(redline):
    made = redline(*([para("See ", link(f"https://{x}.example/", "the terms"))] for x in "ab"))
    assert made.lines() == [
        'See [-«HYPERLINK "https://a.example/"|the terms»-]'
        '{+«HYPERLINK "https://b.example/"|the terms»+}'
    ]


def test_words_deleted_just_before_a_link_that_became_a_field_stay_outside_it(redline):
    address = "https://a.example/"
    old = para("See also ", link(address, "the terms"))
    made = redline([old], [para("See ", field(f'HYPERLINK "{address}"', "the terms"))])
    assert made.lines() == [f'See [-also -]«HYPERLINK "{address}"|the terms»']


def test_a_deleted_reference_brings_its_bookmark(redline):
    start, end = '<w:bookmarkStart w:id="1" w:name="cap"/>', '<w:bookmarkEnd w:id="1"/>'
    old = [para(start, "Liability", end), para("Fees, see ", field("REF cap", "Liability"))]
    made = redline(old, ["Liability", "Fees, see below"])
    assert [each.get(W + "name") for each in made.body.iter(W + "bookmarkStart")] == ["cap"]


def test_a_deleted_control_is_tracked_with_its_text(redline):
    made = redline([para("Pay ", control(run("Acme")), " in full.")], ["Pay in full."])
    assert (made.count("sdt"), made.count("customXmlDelRangeStart")) == (1, 2)


def test_a_changed_control_is_unbound_so_that_word_does_not_refill_it(redline):
    def bound(name):
        binding = '<w:sdtPr><w:dataBinding w:xpath="/a"/></w:sdtPr>'
        return control(run(name)).replace("<w:sdtPr/>", binding)

    versions = ([para("Pay ", bound(n), " and ", bound("Tax"))] for n in ("Acme", "Beta"))
    made = redline(*versions, remove_properties=False)
    assert made.lines() == ["Pay [-Acme-]{+Beta+} and Tax"]
    assert made.count("dataBinding") == 1


def test_tracked_changes_in_the_inputs_are_accepted_first(redline):
    old = [para("Pay ", deleted("ten"), inserted("five"), mark=tracked("del")), para(" pounds.")]
    made = redline(old, [para("Pay ", inserted("six", author="Bo"), " pounds.")])
    assert made.lines() == ["Pay [-five-]{+six+} pounds."]
    assert b"Bo" not in made.files["word/document.xml"]


def test_a_run_between_paragraphs_is_tracked(redline):
    made = redline([run("Pay now "), "in full."], [run("Pay soon "), "in full."])
    assert made.lines() == ["Pay [-now-]{+soon+} in full."]


def test_a_change_can_have_an_author_and_a_date_of_its_own(compared):
    diff = compared(["Pay in 30 days.", "It shall insure."], ["Pay in 45 days.", "It may insure."])
    authors = {diff.changes[1].id: Attribution("Tax", "2026-03-01T09:00:00Z")}
    made = Opened(make_redline(diff, RedlineOptions("Us"), authors=authors))
    stamps = made.read(True).revisions
    assert [each.author for each in stamps] == ["Us", "Us", "Tax", "Tax"]
    assert stamps[-1].date == "2026-03-01T09:00:00Z"


def test_an_empty_header_that_gains_a_border_passes_with_formatting_ignored(redline):
    border = para(properties='<w:pBdr><w:bottom w:val="single" w:sz="8"/></w:pBdr>')
    parts = {"header": para()}, {"header": border}
    assert redline(["Fees."], ["Fees."], *parts, ignoring=Ignoring(formatting=True)).made.sound


def test_deleted_sentence_takes_the_space_that_leaves_no_change_of_format(redline):
    made = redline([para("Pay. Then wait.", bold(" "), "Go.")], [para("Pay.", bold(" "), "Go.")])
    assert (made.lines(), made.count("rPrChange")) == (["Pay.[- Then wait.-] Go."], 0)
