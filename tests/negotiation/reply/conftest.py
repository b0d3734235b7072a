from tests.redline.conftest import compared

__all__ = ["compared"]
