import pytest

import stetline
from tests.docx_builder import write_docx
from tests.redline.opened import Opened


class Team:
    """A base and its copies, each given as blocks, or as blocks and then its other parts."""

    def __init__(self, folder, base, copies):
        self.output = folder / "merged.docx"
        self.paths = [
            write_docx(folder / f"{name}.docx", *blocks, **parts)
            for name, version in {"base": base, **copies}.items()
            for blocks, parts in [version if isinstance(version, tuple) else (version, {})]
        ]
        self.merge = stetline.merge(self.paths[0], self.paths[1:])

    def saved(self, **options):
        self.notices = self.merge.save(self.output, **options)
        return Opened(self.output.read_bytes())

    @property
    def sides(self):
        return [[(v.author, v.text) for v in each.versions] for each in self.merge.conflicts]


@pytest.fixture
def team(tmp_path):
    return lambda base, **copies: Team(tmp_path, base, copies)
