"""Times the paragraph model against the cross-segment baseline, which it first trains briefly.

    python -m tests.benchmarks.paragraphs_cross_segment FOLDER CHECKPOINTS [--steps N]

The baseline runs the same encoder, exported in the same way, once for each candidate break:
`[CLS] left [SEP] right`, with 128 pieces a side, judged from `[CLS]`. Needs the `train` extra.
"""

import argparse
import os
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import torch
from torch import nn

from stetline.paragraphs.lexicon import Lexicon
from stetline.paragraphs.model import load_model
from stetline.paragraphs.runtime import Network
from stetline.training.paragraphs.corpus import hold_out
from stetline.training.paragraphs.export import export
from stetline.training.paragraphs.fitting import Stage, fit
from stetline.training.paragraphs.pretrained import load_encoder
from stetline.training.paragraphs.recipe import Recipe
from stetline.training.paragraphs.stages import ENCODER_RATES
from tests.benchmarks.paragraphs import read_sets, report

SIDE = 128
BATCH = 4


class CrossSegment(nn.Module):
    def __init__(self, encoder):
        super().__init__()
        self.encoder = encoder
        encoder.get_input_embeddings().requires_grad_(False)
        self.verdict = nn.Linear(encoder.config.hidden_size, 1)

    def forward(self, pieces, sides):
        read = self.encoder(input_ids=pieces[None], token_type_ids=sides[None])
        return self.verdict(read.last_hidden_state[0, 0])


def candidates(sentences, lexicon):
    """The network's inputs for the gap after each sentence."""
    rows = [lexicon.rows(sentence) for sentence in sentences]
    pieces, marks = lexicon.pieces(np.concatenate(rows)), lexicon.word_pieces
    inputs = []
    for gap in np.cumsum([len(each) for each in rows]):
        left = [marks.opening, *pieces[max(gap - SIDE, 0) : gap], marks.separator]
        both = np.array([*left, *pieces[gap : gap + SIDE]])
        inputs.append({"pieces": both, "sides": (np.arange(len(both)) >= len(left)).astype(int)})
    return inputs


def batches(sets, lexicon):
    chance = np.random.default_rng(0)
    excerpts = [excerpt for one in sets for excerpt in one]

    def sample():
        excerpt = excerpts[chance.integers(len(excerpts))]
        gap = int(chance.integers(len(excerpt.sentences) - 1))
        return candidates(excerpt.sentences, lexicon)[gap], float(gap in excerpt.ends)

    while True:
        yield [sample() for _ in range(BATCH)]


def train(folder, checkpoints, steps):
    torch.manual_seed(0)
    encoder, word_pieces = load_encoder(Recipe().encoder, 2 * SIDE + 2)
    network, lexicon = CrossSegment(encoder), Lexicon(word_pieces, {})
    training, _ = hold_out(read_sets(folder, "train"))

    def loss(batch):
        odds = [network(*map(torch.from_numpy, inputs.values())) for inputs, _ in batch]
        truth = torch.tensor([label for _, label in batch])
        return nn.functional.binary_cross_entropy_with_logits(torch.cat(odds), truth)

    checkpoints.mkdir(parents=True, exist_ok=True)
    stage = Stage(checkpoints / "cross_segment.pt", steps, ENCODER_RATES, {})
    fit(network, stage, batches(training, lexicon), loss)
    path = checkpoints / "cross_segment.onnx"
    export(network, candidates(training[0][0].sentences, lexicon)[:16], path)
    return Network(path), lexicon


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("checkpoints", type=Path)
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--excerpts", type=int, default=1, help="from each set")
    arguments = parser.parse_args()
    network, lexicon = train(arguments.folder, arguments.checkpoints, arguments.steps)

    def breaks(sentences):
        odds = [network(**inputs)[0] for inputs in candidates(sentences, lexicon)[:-1]]
        return [*(1 / (1 + np.exp(-np.array(odds)))), 1.0]

    sets = read_sets(arguments.folder, "dev", arguments.excerpts)
    ours = report("SeqModel", load_model().breaks, sets)
    theirs = report("cross-segment", breaks, sets)
    print(f"The SeqModel takes 1/{theirs / ours:.1f} of the time.")


if __name__ == "__main__":
    main()
