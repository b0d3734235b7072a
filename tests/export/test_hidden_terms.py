import pytest

import stetline
from tests.docx_builder import para, row, table, write_docx


@pytest.mark.parametrize("name", ["out.html", "out.csv"])
def test_a_hidden_term_of_the_originals_equation_stays_out(tmp_path, name):
    shown = "<m:r><m:t>fee</m:t></m:r>"
    secret = "<m:r><w:rPr><w:vanish/></w:rPr><m:t>+floor</m:t></m:r>"
    old = write_docx(tmp_path / "old.docx", para(f"<m:oMath>{shown}{secret}</m:oMath>"))
    new = write_docx(tmp_path / "new.docx", para(f"<m:oMath>{shown}</m:oMath>"))
    stetline.compare(old, new).save(tmp_path / name)
    saved = (tmp_path / name).read_text("utf-8")
    assert "[hidden text]" in saved
    assert "floor" not in saved


@pytest.mark.parametrize("name", ["out.html", "out.csv"])
def test_a_hidden_row_of_the_original_stays_out(tmp_path, name):
    secret = row("Our floor", "60", properties="<w:hidden/>")
    old = write_docx(tmp_path / "old.docx", table(["Fee", "90"], secret))
    new = write_docx(tmp_path / "new.docx", table(["Fee", "90"]))
    stetline.compare(old, new).save(tmp_path / name)
    saved = (tmp_path / name).read_text("utf-8")
    assert "[hidden text]" in saved
    assert "floor" not in saved
