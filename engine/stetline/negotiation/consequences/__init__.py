"""Finds what our own answers break in the text that they lead to."""

from stetline.negotiation.consequences.checking import what_breaks
from stetline.negotiation.consequences.fixes import Breakage, with_fixes

__all__ = ["Breakage", "what_breaks", "with_fixes"]
