import shutil
from pathlib import Path

from stetline.storage.deals import DealFiles, Whereabouts, locate, new_deal, version_of, with_reply
from stetline.storage.records import DEALS, clear_work


def version(path, text, **options):
    path.write_text(text)
    return version_of(path, **options)


def test_format_1_opens_and_its_files_are_found_by_their_bytes(tmp_path):
    shutil.copytree(Path(__file__).parent / "formats" / "deals-1", tmp_path / DEALS)
    (tmp_path / DEALS / "damaged.json").write_text('{"format": 1, "key": "../x", "versions": 3}')
    (deal,) = DealFiles(tmp_path).all()
    assert (deal.name, [each.is_reply for each in deal.versions]) == ("Acme", [False, True])
    found = version(tmp_path / "renamed.txt", "Pay in 30 days.")
    assert locate(deal.versions[0], [tmp_path]) == (Whereabouts.MOVED, found)
    assert locate(deal.versions[1], [tmp_path])[0] is Whereabouts.MISSING


def test_two_windows_add_to_one_deal_and_no_text_is_stored(tmp_path):
    deal, files = new_deal("Acme"), DealFiles(tmp_path)
    added = [version(tmp_path / f"{n}.txt", f"Secret {n}") for n in range(2)]
    for each in added:
        files.update(deal, lambda now, each=each: now._replace(versions=(*now.versions, each)))
    assert list(files.all()) == [deal._replace(versions=tuple(added))]
    assert "Secret" not in next((tmp_path / DEALS).glob("*.json")).read_text()
    assert (clear_work(tmp_path), list(files.all())) == (1, [])


def test_a_reply_follows_the_latest_turn_in_place_of_an_earlier_reply(tmp_path):
    first, turn = (version(tmp_path / name, name) for name in "ab")
    reply, better = (version(tmp_path / name, name, is_reply=True) for name in "cd")
    deal = with_reply(new_deal("")._replace(versions=(first, turn)), turn.path, reply)
    assert with_reply(deal, turn.path, better).versions == (first, turn, better)
    assert with_reply(deal, first.path, better).versions == (first, turn, reply)
