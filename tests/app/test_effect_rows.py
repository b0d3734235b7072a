from stetline.api.comparing import Pasted, compare_files
from stetline.api.reviewing import review_diff
from stetline_app.window.jobs.compare.review.pointer_list import PointerList
from stetline_app.window.jobs.compare.review.pointers import effects

TERMS = """1. Terms
“Site” means the north yard.
“Works” means all building on the Site.
2. Access
2.1 The owner opens the Site at dawn.
2.2 Dogs keep off the Site.
3. Payment
3.1 The owner pays for the Works.
3.2 Nobody else pays for the Works."""


def test_effects_have_a_row_for_each_clause_which_opens_to_its_passages(qtbot):
    diff = compare_files(Pasted(TERMS), Pasted(TERMS.replace("north", "south")))
    (section,) = effects(review_diff(diff, proofreading=None))
    assert [(row.title, row.text) for row in section.pointers[2:]] == [
        ("2 Access", "2.1; 2.2"),
        ("Through other definitions", "3.1; 3.2"),
    ]
    view = PointerList("Effects")
    qtbot.addWidget(view)
    view.list_sections([section])
    access = view.topLevelItem(0).child(2)
    access.setExpanded(True)
    with qtbot.waitSignal(view.chosen) as chosen:
        view.setCurrentItem(access.child(1))
    assert chosen.args[0][1].paragraph.text == "2.2 Dogs keep off the Site."
