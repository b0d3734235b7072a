from tests.mutations import is_read, originals, write_mutant


def test_damaged_file_is_read_or_refused_in_one_line(tmp_path):
    whole = originals(tmp_path)
    outcomes = {(seed % 2, is_read(write_mutant(tmp_path, seed), whole)) for seed in range(40)}
    assert len(outcomes) == 4  # each format is sometimes read, and sometimes refused
