"""Each kind of edit goes in under its author, or else is a conflict."""

import pytest

from stetline.formats.docx.markup import W
from tests import docx_builder as word
from tests.docx_builder import bold, deleted, footnote, inserted, para, picture, row, table

PAY = "The Buyer shall pay each invoice within thirty days of its date."
LAW = "This agreement is governed by the law of England and Wales."
RISK = "Risk in the goods passes to the Buyer on delivery at the agreed place of business."
FILLER = [f"Clause {n} sets out what happens in case number {n} of this deal." for n in range(4)]
REST = [LAW, *FILLER]


def marks(opened):
    """Each insertion, deletion and move, with its author."""
    tags = [W + name for name in ("ins", "del", "moveFrom", "moveTo")]
    found = (mark for root in opened.xml.values() for mark in root.iter(*tags))
    return [(m.get(W + "author"), "".join(m.itertext())) for m in found if len(m)]


def remarks(opened):
    return [(each.author, each.text) for each in opened.read(True).comments]


def test_edits_to_different_words_of_a_sentence_all_go_in(team):
    tax, ip = PAY.replace("Buyer", "Agent"), PAY.replace("thirty", "sixty")
    made = team([PAY, *REST], Tax=[tax, *REST], IP=[ip, *REST])
    assert made.sides == []
    assert marks(made.saved()) == [
        ("Tax", "Buyer"),
        ("Tax", "Agent"),
        ("IP", "thirty"),
        ("IP", "sixty"),
    ]


def test_a_tracked_edit_keeps_its_author_and_the_rest_take_the_name_of_the_file(team):
    copy = para(
        "The Agent shall pay ",
        deleted("each ", author="Bo"),
        "invoice within thirty days of its ",
        inserted("due ", author="Cy"),
        "date.",
    )
    assert marks(team([PAY, *REST], Tax=[copy, *REST]).saved()) == [
        ("Tax", "Buyer"),
        ("Tax", "Agent"),
        ("Bo", "each "),
        ("Cy", "due "),
    ]


def test_an_edit_that_two_people_made_goes_in_once(team):
    copy = [PAY.replace("thirty", "sixty"), "A new clause.", *REST]
    made = team([PAY, *REST], Tax=copy, IP=copy)
    assert (made.sides, made.merge.edits) == ([], {"Tax": 2})
    assert made.saved().texts(True) == copy


@pytest.mark.parametrize(
    ("choice", "wording", "losers"),
    [({}, "sixty", ["IP"]), ({1: "IP"}, "ninety", ["Tax"]), ({1: None}, "thirty", ["IP", "Tax"])],
)
def test_what_loses_a_conflict_stands_in_a_comment(team, choice, wording, losers):
    tax, ip = ([PAY.replace("thirty", each), *REST] for each in ("sixty", "ninety"))
    made = team([PAY, *REST], Tax=tax, IP=ip)
    assert made.sides == [[("Tax", "sixty"), ("IP", "ninety")]]
    assert made.merge.conflicts[0].sentence == PAY
    for number, author in choice.items():
        made.merge.choose(number, author)
    saved = made.saved()
    assert saved.texts(True)[0] == PAY.replace("thirty", wording)
    assert sorted(author for author, _ in remarks(saved)) == losers
    assert all({"Tax": "sixty", "IP": "ninety"}[by] in text for by, text in remarks(saved))


def test_rivals_with_one_name_can_be_told_apart(team):
    start, end = PAY.split("thirty")
    tax, ip = ([para(start, deleted("thirty"), inserted(n), end), *REST] for n in ("six", "nine"))
    made = team([PAY, *REST], Tax=tax, IP=ip)
    made.merge.choose(1, "Ann (copy 2)")
    assert made.saved().texts(True)[0] == f"{start}nine{end}"


