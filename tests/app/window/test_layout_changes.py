from tests.app.reader import filler
from tests.docx_builder import para, run, val


def test_a_change_of_layout_shows_once_and_leaves_the_rest_folded(reader):
    texts = filler(12)
    spaced = [para(text, properties='<w:spacing w:line="360"/>') for text in texts]
    squeezed = para("It is ", run("not", val("w", 1)), " due.")
    reader.compare(
        [*texts, "It is not due."], [*spaced, squeezed], {}, {"settings": "<w:updateFields/>"}
    )
    screen = "\n".join(reader.screen())
    assert screen.count("Line spacing, 12 paragraphs") == 1
    assert texts[5] not in screen
    assert "~not~" in screen
