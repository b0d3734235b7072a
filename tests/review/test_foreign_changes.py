import pytest

import stetline
from stetline.review.stale_references import renumbered
from tests.proofreading.foreign_contracts import DE
from tests.proofreading.slips import contract_of


@pytest.mark.parametrize(
    ("sentence", "old", "new", "tags"),
    [
        ("Die Miete ist bis zum {} zu zahlen.", "31.12.2028", "30.06.2029", ("time",)),
        ("Die Miete ist bis zum {}. März zu zahlen.", "1", "15", ("time",)),
        ("O aluguel é pago em {} de março.", "5", "15", ("time",)),
        ("O aluguel é pago até o {} dia útil.", "5º (quinto)", "10º (décimo)", ("time",)),
        ("{}は、代金を支払う。", "甲", "乙", ("party",)),
        ("{}の裁判所を管轄とする。", "甲府", "東京", ()),
        ("賃料は、{}とする。", "￥３５０，０００", "￥３８０，０００", ("amount",)),
    ],
    ids=range(7),
)
def test_a_date_a_label_and_a_figure_are_tagged_whole(tmp_path, sentence, old, new, tags):
    for name, words in (("old", old), ("new", new)):
        (tmp_path / f"{name}.txt").write_text(sentence.format(words), encoding="utf-8")
    [change] = stetline.compare(tmp_path / "old.txt", tmp_path / "new.txt").changes
    assert (change.old, change.new, change.tags) == (old, new, tags)


def test_a_comparison_places_a_change_and_follows_a_renumbered_clause(tmp_path):
    new = DE.replace("§3 Rücktritt", "§4 Rücktritt").replace("§4 Schluss", "§5 Schluss")
    new = new.replace("§2 Preis", "§2 Ort\nGeliefert wird nach Ulm.\n§3 Preis").replace(
        "UStG", "AO"
    )
    for name, text in (("old", DE), ("new", new)):
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    diff = stetline.compare(tmp_path / "old.txt", tmp_path / "new.txt")
    assert "§3 Abs. 2" in [change.clause for change in diff.changes]
    before, after = contract_of(DE), contract_of(new)
    reference = next(each for each in before.references if each.number == "§ 2 Absatz 3")
    moved = next(p for p in after.document.paragraphs if p.text == reference.target.paragraph.text)
    assert renumbered(reference, after.outline[moved]) == "§ 3 Absatz 3"
