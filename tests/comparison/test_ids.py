from stetline.comparison.changes.ids import same_changes
from stetline.comparison.comparing import compare_documents
from stetline.formats.reading import read_document
from tests.docx_builder import write_docx

OLD = ["Pay in 30 days.", "It shall insure.", "Reply in 30 days."]
NEW = ["Pay in 45 days.", "It may insure.", "Reply in 45 days."]


def changes(tmp_path, old, new, **options):
    paths = write_docx(tmp_path / "old.docx", *old), write_docx(tmp_path / "new.docx", *new)
    return compare_documents(*map(read_document, paths), **options).changes


def test_ids_are_unique_and_the_same_in_every_process_and_without_quoting(tmp_path):
    ids = [each.id for each in changes(tmp_path, OLD, NEW)]
    assert ids == [each.id for each in changes(tmp_path, OLD, NEW, quoting=False)]
    assert len(set(ids)) == 3
    assert ids[1] == "8bfe7afe174cac3f"


def test_a_change_never_takes_the_id_of_one_that_reads_alike(tmp_path):
    listed, again = changes(tmp_path, OLD, NEW), changes(tmp_path, OLD[1:], NEW[1:])
    assert again[1].id not in {each.id for each in listed}
    same = same_changes(listed, again)
    assert [same[each.id] for each in listed] == [[], [again[0].id], [again[1].id]]
