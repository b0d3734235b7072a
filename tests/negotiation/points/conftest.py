from tests.review.conftest import reviewed

__all__ = ["reviewed"]
