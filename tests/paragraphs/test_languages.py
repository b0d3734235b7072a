import pytest

from stetline.paragraphs.languages import language_of, language_runs

ENGLISH, MANDARIN = "We signed the lease in March.", "我们在三月签了租约。"
FRENCH = "Nous avons signé le bail au mois de mars."


def runs(sentences):
    return [(language.value, run.stop) for language, run in language_runs(sentences)]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Okay.", "english"),
        ("Yes. Why? No. " * 50, "english"),
        ("She wrote 合同 at the top of the page.", "english"),
        ("我們用 open source 的 license 簽約。", "mandarin"),
        ("私たちは三月に賃貸契約を結びました。", "other"),
        ("우리는 3월에 임대 계약을 했습니다.", "other"),
        ("Мы подписали договор в марте.", "other"),
        ("Kami menandatangani perjanjian sewa pada bulan Maret. " * 8, "other"),
        ("Podpisaliśmy umowę w marcu i to było wszystko, my to wiemy. " * 8, "other"),
        ("Vi skrev under avtalet i mars och nycklarna kom i april. " * 8, "other"),
        ("Did he sign? No. Was he there? I think so. " * 8, "english"),
        (FRENCH, "other"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_the_language_is_told_from_the_text(text, language):
    assert language_of(text).value == language


def test_a_change_of_language_starts_a_run_and_a_stray_sentence_does_not():
    assert runs(["OK.", *[MANDARIN] * 4, ENGLISH, MANDARIN, *[ENGLISH] * 3]) == [
        ("mandarin", 7),
        ("english", 10),
    ]
    assert runs([ENGLISH] * 64 + [FRENCH] * 40) == [("english", 64), ("other", 104)]


def test_japanese_headings_without_kana_are_not_mandarin():
    assert runs(["第一条。", "契約期間。", "賃料。", *["これはとても大切なことです。"] * 3]) == [
        ("other", 6)
    ]
