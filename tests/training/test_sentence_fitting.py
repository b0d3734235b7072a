import gzip
import json

import pytest

from stetline.sentences.splitter import split_text
from stetline.sentences.weights import parse_weights, project, shipped_weights
from stetline.training.main import main
from stetline_resources import resource

WRITTEN = parse_weights(resource("sentences", "written-weights.txt").read_text(encoding="utf-8"))
# This corpus holds that lower case never starts a sentence.
RUN_ON = {"text": "It is due. pay now. Fees accrue.", "sentences": [[0, 19], [20, 32]]}


@pytest.fixture
def train(tmp_path):
    def call(cases, name="a.jsonl", content=None):
        data = content or f"{json.dumps(RUN_ON)}\r\n".encode() * 10
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        (tmp_path / "cases.txt").write_text(cases, encoding="utf-8")
        words = [tmp_path / name, "--cases", tmp_path / "cases.txt", "-o", tmp_path / "out.txt"]
        status = main(["sentences", *map(str, words)])
        return status or parse_weights((tmp_path / "out.txt").read_text(encoding="utf-8"))

    return call


def test_fitting_follows_the_labels_and_leaves_unheard_voters_as_written(train):
    weights = train("# none")
    assert len(split_text("It is late. fees accrue.", weights=weights)) == 1
    assert weights["title-before-name"] == WRITTEN["title-before-name"]
    assert weights == train("# none", "a.jsonl.gz")


def test_a_written_case_outweighs_the_corpus(train):
    weights = train("It is late.¦ fees accrue.")
    assert len(split_text(RUN_ON["text"], weights=weights)) == 3


def test_a_case_that_no_weights_can_meet_is_named_and_nothing_is_written(train, tmp_path, capsys):
    assert train("Pay the¦ fee.") == 1
    assert "Pay the¦ fee." in capsys.readouterr().err
    assert not (tmp_path / "out.txt").exists()


@pytest.mark.parametrize("content", [b"{", b'{"text": "a", "sentences": [[0, 9]]}', b"\xff", b"\n"])
def test_faulty_data_is_refused_by_name(train, content, capsys):
    assert train("", content=content) == 2
    assert "a.jsonl: " in capsys.readouterr().err


def test_no_shipped_vote_goes_against_its_reason():
    assert shipped_weights().keys() == WRITTEN.keys()
    for name, weight in shipped_weights().items():
        fitted, written = project(weight), project(WRITTEN[name])
        assert (fitted.last - fitted.inside) * (written.last - written.inside) >= 0
