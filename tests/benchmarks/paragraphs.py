"""Measures a paragraph model on the `*.dev.jsonl.gz` files of the spoken sets.

    python -m tests.benchmarks.paragraphs FOLDER WHAT... [--model DIR] [--excerpts N]

parts          the whole model, and the cue reader without the encoder
windows        adaptive against fixed windows at several backward steps
sounds         clean text, and text with sound-alike words swapped in
sentence-ends  the sentence-end head, on the same text without case or punctuation
speed          an hour of speech, with and without punctuation
"""

import argparse
import random
import re
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from stetline.paragraphs.model import load_model
from stetline.paragraphs.windows import THRESHOLD, adaptive, fixed
from stetline.training.paragraphs.excerpts import read_excerpts
from stetline.training.paragraphs.measures import f1, figures, score

SPOKEN = ("scotus", "uk-inquiry", "briefings", "remarks", "au-pm", "podcasts", "tang-en")
STEPS = (1, 3, 5, 10)
SWAPPED_SHARE = 0.5  # of the words that have a sound-alike
WORDS_AN_HOUR = 9000
WORD = re.compile(r"[A-Za-z']+")


def read_sets(folder, part, excerpts=None):
    """With a number of excerpts, that many from each set, evenly spread."""
    sets = [read_excerpts(folder / f"{name}.{part}.jsonl.gz") for name in SPOKEN]
    return [one[:: max(len(one) // excerpts, 1)][:excerpts] if excerpts else one for one in sets]


def report(name, breaks, sets):
    """Prints the figures, and returns the processor time."""
    start = time.process_time()
    scored = score(breaks, sets)
    seconds = time.process_time() - start
    print(f"{name:16} {figures(scored)}  {seconds:.1f} s of processor time", flush=True)
    return seconds


def parts(model, sets):
    def without_encoder(sentences):
        read = model._read_cues(sentences, model._lexicon())
        odds = np.concatenate([cues[:, 0] for _, cues in read]) + model.description.shift
        return 1 / (1 + np.exp(-odds))

    report("whole model", model.breaks, sets)
    report("cue reader", without_encoder, sets)


def windows(model, sets):
    for step in STEPS:
        for window in (fixed, adaptive):

            def breaks(sentences, advance=window(step)):  # noqa: B008
                return np.concatenate([*model.stream_breaks(sentences, advance=advance)])

            report(f"{window.__name__} {step}", breaks, sets)


def sounds(model, sets):
    alike = defaultdict(list)
    # A recogniser writes words that are in use, and the dictionary is full of rare names.
    in_use = set(model.description.word_pieces.pieces)
    pronunciations = model.description.pronunciations
    for word in sorted(in_use & pronunciations.keys()):
        alike[pronunciations[word]].append(word)
    chance, swapped = random.Random(0), []

    def swap(match):
        word = match[0].lower()
        others = [other for other in alike.get(pronunciations.get(word), ()) if other != word]
        swapped.append(bool(others) and chance.random() < SWAPPED_SHARE)
        if not swapped[-1]:
            return match[0]
        other = chance.choice(others)
        return other.capitalize() if match[0][0].isupper() else other

    def misheard(excerpt):
        return replace(excerpt, sentences=[WORD.sub(swap, each) for each in excerpt.sentences])

    noisy = [[misheard(excerpt) for excerpt in one] for one in sets]
    report("clean", model.breaks, sets)
    report(f"{np.mean(swapped):.0%} swapped", model.breaks, noisy)


def bare_words(sentence):
    return re.findall(r"\w+(?:'\w+)?", sentence.lower())


def sentence_ends(model, sets):
    rows = []
    for one in sets:
        guess, truth = [], []
        for excerpt in one:
            sentences = [bare_words(sentence) for sentence in excerpt.sentences]
            words = [word for sentence in sentences for word in sentence]
            guess += model.sentence_ends(words)[:-1]
            truth += [at + 1 == len(each) for each in sentences for at in range(len(each))][:-1]
        guess, truth = np.array(guess) > THRESHOLD, np.array(truth)
        rows.append([100 * truth[guess].mean(), 100 * guess[truth].mean(), f1(guess, truth)])
    print("sentence ends    precision {:.1f}  recall {:.1f}  F1 {:.1f}".format(*np.mean(rows, 0)))

    def unpunctuated(sentences):
        return model.breaks([" ".join(bare_words(sentence)) for sentence in sentences])

    report("bare sentences", unpunctuated, sets)


def speed(model, sets):
    """Wall time, so run it on an idle machine."""
    mixed = (each for turn in zip(*sets, strict=False) for one in turn for each in one.sentences)
    sentences, words = [], []
    for sentence in mixed:
        if len(words) < WORDS_AN_HOUR:
            sentences.append(sentence)
            words += bare_words(sentence)

    def found_sentences():
        ends = np.flatnonzero(np.array(model.sentence_ends(words)) > THRESHOLD) + 1
        return [" ".join(each) for each in np.split(np.array(words), ends[:-1])]

    for name, split in (("punctuated", sentences.copy), ("unpunctuated", found_sentences)):
        start, processor = time.perf_counter(), time.process_time()
        times = [time.perf_counter() - start for _ in model.stream_breaks(split())]
        print(
            f"{name:16} {len(words):,} words in {times[-1]:.2f} s, the first after {times[0]:.2f} s"
            f" ({time.process_time() - processor:.2f} s of processor time)"
        )


def main():
    measures = {
        measure.__name__.replace("_", "-"): measure
        for measure in (parts, windows, sounds, sentence_ends, speed)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("what", nargs="+", choices=measures)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--excerpts", type=int, help="only so many from each set")
    arguments = parser.parse_args()
    start = time.perf_counter()
    model = load_model(arguments.model)
    print(f"loaded in {time.perf_counter() - start:.2f} s")
    sets = read_sets(arguments.folder, "dev", arguments.excerpts)
    for what in arguments.what:
        measures[what](model, sets)


if __name__ == "__main__":
    main()
