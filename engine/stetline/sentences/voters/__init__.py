"""The voters on sentence boundaries. Their scores are in the resources, in weights.txt."""

from stetline.sentences.voters import abbreviations, lines, neighbours, stops

VOTERS = (*stops.VOTERS, *abbreviations.VOTERS, *neighbours.VOTERS, *lines.VOTERS)
