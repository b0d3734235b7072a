"""From training files to a model's folder: train, export, check and calibrate."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

import torch

from stetline.paragraphs import folder as files
from stetline.paragraphs.lexicon import Lexicon
from stetline.paragraphs.model import SeqModel
from stetline.paragraphs.phones import Pronunciations
from stetline.training.paragraphs import samples
from stetline.training.paragraphs.corpus import Corpus, Sets, hold_out
from stetline.training.paragraphs.cue_reader import CueReader
from stetline.training.paragraphs.export import Inputs, export
from stetline.training.paragraphs.measures import calibrate, figures, score
from stetline.training.paragraphs.pretrained import load_encoder
from stetline.training.paragraphs.recipe import Recipe
from stetline.training.paragraphs.stages import Trainer

_CHECKED_WINDOWS = 24


def train(
    sets: Sets, pronunciations: Pronunciations, recipe: Recipe, checkpoints: Path, output: Path
) -> None:
    # Numbers very near zero slow a processor severalfold.
    torch.set_flush_denormal(True)
    encoder, word_pieces = load_encoder(recipe.encoder, recipe.window_pieces)
    training, held_out = hold_out(sets)
    corpus = Corpus(training, Lexicon(word_pieces, pronunciations))
    print(f"{len(corpus):,} sentences, {corpus.piece_counts.sum():,} word pieces")

    trainer = Trainer(corpus, encoder, recipe, checkpoints)
    reader = trainer.cue_reader()
    head = trainer.sentence_end_head()
    window_encoder = trainer.window_encoder(reader)
    if held_out:
        blend = trainer.blend(window_encoder, reader, Corpus(held_out, corpus.lexicon))
        print("Blend: cue reader {:.2f}, as corrected {:.2f}, encoder alone {:.2f}".format(*blend))

    windows = samples.windows(corpus, recipe.window, recipe.forward_step, recipe.seed + 1)
    checked = list(islice(windows, _CHECKED_WINDOWS))
    runs = [window.surroundings.passage._asdict() for window in checked]
    words = [{name: run[name] for name in ("pieces", "shapes", "phones")} for run in runs]
    for name, network, examples in (
        (files.CUES, reader, runs),
        (files.SENTENCE_ENDS, head, words),
        (files.ENCODER, window_encoder, [_with_cues(each, reader.cpu()) for each in checked]),
    ):
        difference = export(network, examples, output / name)
        print(f"{name}: probabilities differ from PyTorch's by {difference:.4f} on average")

    description = files.Description(word_pieces, pronunciations, recipe.window)
    files.write_description(description, output)
    if not held_out:
        print("Not calibrated: no file has a second excerpt to hold out.")
        return
    scored = score(SeqModel(output).breaks, held_out)
    shift = calibrate(scored)
    files.write_description(replace(description, shift=shift), output)
    print(f"Held out, with log odds shifted by {shift:+.2f}: {figures(scored, shift)}")


def _with_cues(window: samples.Window, reader: CueReader) -> Inputs:
    with torch.no_grad():
        cues = reader(*map(torch.from_numpy, window.surroundings.passage))
    return {**window.passage._asdict(), "cues": cues[window.within_surroundings].numpy()}
