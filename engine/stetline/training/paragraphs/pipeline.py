"""From training files to a model's folder: train, export, check and calibrate."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor

from stetline.paragraphs import folder as files
from stetline.paragraphs.lexicon import Lexicon, PieceVocabulary
from stetline.paragraphs.phones import Pronunciations
from stetline.paragraphs.seq_model import SeqModel
from stetline.training.paragraphs import samples
from stetline.training.paragraphs.corpus import Corpus, Sets, hold_out
from stetline.training.paragraphs.embedding import principal_components
from stetline.training.paragraphs.export import export
from stetline.training.paragraphs.measures import calibrate, figures, score
from stetline.training.paragraphs.pretrained import load_word_pieces
from stetline.training.paragraphs.recipe import Recipe
from stetline.training.paragraphs.stages import Trainer

_CHECKED_BATCHES = 3


def prepare(
    sets: Sets, pronunciations: Pronunciations | None, encoder: str
) -> tuple[Corpus, Tensor]:
    """The corpus and its pieces' starting vectors. Without pronunciations it is in Mandarin."""
    # Numbers very near zero slow a processor severalfold.
    torch.set_flush_denormal(True)
    if pronunciations is None:
        from stetline.training.paragraphs.mandarin import mandarin_vocabulary

        sentences = (each for one in sets for excerpt in one for each in excerpt.sentences)
        vocabulary, table = mandarin_vocabulary(encoder, sentences)
    else:
        word_pieces, table = load_word_pieces(encoder)
        vocabulary = PieceVocabulary(word_pieces, pronunciations)
    corpus = Corpus(sets, Lexicon(vocabulary))
    return corpus, principal_components(table, corpus.piece_counts)


def train(
    sets: Sets,
    pronunciations: Pronunciations | None,
    recipe: Recipe,
    checkpoints: Path,
    output: Path,
) -> None:
    training, held_out = hold_out(sets, recipe.held_out_every)
    corpus, components = prepare(training, pronunciations, recipe.encoder)
    print(f"{len(corpus):,} sentences, {corpus.piece_counts.sum():,} word pieces")
    trainer = Trainer(corpus, components, recipe, checkpoints)

    batches = samples.windows(corpus, recipe.window_sentences, recipe.forward_step, recipe.seed + 1)
    windows = [
        corpus.lexicon.passage([corpus.sentences[at] for at in numbers])
        for batch in islice(batches, _CHECKED_BATCHES)
        for numbers in batch.sentences.reshape(batch.count, -1)
    ]
    placed = [{**each._asdict(), "places": recipe.window.places(each.lengths)} for each in windows]
    words = [{name: each[name] for name in ("pieces", "shapes", "phones")} for each in placed]
    for name, network, examples in (
        (files.ENCODER, trainer.paragraph_network(), placed),
        (files.SENTENCE_ENDS, trainer.sentence_end_head(), words),
    ):
        difference = export(network, examples, output / name)
        print(f"{name}: probabilities differ from PyTorch's by {difference:.4f} on average")

    description = files.Description(corpus.lexicon.vocabulary, recipe.window)
    files.write_description(description, output)
    if not held_out:
        print("Not calibrated: no file has a second excerpt to hold out.")
        return
    scored = score(SeqModel(output).breaks, held_out)
    shift = calibrate(scored, recipe.length_ratios)
    files.write_description(replace(description, shift=shift), output)
    print(f"Held out, with log odds shifted by {shift:+.2f}: {figures(scored, shift)}")
