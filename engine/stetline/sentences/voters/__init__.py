"""The voters on sentence boundaries. Their scores are in the resources, in weights.txt."""

from stetline.sentences.voters import abbreviations, headings, lines, lists, neighbours, stops

VOTERS = tuple(
    voter
    for family in (stops, abbreviations, neighbours, lines, lists, headings)
    for voter in family.VOTERS
)
