"""The training loop, with its progress bar and the checkpoints that let it resume."""

import io
import pickle
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

from stetline.document.errors import FileError
from stetline.storage.atomic import write_atomically
from stetline.training.paragraphs.muon import Muon

Batch = TypeVar("Batch")

CHECKPOINT_SECONDS = 120
WARM_UP_SHARE = 0.03
WEIGHT_DECAY = 0.05
_LARGEST_GRADIENT = 1.0
_LOSS_MEMORY = 200  # steps


@dataclass(frozen=True, slots=True)
class Stage:
    checkpoint: Path
    steps: int
    # Each parameter learns at the rate of the first of these that begins its name.
    rates: Mapping[str, float]
    # All else that decides the result. A checkpoint made with other settings is not resumed.
    settings: Mapping[str, object]
    # Matrices whose names begin so are trained by Muon, and all else by AdamW.
    by_muon: tuple[str, ...] = ()


def fit(
    network: nn.Module, stage: Stage, batches: Iterator[Batch], loss: Callable[[Batch], Tensor]
) -> None:
    """Train to the end of the stage, from its checkpoint if it has one."""
    optimisers = _optimisers(network, stage)
    settings = {**stage.settings, "steps": stage.steps, "rates": dict(stage.rates)}
    done = 0
    if stage.checkpoint.exists():
        state = _read_checkpoint(stage.checkpoint, settings)
        network.load_state_dict(state["network"])
        for optimiser, kept in zip(optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(kept)
        torch.set_rng_state(state["random"])
        done = state["done"]

    network.train()
    saved, mean_loss = time.monotonic(), 0.0
    remaining = zip(range(done, stage.steps), islice(batches, done, None), strict=False)
    bar = tqdm(remaining, stage.checkpoint.stem, stage.steps, initial=done, mininterval=2)
    for step, batch in bar:
        share = min((step + 1) / (WARM_UP_SHARE * stage.steps), 1 - step / stage.steps)
        for group in (group for each in optimisers for group in each.param_groups):
            group["lr"] = group["peak"] * share
        network.zero_grad()
        error = loss(batch)
        error.backward()
        nn.utils.clip_grad_norm_(network.parameters(), _LARGEST_GRADIENT)
        for optimiser in optimisers:
            optimiser.step()
        mean_loss += (error.item() - mean_loss) / min(step - done + 1, _LOSS_MEMORY)
        bar.set_postfix_str(f"loss {mean_loss:.4f}", refresh=False)
        if step + 1 == stage.steps or time.monotonic() - saved > CHECKPOINT_SECONDS:
            state = {
                "settings": settings,
                "done": step + 1,
                "network": network.state_dict(),
                "optimisers": [optimiser.state_dict() for optimiser in optimisers],
                "random": torch.get_rng_state(),
            }
            torch.save(state, data := io.BytesIO())
            write_atomically(stage.checkpoint, data.getvalue())
            saved = time.monotonic()
    network.eval()


def _optimisers(network: nn.Module, stage: Stage) -> list[torch.optim.Optimizer]:
    matrices: list[dict[str, Any]] = []
    others: list[dict[str, Any]] = []
    for name, parameter in network.named_parameters():
        is_matrix = parameter.dim() == 2 and name.startswith(stage.by_muon)
        (matrices if is_matrix else others).append(
            {
                "params": [parameter],
                "peak": next(rate for start, rate in stage.rates.items() if name.startswith(start)),
                "weight_decay": WEIGHT_DECAY if parameter.dim() > 1 else 0.0,
            }
        )
    return [torch.optim.AdamW(others, fused=True), *([Muon(matrices, {})] if matrices else [])]


def _read_checkpoint(path: Path, settings: Mapping[str, object]) -> dict[str, Any]:
    next_step = "Delete it to train this part afresh, or choose another folder for checkpoints."
    try:
        state: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
        differing = [name for name in settings if state["settings"].get(name) != settings[name]]
    except (OSError, EOFError, RuntimeError, KeyError, IndexError, pickle.PickleError) as error:
        raise FileError(path, f"This checkpoint cannot be read. {next_step}") from error
    if differing:
        raise FileError(path, f"This checkpoint differs in its {', '.join(differing)}. {next_step}")
    return state
