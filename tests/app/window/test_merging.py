from stetline.formats.reading import read_document
from tests.docx_builder import write_docx

PAY = "The <b>Buyer</b> shall pay each invoice within {} days of its date."


def test_copies_are_dropped_settled_and_saved_for_each_side(reader, tmp_path):
    periods = {"base": "thirty", "Tax": "sixty", "IP": "ninety"}
    files = [write_docx(tmp_path / f"{name}.docx", PAY.format(n)) for name, n in periods.items()]
    other = write_docx(tmp_path / "other.docx", "Minutes from our harvest festival committee")
    reader.press("Merge colleagues’ copies")
    reader.drop(reader.window, *files)
    reader.wait()
    page = reader.job.merge_page
    assert "1 conflict to settle" in reader.labels()
    assert all("&lt;b&gt;Buyer" in card.text.text() for card in page.view.cards)
    reader.press("Use IP’s")
    assert reader.job.unsaved()

    reader.drop(reader.window, other)
    reader.wait()
    assert page.problem.text().startswith("other.docx: It is not a copy of base.docx")
    assert not page.for_us.isEnabled()
    page.files.cards[-1].remove.click()
    reader.wait()
    assert "Every conflict is settled" in reader.labels()

    reader.press("Save for Our Side…")
    reader.save_as(tmp_path / "ours.docx")
    reader.dialog().reject()
    ours = read_document(tmp_path / "ours.docx")
    assert (ours.paragraphs[0].text, ours.comments[0].author) == (PAY.format("ninety"), "Tax")
    assert not reader.job.unsaved()

    reader.press("Save for the Other Side…")
    reader.dialog().author.setText("Our Firm")
    reader.dialog().accept()
    reader.save_as(tmp_path / "theirs.docx")
    theirs = read_document(tmp_path / "theirs.docx")
    assert ({each.author for each in theirs.revisions}, theirs.comments) == ({"Our Firm"}, ())
