"""The SeqModel proper: a pretrained encoder reads a window, and each sentence is mean-pooled."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from stetline.paragraphs.word_pieces import WordPieces
from stetline.training.paragraphs.cue_reader import CUE_WIDTH, LABELS, PAIRS, following, likenesses
from stetline.training.paragraphs.embedding import Marking

HEAD_WIDTH = 256


class WindowEncoder(nn.Module):
    def __init__(self, encoder: nn.Module, word_pieces: WordPieces, *, phones: bool) -> None:
        super().__init__()
        self.encoder = encoder
        table = encoder.get_input_embeddings().requires_grad_(False)
        self.register_buffer("opening", torch.tensor([word_pieces.opening]))
        self.register_buffer("separator", torch.tensor([word_pieces.separator]))
        self.marking = Marking(table.embedding_dim, phones=phones)
        self.sentence_start = nn.Parameter(torch.zeros(table.embedding_dim))
        width = encoder.config.hidden_size
        self.norm = nn.LayerNorm(width)
        self.gap = nn.Linear(3 * width, HEAD_WIDTH)
        self.likeness = nn.Linear(len(PAIRS), HEAD_WIDTH)
        self.cues = nn.Linear(LABELS + CUE_WIDTH, HEAD_WIDTH)
        self.own_verdict = nn.Linear(HEAD_WIDTH, LABELS)
        self.correction = nn.Linear(HEAD_WIDTH, LABELS)
        nn.init.zeros_(self.correction.weight)
        nn.init.zeros_(self.correction.bias)
        # The weight of each verdict in the answer, fitted after training on held-out text.
        self.register_buffer("blend", torch.tensor([0.0, 1.0, 0.0]))

    def forward(
        self, pieces: Tensor, shapes: Tensor, phones: Tensor, lengths: Tensor, cues: Tensor
    ) -> Tensor:
        """The log odds that each sentence ends a paragraph."""
        return (self.verdicts(pieces, shapes, phones, lengths, cues)[:, 0] * self.blend).sum(1)

    def verdicts(
        self, pieces: Tensor, shapes: Tensor, phones: Tensor, lengths: Tensor, cues: Tensor
    ) -> Tensor:
        """For each sentence and label: the cue reader's log odds, as corrected, and its own."""
        starts = (lengths.cumsum(0) - lengths)[:, None]
        places = torch.arange(pieces.shape[0], device=pieces.device)
        first = (places == starts).float()
        member = ((places >= starts) & (places < starts + lengths[:, None])).float()
        marks = self.marking(shapes, phones) + first.sum(0)[:, None] * self.sentence_start
        vectors = self.encoder.get_input_embeddings()(
            torch.cat([self.opening, pieces, self.separator])
        )
        vectors = vectors + functional.pad(marks, (0, 0, 1, 1))
        states = self.encoder(inputs_embeds=vectors[None]).last_hidden_state[0, 1:-1]

        pooled = self.norm(member @ states / lengths[:, None])
        opening = self.norm(first @ states)
        # All of a window's sentences look alike until what they share is taken away.
        topics = functional.normalize(pooled - pooled.mean(0), dim=1)
        gaps = self.gap(torch.cat([pooled, following(pooled), following(opening)], 1))
        gaps = gaps + self.likeness(likenesses(topics[None])[0])
        corrected = cues[:, :LABELS] + self.correction(functional.gelu(gaps + self.cues(cues)))
        own = self.own_verdict(functional.gelu(gaps))
        return torch.stack([cues[:, :LABELS], corrected, own], -1)