@pytest.mark.parametrize(
    "edited", [PAY.replace("each", "each valid"), f"{PAY} Time is of the essence.", f"Then {PAY}"]
)
def test_an_edit_to_a_clause_that_another_deleted_is_a_conflict(team, edited):
    made = team([PAY, *REST], Tax=REST, IP=[edited, *REST])
    assert [[author for author, _ in sides] for sides in made.sides] == [["Tax", "IP"]]
    assert made.saved().texts(True) == REST
    made.merge.choose(1, "IP")
    assert made.saved().texts(True) == [edited, *REST]


def test_new_clauses_and_sentences_at_one_place_follow_each_other(team):
    tax = [f"{PAY} Tax is extra.", "Duties are the Seller’s.", *REST]
    ip = [f"{PAY} No set-off applies.", "Nobody gains any licence.", *REST]
    made = team([PAY, *REST], Tax=tax, IP=ip)
    assert made.sides == []
    assert made.saved().texts(True)[:3] == [f"{tax[0]} No set-off applies.", tax[1], ip[1]]


def test_a_split_and_a_join_go_in_with_edits_to_their_words(team):
    base = [f"{PAY} {RISK}", *REST]
    made = team(
        base,
        Tax=[PAY, RISK, f"{LAW} {FILLER[0]}", *FILLER[1:]],
        IP=[base[0].replace("goods", "wares"), LAW.replace("Wales", "Kent"), *FILLER],
    )
    assert made.saved().texts(True)[:3] == [
        PAY,
        RISK.replace("goods", "wares"),
        f"{LAW.replace('Wales', 'Kent')} {FILLER[0]}",
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_an_edit_goes_with_a_clause_that_another_moved(team, order):
    start, end = RISK.replace("delivery", "payment").split("goods")
    edited = para("Then ", start, word.commented("Which?", bold("goods")), end, " It stays there.")
    copies = {"Tax": [*REST, RISK, PAY], "IP": [edited, *REST, PAY]}
    made = team([RISK, *REST, PAY], **dict(list(copies.items())[::order]))
    saved = made.saved()
    assert made.sides == []
    accepted = saved.read(True)
    arrived = accepted.paragraphs[-2]
    assert arrived.text == f"Then {start}goods{end} It stays there."
    assert [arrived.text[s.start : s.end] for s in arrived.spans if s.format.bold] == ["goods"]
    assert [each.paragraph for each in accepted.comments] == [arrived]
    assert (saved.count("moveFromRangeStart"), saved.count("moveToRangeStart")) == (1, 1)


def test_a_move_and_its_own_edit_against_the_same_edit_and_a_rival(team):
    base, edited = [RISK, *REST, PAY], RISK.replace("delivery", "payment")
    mover = [*REST, edited, PAY]
    same = team(base, Tax=mover, IP=[edited, *REST, PAY])
    assert (same.sides, same.saved().texts(True)) == ([], mover)
    for rival in ([RISK.replace("delivery", "dispatch"), *REST, PAY], [*REST, PAY]):
        made = team(base, Tax=mover, IP=rival)
        made.merge.choose(1, "IP")
        assert made.saved().texts(True) == rival


def test_formatting_goes_in_and_rival_formatting_is_a_conflict(team):
    start, end = PAY.split("invoice")
    made = team(
        [PAY, *REST],
        Tax=[para(start, bold("invoice"), end), *REST],
        IP=[para(start, word.italic("invoice"), end), *REST],
        Partner=[para(PAY, properties=word.val("jc", "center")), *REST],
    )
    saved = made.saved()
    changes = saved.body.iter(W + "pPrChange", W + "rPrChange")
    assert [each.get(W + "author") for each in changes] == ["Partner", "Tax"]
    assert [author for author, _ in remarks(saved)] == ["IP"]


def test_rows_and_cells_go_in(team):
    rows = [["Item", "Price"], ["Bolts", "ten pounds"], ["Nuts", "four pounds"]]
    made = team(
        [table(*rows), *REST],
        Tax=[table(*rows, ["Washers", "a penny"]), *REST],
        IP=[table(*rows[:2]), *REST],
        Partner=[table(rows[0], ["Bolts", "nine pounds"], rows[2]), *REST],
    )
    assert made.sides == []
    assert made.saved().texts(True)[:6] == [*rows[0], "Bolts", "nine pounds", "Washers", "a penny"]


def test_a_new_column_and_a_new_row_are_a_conflict(team):
    rows = [["Item", "Price"], ["Bolts", "ten pounds"]]
    wider = table(*(row(*cells, more) for cells, more in zip(rows, ["Tax", "two"], strict=True)))
    made = team([table(*rows), *REST], Tax=[wider, *REST], IP=[table(*rows, ["A", "B"]), *REST])
    assert len(made.sides) == 1
    assert made.saved().count("cellIns") == 2


def test_notes_pictures_boxes_and_headers_go_in(team):
    def version(note="Business days only.", box="Draft for review", first="", second="", **parts):
        blocks = [para(PAY, footnote(note), first), para(RISK, word.text_box(box), second), *REST]
        return blocks, {"header": "Private and confidential"} | parts

    made = team(
        version(),
        Tax=version("Calendar days only.", second=footnote("See the tax note."), footer="Page"),
        IP=version(box="Final for review", first=picture("logo"), header="Public and confidential"),
    )
    saved = made.saved()
    assert made.sides == []
    wanted = {"Calendar days only.", "See the tax note.", "Final for review", "Page"}
    assert wanted | {"Public and confidential"} <= set(saved.texts(True))
    assert b"logo" in saved.files.values()


def test_two_people_bring_the_same_new_style_once(team):
    parts = {"styles": word.STYLES + word.style("Aside", characters="<w:i/>")}
    tax = [para("Tax is extra.", style="Aside"), PAY, *REST], parts
    ip = [PAY, para("Nobody gains any licence.", style="Aside"), *REST], parts
    saved = team([PAY, *REST], Tax=tax, IP=ip).saved()
    assert saved.files["word/styles.xml"].count(b'styleId="Aside') == 1


def test_a_changed_style_and_page_are_tracked(team):
    def version(look="", section=""):
        styles = word.STYLES + word.style("Aside", characters=look)
        return [para(PAY, style="Aside"), *REST], {"styles": styles, "section": section}

    made = team(version(), Tax=version("<w:b/>"), IP=version(section='<w:pgSz w:w="9000"/>'))
    saved = made.saved()
    assert (made.sides, saved.count("rPrChange"), saved.count("sectPrChange")) == ([], 1, 1)


def test_a_new_reference_brings_its_bookmark(team):
    target = f'<w:bookmarkStart w:id="0" w:name="_Ref1"/>{word.run(LAW)}<w:bookmarkEnd w:id="0"/>'
    copy = [para(PAY, " See ", word.field("REF _Ref1", "the law")), para(target), *FILLER]
    assert team([PAY, *REST], Tax=copy).saved().read(True).bookmarks["_ref1"].text == LAW


def test_what_cannot_be_tracked_is_a_conflict_with_a_comment(team):
    linked = para(word.link("https://example.com", PAY))
    made = team([linked, *REST], Tax=[linked.replace(" r:id", ' w:tooltip="Terms" r:id'), *REST])
    ((author, text),) = remarks(made.saved())
    assert (author, "of a link" in text) == ("Tax", True)
    with pytest.raises(ValueError, match="leaves no choice"):
        made.merge.choose(1, "Tax")


def test_a_setting_of_the_whole_file_is_only_noted(team):
    made = team([PAY, *REST], Tax=([PAY, *REST], {"settings": "<w:autoHyphenation/>"}))
    assert (made.sides, remarks(made.saved())) == ([], [])
    assert "Tax.docx differs in" in made.notices[-1]


def test_two_footers_that_are_alike_are_both_edited(team):
    def version(text):
        own = word.margin("footer", text)
        return [word.section_break(own, PAY), *REST], {"footer": text}

    saved = team(
        version("Draft of the first of May"), Tax=version("Draft of the ninth of May")
    ).saved()
    assert saved.texts(True)[-2:] == ["Draft of the ninth of May"] * 2


def test_a_paragraph_added_to_a_row_that_another_deleted_is_a_conflict(team):
    def version(*rows):
        return [table(["Item", "Price"], *rows), *REST]

    longer = row(word.cell("Subject to stock.", "Bolts"), "ten pounds")
    made = team(version(["Bolts", "ten pounds"]), Tax=version(), IP=version(longer))
    assert [author for author, _ in made.sides[0]] == ["Tax", "IP"]


def test_a_new_section_has_its_own_header(team):
    body = word.section_break(word.margin("header", "Main terms"), LAW)
    copy = [PAY, body, "Schedule of prices", "To follow."], {"header": "Schedule"}
    made = team(([PAY, LAW], {"header": "Main terms"}), Tax=copy)
    sections = made.saved().read(True).sections
    assert [each.headers[0].story.blocks[0].text for each in sections] == ["Main terms", "Schedule"]


def test_the_marks_of_the_base_stay_under_ours(team):
    def version(period):
        pending = deleted("ten days", author="Them") + inserted(period, author="Them")
        return [para("The Buyer shall pay each invoice within ", pending, "."), *REST]

    saved = team(version("thirty working days"), Tax=version("thirty calendar days")).saved()
    assert saved.lines()[0].endswith("[-ten days-]{+thirty [-working-]+}{+calendar+}{+ days+}.")
    assert {author for author, _ in marks(saved)} == {"Them", "Tax"}


def test_formatting_on_a_pending_format_is_a_conflict(team):
    pending = word.tracked("rPrChange", "<w:rPr/>", "Them")
    base, copy = ([para(word.run(PAY, look + pending)), *REST] for look in ("<w:b/>", "<w:i/>"))
    made = team(base, Tax=copy)
    assert "already has a tracked change" in made.merge.conflicts[0].obstacle
    assert made.saved().read(True).paragraphs[0].spans[0].format.bold


@pytest.mark.parametrize(
    ("tax", "ip"),
    [
        (PAY.replace("shall", "shall not"), PAY.replace("shall", "need not")),
        (PAY.replace("invoice", "valid invoice"), PAY.replace("invoice", "valid bill")),
        (f"{PAY} Interest runs. Tax is extra.", f"{PAY} Interest runs. Costs follow."),
    ],
)
def test_neighbouring_edits_that_would_say_a_thing_twice_are_a_conflict(team, tax, ip):
    made = team([PAY, *REST], Tax=[tax, *REST], IP=[ip, *REST])
    assert len(made.sides) == 1
    assert made.saved().read(True).paragraphs[0].text == tax


@pytest.mark.parametrize(
    ("tax", "ip", "merged"),
    [
        ([*REST, PAY], [*REST, RISK, PAY], [*REST, PAY, RISK]),
        ([*REST, PAY], [*REST, PAY, RISK], [*REST, PAY, RISK]),
        (REST[:-1], REST[:-2], REST[:-2]),
    ],
)
def test_closing_paragraphs_that_both_added_or_deleted_stay_whole(team, tax, ip, merged):
    made = team(REST, Tax=tax, IP=ip)
    assert made.sides == []
    assert [each.text for each in made.saved().read(True).paragraphs] == merged


@pytest.mark.parametrize("ending", [[PAY, RISK], [f"{RISK} {PAY}"]])
def test_new_text_is_not_run_into_the_paragraph_before_a_deleted_last(team, ending):
    made = team([*REST, RISK], Tax=REST, IP=[*REST, *ending])
    assert len(made.sides) == 1
    assert [each.text for each in made.saved().read(True).paragraphs] == REST
