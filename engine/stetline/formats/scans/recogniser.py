"""The networks that read a line of print, and what their outputs say of a given wording.

For each narrow slice of the line, a network gives the chance of each letter, or of none. A letter
may last for several slices, so a doubled one has a slice of none between.
"""

import json
import os
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from stetline.formats.refusals import DAMAGED_READER, Refusal
from stetline.formats.scans.layout.cleaning import GreyPixels
from stetline_resources import resource

Logs = NDArray[np.float32]  # slices × letters

ENGLISH, LATIN = "english", "latin"
SLICE = 3  # pixels
ONLY_FATAL_MESSAGES = 4
IMPOSSIBLE = 40.0
# Signs that a scan cannot tell apart.
ALIKE = ("'‘’`ʼ′", '"“”″', "-‐‑–—−", ",‚", "Il|!", "[{", "]}", "☐□▢❑", "☒☑", "•●·▪■")
FOLDED = str.maketrans({sign: group[0] for group in ALIKE for sign in group})


def folded(text: str) -> str:
    """The same for texts that look the same."""
    return text.translate(FOLDED)


class ReadLetter(NamedTuple):
    text: str
    place: float  # from 0 at the left of the line to 1 at its right
    chance: float


class Leeway(NamedTuple):
    """What is not held against a wording, since something else has shown it."""

    any_case: bool = False  # it is in small capitals
    lost_spaces: bool = False  # the ink has a gap for each of its spaces


def _parts_digits(text: str) -> bool:
    return sum(map(str.isdecimal, text)) == 2


def _is_one_sign(a: str, b: str) -> bool:
    """With no slice between them. A network wavers between "[" and "{" within one bracket."""
    return a == b or {a, b} in ({"[", "{"}, {"]", "}"})


def _without_echoes(logs: Logs) -> NDArray[np.intp]:
    """The likeliest sign of each slice. One that wavers between two must not become both."""
    best: NDArray[np.intp] = logs.argmax(1)
    own, blank = logs.max(1), logs.shape[1] - 1
    unsure = np.flatnonzero((own < np.log(0.5)) & (best != blank))
    for at in unsure[np.argsort(own[unsure])].tolist():
        beside = set(best[max(at - 1, 0) : at + 2].tolist()) - {best[at], blank, 0}
        if best[at] != blank and beside:
            other = max(beside, key=logs[at].__getitem__)
            if np.logaddexp(logs[at, other], logs[at, blank]) > own[at]:
                best[at] = other
    return best


class LineRecogniser:
    def __init__(self, name: str) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # each page has a thread
        options.enable_cpu_mem_arena = False  # it would keep what the longest lines took
        options.log_severity_level = ONLY_FATAL_MESSAGES
        try:
            self._session = onnxruntime.InferenceSession(
                resource("scans", f"{name}.onnx"), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise Refusal(DAMAGED_READER) from error
        self._height = self._session.get_inputs()[0].shape[2]
        self._alphabet = json.loads(self._session.get_modelmeta().custom_metadata_map["alphabet"])
        codes = {letter: code for code, letter in enumerate(self._alphabet) if letter}
        self._codes = {letter: [code] for letter, code in codes.items()}
        for group in ALIKE:
            if known := [codes[sign] for sign in group if sign in codes]:
                self._codes |= dict.fromkeys(group, known)

    def knows(self, text: str) -> bool:
        return all(letter in self._codes for letter in text)

    def logs(self, line: GreyPixels, stretch: float = 1.0) -> Logs:
        width = max(4 * SLICE, round(stretch * line.shape[1] * self._height / len(line)))
        sized = Image.fromarray(line).resize((width, self._height), Image.Resampling.BICUBIC)
        pixels = np.asarray(sized, np.float32)
        darkest = pixels.min(0)
        black = np.percentile(darkest[darkest <= (darkest.min() + 255) / 2], 35)
        white = max(float(np.median(pixels.max(0))) - 8, black + 30)
        levels = (2 * (pixels - black) / (white - black) - 1).clip(-1, 1).astype(np.float32)
        logs: Logs = self._session.run(None, {"lines": levels[None, None]})[0][:, 0]
        return logs

    def letters(self, logs: Logs) -> list[ReadLetter]:
        best, chances = _without_echoes(logs), np.exp(logs.max(1))
        signs, changes = [self._alphabet[code] for code in best], np.flatnonzero(np.diff(best))
        starts = [0, *(at + 1 for at in changes.tolist() if not _is_one_sign(*signs[at : at + 2]))]
        letters = []
        for start, end in pairwise([*starts, len(best)]):
            if signs[start]:
                at = start + int(chances[start:end].argmax())
                letters.append(
                    ReadLetter(signs[at], (start + end) / 2 / len(best), float(chances[at]))
                )
        return letters

    def objections(self, logs: Logs, text: str, leeway: Leeway) -> NDArray[np.float64]:
        """How much less likely the text is than the best reading, as natural logarithms.

        There is one before the first letter, and then one for each letter and for what follows it.
        """
        behind = logs.max(1, keepdims=True) - logs
        behind[:, -1] = behind[:, [-1, *self._codes["_"]]].min(1)  # a blank to fill in, or a rule
        costs = np.repeat(behind[:, -1:], 2 * len(text) + 1, 1).astype(np.float64)
        costs[:, 0] = costs[:, -1] = behind[:, [0, -1]].min(1)  # a space may open or close a line
        for at, letter in enumerate(text):
            codes = self._codes[letter] + self._codes.get(letter.swapcase(), []) * leeway.any_case
            if letter == " " and leeway.lost_spaces and not _parts_digits(text[at - 1 : at + 2]):
                codes.append(-1)
            costs[:, 2 * at + 1] = behind[:, codes].min(1)
        leaps = np.full(costs.shape[1], np.inf)  # from one letter straight to the next
        leaps[3::2] = [np.inf if _is_one_sign(a, b) else 0 for a, b in pairwise(text)]
        totals = np.full((len(costs) + 1, costs.shape[1] + 2), np.inf)
        totals[0, 2] = 0
        for last, row, own in zip(totals, totals[1:], costs, strict=False):
            row[2:] = np.minimum(np.minimum(last[2:], last[1:-1]), last[:-2] + leaps) + own
        state, found = costs.shape[1] - 1, np.zeros(costs.shape[1])
        state -= bool(totals[-1, -2] < totals[-1, -1])
        if not np.isfinite(totals[-1, state + 2]):
            return found + IMPOSSIBLE
        for step in reversed(range(len(costs))):
            found[state] += costs[step, state]
            leap, move, stay = totals[step, state : state + 3].tolist()
            ways = (stay, move, leap + leaps[state])
            state -= ways.index(min(ways))
        return found


@cache
def recogniser(name: str) -> LineRecogniser:
    return LineRecogniser(name)
