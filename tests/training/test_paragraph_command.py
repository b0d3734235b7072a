import json

import pytest

from stetline.paragraphs.seq_model import SeqModel
from stetline.training.main import main
from stetline.training.paragraphs import command

SENTENCES = ["Now the lease.", "It is signed.", "It is the lease."] * 8
EXCERPT = json.dumps({"sentences": SENTENCES, "ends": list(range(2, 24, 3))})
MANDARIN = json.dumps({**json.loads(EXCERPT), "sentences": ["現在。", "簽了。", "租約。"] * 8})
PIECES = "[PAD] [UNK] [CLS] [SEP] [MASK] now the lease it is signed . - ##s 现 在 租 约 签 了"


@pytest.fixture
def train(tmp_path):
    (tmp_path / "talks.jsonl").write_text(f"{EXCERPT}\n" * 3)
    (tmp_path / "sounds.dict").write_text("lease L IY1 S\n")

    def run(*options, to="run"):
        folders = ["--output", tmp_path / to / "model", "--checkpoints", tmp_path / to]
        sources = [tmp_path / "talks.jsonl", "--dictionary", tmp_path / "sounds.dict"]
        return main(["paragraphs", *map(str, [*sources, *folders, *options])])

    return run


@pytest.fixture
def extra_installed(monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: name)


@pytest.fixture
def brief(tmp_path):
    """Options for a few steps with a tiny encoder."""
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    vocabulary = {piece: index for index, piece in enumerate(PIECES.split())}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path / "bert")
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
    )
    transformers.BertModel(config).save_pretrained(tmp_path / "bert")
    steps = ["--sentence-steps", 2, "--encoder-steps", 30, "--window-sentences", 24]
    yield ["--encoder", tmp_path / "bert", *steps]
    torch.set_flush_denormal(False)  # Hypothesis draws no floats while it is on.


def test_without_the_extra_it_says_what_to_install(train, monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert train() == 2
    assert "“train” extra" in capsys.readouterr().err


@pytest.mark.usefixtures("extra_installed")
@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("talks.jsonl", "", "no excerpts"),
        ("talks.jsonl", f"{EXCERPT}\n[]", "Line 2"),
        ("talks.jsonl", '{"sentences": ["One."], "ends": [1]}', "Line 1"),
        ("sounds.dict", "just some prose", "no pronunciations"),
    ],
)
def test_bad_input_is_refused_before_training(train, tmp_path, capsys, name, text, cause):
    (tmp_path / name).write_text(text)
    assert train() == 2
    refusal = capsys.readouterr().err
    assert name in refusal
    assert cause in refusal


@pytest.mark.usefixtures("extra_installed")
def test_two_languages_are_not_trained_together(tmp_path, capsys):
    paths = [tmp_path / "english.jsonl", tmp_path / "mandarin.jsonl"]
    for path, excerpt in zip(paths, (EXCERPT, MANDARIN), strict=True):
        path.write_text(excerpt)
    folders = ["--output", tmp_path, "--checkpoints", tmp_path]
    assert main(["paragraphs", *map(str, paths + folders)]) == 2
    assert "a model for each language" in capsys.readouterr().err


def test_mandarin_files_make_a_model_for_both_scripts(brief, tmp_path):
    (tmp_path / "talks.jsonl").write_text(f"{MANDARIN}\n" * 3)
    folders = ["--output", tmp_path / "model", "--checkpoints", tmp_path]
    assert main(["paragraphs", *map(str, [tmp_path / "talks.jsonl", *folders, *brief])]) == 0
    found = SeqModel(tmp_path / "model").breaks(["现在。", "签了。", "租约。"] * 8)
    assert [p > 0.5 for p in found] == [False, False, True] * 8


def test_a_stopped_run_resumes_and_ends_with_the_same_model(train, brief, tmp_path, monkeypatch):
    from stetline.training.paragraphs import fitting

    assert train(*brief) == 0
    unbroken = SeqModel(tmp_path / "run" / "model").breaks(SENTENCES)
    assert [p > 0.5 for p in unbroken] == [False, False, True] * 8

    save = fitting.write_atomically

    def save_and_stop(path, data):
        save(path, data)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
        patch.setattr(fitting, "write_atomically", save_and_stop)
        assert train(*brief, to="stopped") == 130
    assert train(*brief, "--seed", 1, to="stopped") == 2
    assert train(*brief, to="stopped") == 0
    assert SeqModel(tmp_path / "stopped" / "model").breaks(SENTENCES) == unbroken
