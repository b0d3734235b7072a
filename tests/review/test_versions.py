import multiprocessing
import os

import pytest

from stetline.api.versions import compare_versions
from stetline.api.workers import in_processes
from stetline.document.errors import Cancelled, FileError
from stetline.document.progress import UNWATCHED, Progress


@pytest.fixture
def files(tmp_path):
    texts = {"base": "Pay in 30 days.", "a": "Pay in 45 days.", "bad": "", "b": "Pay in 30 days."}
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text)
    return [tmp_path / f"{name}.txt" for name in texts]


@pytest.mark.parametrize("processes", [1, 2])
def test_one_bad_file_does_not_stop_the_rest(files, processes):
    found = {
        each.path.stem: each for each in compare_versions(files[0], files[1:], processes=processes)
    }
    assert (found["a"].line, found["a"].changes[0].tags) == ("1 change: 1 replacement", ("time",))
    assert (found["b"].line, found["b"].error) == ("No differences", "")
    assert "empty" in found["bad"].error


def test_a_bad_base_is_refused(files):
    with pytest.raises(FileError, match=r"bad\.txt"):
        next(compare_versions(files[2], files[:2]))


def test_a_process_that_dies_loses_only_its_own_item():
    assert list(in_processes(os._exit, [1, 2], 1, UNWATCHED)) == [(1, None), (2, None)]


def test_cancelling_leaves_no_process(files):
    progress = Progress(cancel=lambda: bool(multiprocessing.active_children()))
    with pytest.raises(Cancelled):
        list(compare_versions(files[0], files[1:], processes=2, progress=progress))
    assert multiprocessing.active_children() == []
