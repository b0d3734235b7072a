"""The shipped sample contracts are what their source text builds."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest
from lxml import etree

ROOT = Path(__file__).resolve().parents[2]
SHIPPED = ROOT / "resources" / "stetline_resources" / "samples"
SCRIPT = ROOT / "packaging" / "samples" / "build_samples.py"

pytestmark = pytest.mark.parametrize("name", sorted(path.name for path in SHIPPED.glob("*.docx")))


@pytest.fixture(scope="module")
def built(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("samples")
    subprocess.run([sys.executable, SCRIPT, folder], check=True)
    return folder


def parts(path: Path) -> dict[str, bytes]:
    # Compressed bytes vary with the zlib build, so the unzipped parts are compared.
    with ZipFile(path) as package:
        return {name: package.read(name) for name in package.namelist()}


def test_shipped_sample_is_what_the_script_builds(name: str, built: Path) -> None:
    assert parts(SHIPPED / name) == parts(built / name), f"Rebuild with: python {SCRIPT}"


def test_no_mark_of_the_source_text_reaches_the_contract(name: str) -> None:
    for part in parts(SHIPPED / name).values():
        text = "".join(etree.fromstring(part).itertext())
        assert not set(text) & set("[]{}<>*^|")


def test_every_style_in_use_is_defined(name: str) -> None:
    roots = [etree.fromstring(part) for part in parts(SHIPPED / name).values()]
    used = {
        value
        for root in roots
        for style in root.iter("{*}pStyle", "{*}rStyle", "{*}tblStyle", "{*}basedOn")
        for value in style.values()
    }
    assert used <= {style.style_id for style in docx.Document(str(SHIPPED / name)).styles}


def test_properties_name_nobody(name: str) -> None:
    properties = docx.Document(str(SHIPPED / name)).core_properties
    assert (properties.author, properties.last_modified_by) == ("", "")
