import pytest

from tests.formats.transcripts.layouts import places, said

TURNS = [
    ("Ines Varga", "We met at 10:30 (10:45 by his watch). It took 2 minutes 5 seconds."),
    ("Tom Low", "Who else was there?"),
    ("Ines Varga", "Only the mate."),
    ("Tom Low", "Thank you."),
]


def written(form):
    return "\n".join(
        form.format(name=name, words=words, t=f"01:{s:02}", s=s)
        for s, (name, words) in zip((2, 11, 20, 29), TURNS, strict=True)
    )


@pytest.mark.parametrize(
    "form",
    [
        "{name} ([{t}](https://example.invalid/a?t={s})):\n{words}\n",
        "[{t}](https://example.invalid/a?t={s}) {name}: {words}",
        "**{name}** [[{t}]](https://example.invalid/#{s})\n{words}",
        "[{name} ({t})](https://example.invalid/a?t={s}):\n{words}\n",
        '{name} ([{t}](https://example.invalid/a?t={s} "Play")): {words}',
        '{name} (<a href="https://example.invalid/a">{t}</a>):\n{words}',
        "**{t} {name}** {words}",
        "- **{t}** **{name}:** {words}",
        "**12:{t}am {name}:** {words}",
        "**{t} {name}:** {words}\n",
        "**[00:{t}] {name}:** {words}",
        "**{name} ({t}):** {words}",
        "**{t}** {name}: {words}",
        "**{t}** **{name}**: {words}",
        "**{name}** *{t}*\n{words}\n",
        "**{name}:** [00:{t}] {words}",
        "__{name}__ ({t}): {words}",
        "**{name}**\n{t}\n{words}",
        "{name}: ({t}) {words}",
        "{name} - {t}\n{words}",
        "{name} | 00:{t}\n{words}",
        "{name} 00:{t}: {words}",
        "00:{t} | {name}: {words}",
        "[12:{t} AM] {name}: {words}",
        "{name}\n1 minute {s} seconds\n{words}",
        "{name}\n1 min, {s} sec\n{words}\n",
        "{name} 1 minute and {s} seconds\n{words}",
        "{name} (1m {s}s): {words}",
        "1 minute {s} seconds\n{name}: {words}",
    ],
)
def test_a_time_by_the_name(form):
    assert said(written(form)) == TURNS
    assert [place.start for place in places(written(form))] == [62, 71, 80, 89]


@pytest.mark.parametrize(
    "form",
    [
        "{name}: {words} [00:{t}]",
        "{name}: {words} ({t})",
        "{name}: {words} 00:{t}",
        "{name}: {words} #00:{t}-4#",
        "{name}: {words} [{t}](https://example.invalid/{s})",
        "{name}: {words}\n[{t}]",
    ],
)
def test_a_time_after_the_words(form):
    assert said(written(form)) == TURNS


@pytest.mark.parametrize("stamp", ["[00:01:15]", "(00:01:15)", "[01:15]", "**[01:15]**", "{1:15}"])
def test_a_time_among_the_words(stamp):
    text = written("[{t}] {name}: {words}").replace("else was", f"else {stamp} was")
    assert said(text) == TURNS


def test_times_that_were_spoken_stay():
    turns = [("Tom", "When?"), ("Ines", "At the start (10:30) or **10:45**."), ("Tom", "How long?")]
    turns += [("Ines", "2 minutes"), ("Tom", "And then?"), ("Ines", "5 minutes")]
    assert said("\n".join(f"{name}: {words}" for name, words in turns)) == turns
    assert said("\n".join(f"{name}:\n{words}" for name, words in turns)) == turns
    text = "Tom\n2 seconds\nHow long?\nInes\n9 seconds\n30 seconds\nTom\n12 seconds\nI see."
    assert said(text) == [("Tom", "How long?"), ("Ines", "30 seconds"), ("Tom", "I see.")]


@pytest.mark.parametrize("name", ["Dr. Omar Said", "Lin He", "MR. SO", "José Álvarez"])
def test_someone_who_speaks_once_under_a_time_is_named(name):
    turns = [*TURNS[:3], (name, "I have it here."), TURNS[3]]
    text = "\n\n".join(f"[00:0{at}:00]\n{who}: {words}" for at, (who, words) in enumerate(turns))
    assert said(text) == turns


def test_the_first_words_under_a_name_are_no_label():
    text = "Ines Varga:\nWho?\nTom Low:\nLet me look: the mate.\nInes Varga:\nThanks."
    assert said(text)[1] == ("Tom Low", "Let me look: the mate.")
