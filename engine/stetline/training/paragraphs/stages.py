"""The two stages of training: the paragraph network, and the sentence-end head."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from stetline.paragraphs.lexicon import EncodedSentences
from stetline.training.paragraphs import samples
from stetline.training.paragraphs.corpus import Corpus
from stetline.training.paragraphs.embedding import PieceEmbedding
from stetline.training.paragraphs.fitting import Stage, fit
from stetline.training.paragraphs.network import SeqNetwork
from stetline.training.paragraphs.recipe import Recipe
from stetline.training.paragraphs.sentence_end_head import SentenceEndHead
from stetline.training.paragraphs.window_input import WindowInput

RATES = {"given.topic_weights": 1e-2, "": 5e-3}
BY_MUON = ("layers", "widen", "gap", "memory", "mix")
SENTENCE_END_RATES = {"embedding.table": 1e-2, "": 4e-3}
# The paragraph network's checkpoint stays good when these parts of the recipe change.
_USED_LATER = ("sentence_steps", "length_ratios")


class Trainer:
    def __init__(self, corpus: Corpus, components: Tensor, recipe: Recipe, folder: Path) -> None:
        self._corpus, self._recipe, self._folder = corpus, recipe, folder
        self._components = components
        self._device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        self._phones = corpus.lexicon.vocabulary.phone_count if recipe.phones else 0
        self._settings = {
            "data": corpus.fingerprint(),
            "encoder": recipe.encoder,
            "phones": recipe.phones,
            "seed": recipe.seed,
        }

    def window_input(self) -> WindowInput:
        recipe, components = self._recipe, self._components
        torch.manual_seed(recipe.seed)
        # An encoder may be narrower than the network.
        own = functional.pad(components, (0, recipe.width))[:, : recipe.width]
        embedding = PieceEmbedding(own, phones=self._phones, dropout=recipe.piece_dropout)
        return WindowInput(embedding, components, self._corpus.piece_counts, recipe.sentence_pieces)

    def paragraph_network(self) -> SeqNetwork:
        network = SeqNetwork(self.window_input(), self._recipe.layers, self._recipe.dropout)
        self.fit_to_breaks(network)
        return network

    def fit_to_breaks(self, network: nn.Module) -> None:
        """`network` reads windows as a SeqNetwork does."""
        corpus, recipe = self._corpus, self._recipe
        network.to(self._device)

        def loss(batch: samples.WindowBatch) -> Tensor:
            places = self._tensor(recipe.window.places(batch.passage.lengths))
            outcomes = network.read(batch.count, *self._inputs(batch.passage), places)
            # Only a gap whose next sentence the network has seen can teach it.
            seen = corpus.followed[batch.sentences].reshape(batch.count, -1)
            seen[:, -1] = False
            truth = self._tensor(corpus.labels[batch.sentences].sum(1).astype(np.int64))
            errors = functional.cross_entropy(outcomes, truth, reduction="none")
            return errors[self._tensor(seen.ravel())].sum() / max(int(seen.sum()), 1)

        own = {name: value for name, value in asdict(recipe).items() if name not in _USED_LATER}
        stage = Stage(
            self._folder / "encoder.pt",
            recipe.encoder_steps,
            {"given.embedding.table": recipe.embedding_rate, **RATES},
            self._settings | own,
            BY_MUON,
        )
        batches = samples.windows(corpus, recipe.window_sentences, recipe.forward_step, recipe.seed)
        fit(network, stage, batches, loss)

    def sentence_end_head(self) -> SentenceEndHead:
        recipe = self._recipe
        torch.manual_seed(recipe.seed)
        head = SentenceEndHead(
            self._components, phones=self._phones, dropout=recipe.sentence_piece_dropout
        )
        head.to(self._device)

        def loss(batch: samples.Stretches) -> Tensor:
            pieces, shapes, phones, _ = self._inputs(batch.passage)
            odds = head.read(batch.count, pieces, shapes, phones)
            return functional.binary_cross_entropy_with_logits(odds, self._tensor(batch.ends))

        checkpoint = self._folder / "sentence_ends.pt"
        stage = Stage(checkpoint, recipe.sentence_steps, SENTENCE_END_RATES, self._settings)
        fit(head, stage, samples.stretches(self._corpus, recipe.seed), loss)
        return head

    def _inputs(self, passage: EncodedSentences) -> list[Tensor]:
        pieces, shapes, phones, lengths = passage
        return [self._tensor(values) for values in (pieces, shapes, phones, lengths)]

    def _tensor(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self._device)
