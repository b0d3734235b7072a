"""Measures a paragraph model on the `*.dev.jsonl.gz` files of the spoken sets.

    python -m tests.benchmarks.paragraphs DATA WHAT... [--mandarin] [--model DIR] [--excerpts N]

breaks         the model as it ships, on clean text and with homophones swapped in
windows        adaptive against fixed windows, at several sizes and backward steps
sentence-ends  the sentence-end head, on the same text without case or punctuation
"""

import argparse
import random
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import regex

from stetline.paragraphs.languages import SpokenLanguage
from stetline.paragraphs.model import shipped_model
from stetline.paragraphs.seq_model import SeqModel
from stetline.paragraphs.transcript.learned_voter import ENDS_ABOVE
from stetline.paragraphs.windows import adaptive, fixed
from stetline.training.paragraphs.excerpts import read_excerpts
from stetline.training.paragraphs.measures import f1, figures, score

SPOKEN = ("au-pm", "briefings", "podcasts", "remarks", "scotus", "tang-en", "uk-inquiry")
STEPS = (1, 5, 10)
SMALL_WINDOW = 16  # sentences, about as many as the paper's 512 pieces hold
SWAPPED_SHARE = 0.15  # of all words, or of Chinese characters
WORD = regex.compile(r"\p{Han}|[^\W\p{Han}]+(?:'[a-zA-Z]+)?")


def read_sets(folder, part, mandarin, excerpts=None):
    """With a number of excerpts, that many from each set, evenly spread."""
    names = ("tang-zh",) if mandarin else SPOKEN
    sets = [read_excerpts(folder / f"{name}.{part}.jsonl.gz") for name in names]
    return [one[:: max(len(one) // excerpts, 1)][:excerpts] if excerpts else one for one in sets]


def report(name, breaks, sets):
    start = time.process_time()
    scored = score(breaks, sets)
    seconds = time.process_time() - start
    print(f"{name:24} {figures(scored)}  {seconds:.1f} s of processor time", flush=True)


def misheard(sets, vocabulary):
    """The sets with some words swapped for others that have the same phones."""
    sounds, alike = vocabulary.pronunciations, defaultdict(list)
    # A recogniser writes words that are in use, and the dictionary is full of rare names.
    for word in sorted(sounds.keys() & vocabulary.word_pieces.pieces):
        alike[sounds[word]].append(word)

    def others(word):
        word = word.lower().translate(vocabulary.simplified)
        return [other for other in alike.get(sounds.get(word), ()) if other != word]

    sentences = (each for one in sets for excerpt in one for each in excerpt.sentences)
    swappable = np.mean([bool(others(word)) for each in sentences for word in WORD.findall(each)])
    chance = random.Random(0)

    def swap(match):
        if chance.random() * swappable > SWAPPED_SHARE or not others(match[0]):
            return match[0]
        other = chance.choice(others(match[0]))
        return other.capitalize() if match[0][0].isupper() else other

    return [
        [replace(each, sentences=[WORD.sub(swap, s) for s in each.sentences]) for each in one]
        for one in sets
    ]


def breaks(model, sets):
    report("clean", model.breaks, sets)
    report("homophones", model.breaks, misheard(sets, model.description.vocabulary))


def windows(model, sets):
    usual = model.description
    for size in (usual.window.sentences, SMALL_WINDOW):
        model.description = replace(usual, window=replace(usual.window, sentences=size))
        for step in STEPS:
            for window in (fixed, adaptive):

                def found(sentences, advance=window(step)):  # noqa: B008
                    return np.concatenate([*model.stream_breaks(sentences, advance)])

                report(f"{size}, {window.__name__} {step}", found, sets)
    model.description = usual


def sentence_ends(model, sets):
    rows = []
    for one in sets:
        guess, truth = [], []
        for excerpt in one:
            sentences = [WORD.findall(sentence.lower()) for sentence in excerpt.sentences]
            words = [word for sentence in sentences for word in sentence]
            guess += model.sentence_ends(words)[:-1]
            truth += [at + 1 == len(each) for each in sentences for at in range(len(each))][:-1]
        guess, truth = np.array(guess) > ENDS_ABOVE, np.array(truth)
        rows.append([100 * truth[guess].mean(), 100 * guess[truth].mean(), f1(guess, truth)])
    print("sentence ends: precision {:.1f}  recall {:.1f}  F1 {:.1f}".format(*np.mean(rows, 0)))

    def unpunctuated(sentences):
        return model.breaks([" ".join(WORD.findall(each.lower())) for each in sentences])

    report("bare sentences", unpunctuated, sets)


def main():
    measures = {each.__name__.replace("_", "-"): each for each in (breaks, windows, sentence_ends)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("what", nargs="+", choices=measures)
    parser.add_argument("--mandarin", action="store_true")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--excerpts", type=int, help="only so many from each set")
    arguments = parser.parse_args()
    language = SpokenLanguage.MANDARIN if arguments.mandarin else SpokenLanguage.ENGLISH
    model = SeqModel(arguments.model) if arguments.model else shipped_model(language)
    sets = read_sets(arguments.folder, "dev", arguments.mandarin, arguments.excerpts)
    for what in arguments.what:
        measures[what](model, sets)


if __name__ == "__main__":
    main()
