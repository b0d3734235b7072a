"""Builds resources/stetline_resources/scans/*.onnx from Tesseract's trained networks.

    apt-get download tesseract-ocr-eng tesseract-ocr-script-latn
    dpkg -x each package into FOLDER
    uv run --with onnx python packaging/build_scan_models.py FOLDER

The weights are copied as they are, in eight bits. Tesseract's word lists are left out.
"""

import argparse
import io
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from stetline_resources import resource

MODELS = {"english": "eng.traineddata", "latin": "Latin.traineddata"}
NETWORK, CHARACTERS, RECODER = 17, 21, 22  # entries of a .traineddata file
CONTAINERS = ("Series", "XYTranspose", "RTLReversed")
OWN_RATES = 64  # a flag of a container that stores a learning rate for each layer
GATES = (1, 3, 2, 0)  # Tesseract has cell, input, forget, output; ONNX input, output, forget, cell

Weights = tuple[NDArray[np.int8], NDArray[np.float32]]  # with the bias last, and each row's scale


class Stored(io.BytesIO):
    def take(self, form: str) -> Any:
        return struct.unpack(f"<{form}", self.read(struct.calcsize(f"<{form}")))

    def text(self) -> str:
        return self.read(*self.take("i")).decode()

    def weights(self) -> Weights:
        _, rows, columns, _ = self.take("Biib")
        values = np.frombuffer(self.read(rows * columns), np.int8).reshape(rows, columns)
        return values, np.array(self.take(f"i{rows}d")[1:], np.float32)

    def layers(self) -> list[tuple[str, Any]]:
        self.take("b")
        kind = self.text()
        flags = self.take("bbiiii")[2]
        self.text()
        if kind in CONTAINERS:
            inner = [layer for _ in range(*self.take("i")) for layer in self.layers()]
            if flags & OWN_RATES:
                self.take(f"{self.take('i')[0]}f")
            return [("Reversed", inner[0][1])] if kind == "RTLReversed" else inner
        if kind in ("LSTM", "SummLSTM"):
            self.take("i")
            gates = [self.weights() for _ in GATES]
            return [(kind, tuple(np.concatenate([gates[g][n] for g in GATES]) for n in (0, 1)))]
        if kind in ("Tanh", "Softmax"):
            return [(kind, self.weights())]
        return [(kind, self.take("5i" if kind == "Input" else "2i"))]


class OnnxGraph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def node(self, kind: str, *inputs: Any, output: int = 0, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [""] * output + [name], **attributes))
        return name

    def scaled(self, values: NDArray[np.int8], scales: NDArray[np.float32]) -> str:
        return self.node("Mul", self.node("Cast", values, to=TensorProto.FLOAT), scales)

    def lstm(self, steps: str, weights: Weights, **attributes: Any) -> str:
        values, scales = weights
        size, scale = len(values) // 4, scales[None, :, None]
        own = self.scaled(values[None, :, : -size - 1], scale)
        fed_back = self.scaled(values[None, :, -size - 1 : -1], scale)
        bias = np.pad(values[:, -1] * scales, (0, len(values)))[None]
        return self.node("LSTM", steps, own, fed_back, bias, hidden_size=size, **attributes)

    def _constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.array(value), f"c{len(self.constants)}"))
        return str(self.constants[-1].name)


def entries_of(data: bytes) -> dict[int, bytes]:
    offsets = struct.unpack_from(f"<{struct.unpack_from('<i', data)[0]}q", data, 4)
    ends = [*(offset for offset in offsets if offset >= 0), len(data)]
    return {n: data[at : ends[ends.index(at) + 1]] for n, at in enumerate(offsets) if at >= 0}


def alphabet_of(entries: dict[int, bytes], count: int) -> list[str]:
    """What each output stands for. The last is the blank between letters."""
    names = [line.split(" ")[0] for line in entries[CHARACTERS].decode().splitlines()[1:]]
    recoder, alphabet = Stored(entries[RECODER]), [" ", *[""] * (count - 1)]
    for name in names[: recoder.take("i")[0]]:
        codes = recoder.take(f"{recoder.take('bi')[1]}i")
        if len(codes) == len(name) == 1 and not alphabet[codes[0]]:
            alphabet[codes[0]] = name
    return alphabet


def converted(data: bytes) -> Any:
    """From lines × 1 × height × width, with paper at 1 and ink at -1, to steps × lines × logs."""
    entries, graph = entries_of(data), OnnxGraph()
    (_, shape), _, (_, first), _, (_, column), *rows, (_, last) = Stored(entries[NETWORK]).layers()
    height, (values, scales) = shape[1], first
    kernel = (values[:, :9] * scales[:, None]).reshape(-1, 1, 3, 3).transpose(0, 1, 3, 2)
    x = graph.node("Pad", "lines", [0, 0, 1, 1] * 2, mode="edge")
    x = graph.node("Conv", x, kernel, values[:, 9] * scales)
    x = graph.node("Tanh", graph.node("MaxPool", x, kernel_shape=[3, 3], strides=[3, 3]))
    x = graph.node("Transpose", x, perm=[2, 3, 0, 1])
    sides = graph.node("Concat", graph.node("Shape", x, start=1, end=3), [-1], axis=0)
    x = graph.lstm(graph.node("Reshape", x, [0, -1, len(values)]), column, output=1)
    x = graph.node("Reshape", x, sides)
    for kind, weights in rows:
        x = graph.lstm(x, weights, direction="reverse" if kind == "Reversed" else "forward")
        x = graph.node("Squeeze", x, [1])
    values, scales = last
    x = graph.node("MatMul", x, graph.scaled(values[:, :-1].T, scales))
    x = graph.node("LogSoftmax", graph.node("Add", x, values[:, -1] * scales), axis=-1)
    lines = helper.make_tensor_value_info("lines", TensorProto.FLOAT, ["n", 1, height, "width"])
    logs = helper.make_tensor_value_info(x, TensorProto.FLOAT, ["steps", "n", len(values)])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "recogniser", [lines], [logs], graph.constants),
        opset_imports=[helper.make_opsetid("", 17)],
        ir_version=8,
    )
    helper.set_model_props(model, {"alphabet": json.dumps(alphabet_of(entries, len(values)))})
    onnx.checker.check_model(model)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description="Builds the models that read scans.")
    parser.add_argument("folder", type=Path, help="where the two packages were unpacked")
    folder = parser.parse_args().folder
    for name, source in MODELS.items():
        model = converted(next(folder.rglob(source)).read_bytes())
        onnx.save(model, resource("scans", f"{name}.onnx"))


if __name__ == "__main__":
    main()
