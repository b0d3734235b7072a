"""The three stages of training: the cue reader, the sentence-end head and the encoder."""

from dataclasses import asdict
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from stetline.paragraphs.lexicon import EncodedSentences, Indices
from stetline.training.paragraphs import samples
from stetline.training.paragraphs.corpus import Corpus
from stetline.training.paragraphs.cue_reader import LABELS, CueReader
from stetline.training.paragraphs.embedding import principal_components
from stetline.training.paragraphs.fitting import Stage, fit
from stetline.training.paragraphs.measures import blend_weights
from stetline.training.paragraphs.recipe import Recipe
from stetline.training.paragraphs.sentence_end_head import SentenceEndHead
from stetline.training.paragraphs.window_encoder import WindowEncoder

# A word's vector is met seldom, so it must learn faster than the layers above it.
CUE_RATES = {"embedding.table": 1e-2, "topic_weights": 1e-2, "": 3e-3}
SENTENCE_END_RATES = {"embedding.table": 1e-2, "": 4e-3}
ENCODER_RATES = {"encoder": 1e-4, "likeness": 2e-3, "": 3e-4}
WINDOWS_A_STEP = 2
TURN_WEIGHT = 0.5
# The cue reader leaves little to correct, so the encoder also learns to judge by itself.
OWN_VERDICT_WEIGHT = 0.5
BLEND_WINDOWS = 400


class Trainer:
    def __init__(self, corpus: Corpus, encoder: nn.Module, recipe: Recipe, folder: Path) -> None:
        self._corpus, self._encoder, self._recipe, self._folder = corpus, encoder, recipe, folder
        self._device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        table = encoder.get_input_embeddings().weight.detach()
        self._components = principal_components(table, corpus.piece_counts)
        self._settings = {
            "data": corpus.fingerprint(),
            "encoder": recipe.encoder,
            "phones": recipe.phones,
            "seed": recipe.seed,
        }

    def cue_reader(self) -> CueReader:
        corpus, recipe = self._corpus, self._recipe
        torch.manual_seed(recipe.seed)
        reader = CueReader(self._components, corpus.piece_counts, phones=recipe.phones)
        reader.to(self._device)

        def loss(runs: samples.Runs) -> Tensor:
            odds = reader.read(runs.count, *self._inputs(runs.passage))[:, :LABELS]
            return self._gap_loss(odds, runs.places, runs.count)

        stage = Stage(self._folder / "cues.pt", recipe.cue_steps, CUE_RATES, self._settings)
        fit(reader, stage, samples.cue_batches(corpus, recipe.seed), loss)
        return reader

    def sentence_end_head(self) -> SentenceEndHead:
        recipe = self._recipe
        torch.manual_seed(recipe.seed)
        head = SentenceEndHead(self._components, phones=recipe.phones)
        head.to(self._device)

        def loss(batch: samples.Stretches) -> Tensor:
            pieces, shapes, phones, _ = self._inputs(batch.passage)
            return cross_entropy(
                head.read(batch.count, pieces, shapes, phones), self._tensor(batch.ends)
            )

        checkpoint = self._folder / "sentence_ends.pt"
        stage = Stage(checkpoint, recipe.sentence_steps, SENTENCE_END_RATES, self._settings)
        fit(head, stage, samples.stretches(self._corpus, recipe.seed), loss)
        return head

    def window_encoder(self, reader: CueReader) -> WindowEncoder:
        corpus, recipe = self._corpus, self._recipe
        torch.manual_seed(recipe.seed)
        network = WindowEncoder(self._encoder, corpus.lexicon.word_pieces, phones=recipe.phones)
        network.to(self._device)
        # Its dropout stays on: it knows the training text too well to be its usual self on it.
        reader.requires_grad_(False).train()

        def window_loss(window: samples.Window) -> Tensor:
            _, corrected, own = self._verdicts(network, reader, window).unbind(-1)
            corrected_loss = self._gap_loss(corrected, window.places, 1)
            return corrected_loss + OWN_VERDICT_WEIGHT * self._gap_loss(own, window.places, 1)

        settings = self._settings | {
            "window": asdict(recipe.window),
            "forward step": recipe.forward_step,
            "cue steps": recipe.cue_steps,
        }
        stage = Stage(self._folder / "encoder.pt", recipe.encoder_steps, ENCODER_RATES, settings)
        windows = samples.windows(corpus, recipe.window, recipe.forward_step, recipe.seed)
        batches = zip(*[windows] * WINDOWS_A_STEP, strict=True)
        fit(network, stage, batches, lambda batch: torch.stack([*map(window_loss, batch)]).mean())
        reader.eval()
        return network

    def blend(self, network: WindowEncoder, reader: CueReader, held_out: Corpus) -> list[float]:
        """Weigh the three verdicts by logistic regression on text that none was trained on."""
        size = self._recipe.window
        windows = samples.windows(held_out, size, size.sentences, self._recipe.seed)
        verdicts, labels = [], []
        for window in islice(windows, min(BLEND_WINDOWS, len(held_out))):
            with torch.no_grad():
                verdicts.append(self._verdicts(network, reader, window)[:-1, 0].cpu().numpy())
            labels.append(held_out.labels[window.places[:-1], 0])
        weights = blend_weights(np.concatenate(verdicts), np.concatenate(labels))
        network.blend.copy_(torch.tensor(weights))
        return weights

    def _verdicts(
        self, network: WindowEncoder, reader: CueReader, window: samples.Window
    ) -> Tensor:
        cues = reader(*self._inputs(window.surroundings.passage))[window.within_surroundings]
        return network.verdicts(*self._inputs(window.passage), cues)

    def _gap_loss(self, odds: Tensor, places: Indices, runs: int) -> Tensor:
        """Cross-entropy at the gaps whose next sentence the network has seen."""
        corpus = self._corpus
        seen = corpus.followed[places].reshape(runs, -1)
        seen[:, -1] = False
        errors = cross_entropy(odds, self._tensor(corpus.labels[places]), reduction="none")
        paragraph, turn = errors[self._tensor(seen.ravel())].sum(0) / max(int(seen.sum()), 1)
        return paragraph + TURN_WEIGHT * turn

    def _inputs(self, passage: EncodedSentences) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        pieces, shapes, phones, lengths = passage
        tensor = self._tensor
        return tensor(pieces), tensor(shapes), tensor(phones), tensor(lengths)

    def _tensor(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self._device)
