"""Writing a network as 8-bit ONNX, and checking that it still says what PyTorch says."""

import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import nn

from stetline.document.errors import FileError
from stetline.paragraphs.runtime import Network

Inputs = Mapping[str, np.ndarray]

# The mean difference in probability that rounding to 8 bits may make.
TOLERANCE = 0.02
_OPSET = 17


def export(network: nn.Module, examples: Sequence[Inputs], path: Path) -> float:
    """Returns the mean difference from PyTorch's probabilities on the examples."""
    network = network.cpu().eval()
    names = list(examples[0])
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        # The tracer warns of every size that it meets. The check below, on other sizes, answers it.
        warnings.simplefilter("ignore")
        exact = Path(scratch, path.name)
        torch.onnx.export(
            network,
            _tensors(examples[0]),
            exact,
            input_names=names,
            dynamic_axes={name: {0: f"{name}_count"} for name in names},
            opset_version=_OPSET,
            dynamo=False,
        )
        logging.disable(logging.WARNING)
        try:
            # Seven-bit weights cannot overflow on processors that lack the VNNI instructions.
            quantize_dynamic(
                exact,
                path,
                op_types_to_quantize=["MatMul", "Gather"],
                per_channel=True,
                reduce_range=True,
            )
        finally:
            logging.disable(logging.NOTSET)
    difference = _difference(network, Network(path), examples)
    if not difference <= TOLERANCE:
        raise FileError(
            path,
            f"Its probabilities differ from PyTorch's by {difference:.3f} on average. "
            "Do not use this model; try another encoder.",
        )
    return difference


def _difference(network: nn.Module, exported: Network, examples: Sequence[Inputs]) -> float:
    with torch.no_grad():
        exact = torch.cat([network(*_tensors(example)) for example in examples])
    rounded = torch.from_numpy(np.concatenate([exported(**example) for example in examples]))
    differences = (exact.sigmoid() - rounded.sigmoid()).abs()
    return float(differences.view(len(exact), -1)[:, 0].mean())


def _tensors(example: Inputs) -> tuple[torch.Tensor, ...]:
    return tuple(torch.from_numpy(values) for values in example.values())
