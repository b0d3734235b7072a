"""The paper's comparisons, and ours, each from training runs on the same batches.

    python -m tests.benchmarks.paragraphs_comparisons DATA CHECKPOINTS WHAT... [--mandarin]

phones         with and without phones, on clean text and with homophones, for three seeds
layers         without the transformer's layers
cross-segment  the paper's baseline, of the same size
unseen         the inquiry's hearings left out of training and calibration, and measured on them

Every run has a checkpoint, and is made once. Needs the `train` extra.
"""

import argparse
import os
from dataclasses import replace
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import torch

from stetline.paragraphs.folder import PHONE_TABLE
from stetline.paragraphs.phones import read_table
from stetline.paragraphs.windows import adaptive, shortened, slide
from stetline.training.paragraphs.corpus import hold_out
from stetline.training.paragraphs.measures import Figures, calibrate, figures, score
from stetline.training.paragraphs.pipeline import prepare
from stetline.training.paragraphs.recipe import ENGLISH_RECIPE, MANDARIN_RECIPE
from stetline.training.paragraphs.stages import Trainer
from stetline_resources import resource
from tests.benchmarks.paragraphs import SPOKEN, misheard, read_sets, report
from tests.benchmarks.paragraphs_cross_segment import CrossSegment, weights_of

SEEDS = (0, 1, 2)
# Of the sources, it is the most like a deposition.
UNSEEN = SPOKEN.index("uk-inquiry")


class Study:
    def __init__(self, sets, dev, recipe, pronunciations, checkpoints):
        self.sets, self.dev, self.recipe = sets, dev, recipe
        self.pronunciations, self.checkpoints = pronunciations, checkpoints
        training, self.held_out = hold_out(sets, recipe.held_out_every)
        self.corpus, self.components = prepare(training, pronunciations, recipe.encoder)

    def trainer(self, name, **changes):
        (folder := self.checkpoints / name).mkdir(parents=True, exist_ok=True)
        return Trainer(self.corpus, self.components, replace(self.recipe, **changes), folder)

    def control(self):
        return self.trainer("phones-True-0").paragraph_network()

    def calibrated(self, network):
        """Its probabilities under the adaptive window, as the product would give them."""
        lexicon, size, shift = self.corpus.lexicon, self.recipe.window, 0.0

        def breaks(sentences):
            def read(start):
                rows = [shortened(lexicon.rows(s)) for s in sentences[start:][: size.sentences]]
                window = lexicon.passage(rows)
                with torch.no_grad():
                    odds = network(*map(torch.from_numpy, (*window, size.places(window.lengths))))
                return (odds + shift).sigmoid().tolist()

            return np.concatenate([*slide(len(sentences), read, adaptive())])

        shift = calibrate(score(breaks, self.held_out), self.recipe.length_ratios)
        return breaks

    def phones(self):
        noisy = misheard(self.dev, self.corpus.lexicon.vocabulary)
        for phones in (True, False):
            found = []
            for seed in SEEDS:
                trainer = self.trainer(f"phones-{phones}-{seed}", phones=phones, seed=seed)
                breaks = self.calibrated(trainer.paragraph_network())
                found.append([figures(score(breaks, sets)) for sets in (self.dev, noisy)])
            for text, runs in zip(("clean", "homophones"), np.swapaxes(found, 0, 1), strict=True):
                print(f"phones {phones}, {text}: {Figures(*runs.mean(0))}")
                print(f"    standard deviation: {Figures(*runs.std(0, ddof=1))}", flush=True)

    def layers(self):
        without = self.trainer("no-layers", layers=0).paragraph_network()
        report("with layers", self.calibrated(self.control()), self.dev)
        report("without", self.calibrated(without), self.dev)

    def cross_segment(self):
        ours, trainer = self.control(), self.trainer("cross-segment")
        theirs = CrossSegment(trainer.window_input(), self.recipe.layers, weights_of(ours))
        trainer.fit_to_breaks(theirs)
        for name, network in (("SeqModel", ours), ("cross-segment", theirs)):
            report(f"{name}, {weights_of(network):,} weights", self.calibrated(network), self.dev)

    def unseen(self):
        others, dev = self.sets[:UNSEEN] + self.sets[UNSEEN + 1 :], [self.dev[UNSEEN]]
        rest = Study(others, [], self.recipe, self.pronunciations, self.checkpoints)
        report("seen", self.calibrated(self.control()), dev)
        report("unseen", rest.calibrated(rest.trainer("unseen").paragraph_network()), dev)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("checkpoints", type=Path)
    parser.add_argument("what", nargs="+", choices=("phones", "layers", "cross-segment", "unseen"))
    parser.add_argument("--mandarin", action="store_true")
    parser.add_argument("--steps", type=int, required=True, help="for each run")
    arguments = parser.parse_args()
    mandarin = arguments.mandarin
    if mandarin and "unseen" in arguments.what:
        parser.error("Mandarin has only one source")
    study = Study(
        read_sets(arguments.folder, "train", mandarin),
        read_sets(arguments.folder, "dev", mandarin),
        replace(MANDARIN_RECIPE if mandarin else ENGLISH_RECIPE, encoder_steps=arguments.steps),
        None if mandarin else read_table(resource("paragraphs", "english", PHONE_TABLE)),
        arguments.checkpoints,
    )
    for what in arguments.what:
        getattr(study, what.replace("-", "_"))()


if __name__ == "__main__":
    main()
