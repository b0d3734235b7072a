"""The choices that decide a model. Each language's defaults made its shipped one."""

from dataclasses import dataclass

from stetline.paragraphs.windows import WindowSize


@dataclass(frozen=True, slots=True)
class Recipe:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    encoder_steps: int = 5000
    sentence_steps: int = 6000
    layers: int = 2
    width: int = 64
    window_sentences: int = 128
    sentence_pieces: int = 12
    forward_step: int = 128
    phones: bool = True
    seed: int = 0
    held_out_every: int = 80
    dropout: float = 0.1
    # Hiding a piece now and then stops a network from learning rare words' passages by heart.
    piece_dropout: float = 0.1
    sentence_piece_dropout: float = 0.0
    # A word's vector is met seldom, so it may have to learn faster than the layers above it.
    embedding_rate: float = 1.5e-2
    # F1 alone drifts towards breaking everywhere, so calibration keeps paragraphs between these
    # shares of their true length.
    length_ratios: tuple[float, float] = (0.9, 1.1)

    @property
    def window(self) -> WindowSize:
        return WindowSize(self.window_sentences, self.sentence_pieces)


ENGLISH_RECIPE = Recipe()
MANDARIN_RECIPE = Recipe(
    encoder="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    encoder_steps=400,
    sentence_steps=3000,
    held_out_every=20,
    sentence_piece_dropout=0.05,
    embedding_rate=1e-2,
    # Its training text is rich in quick exchanges, so other speech comes out shorter than this.
    length_ratios=(1.05, 1.25),
)
