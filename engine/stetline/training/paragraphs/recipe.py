"""The choices that decide a model. The defaults made the shipped one."""

from dataclasses import dataclass

from stetline.paragraphs.windows import WindowSize


@dataclass(frozen=True, slots=True)
class Recipe:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    cue_steps: int = 4500
    sentence_steps: int = 6000
    encoder_steps: int = 1200
    window_pieces: int = 320
    window_sentences: int = 16
    sentence_pieces: int = 40
    forward_step: int = 12
    phones: bool = True
    seed: int = 0

    @property
    def window(self) -> WindowSize:
        return WindowSize(self.window_pieces, self.window_sentences, self.sentence_pieces)
