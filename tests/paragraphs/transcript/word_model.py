"""A stand-in for the trained model, whose answers can be read off the words."""

from stetline.document.progress import UNWATCHED

BEFORE = {"next": 0.9, "also": 0.6, "maybe": 0.35}  # a break's probability, by the word after it


class WordModel:
    """A paragraph ends before “Next”, and an unpunctuated sentence after “over”."""

    def __init__(self):
        self.heard = []  # the words that it was asked to punctuate
        self.runs = 0

    def stream_breaks(self, sentences, progress=UNWATCHED):
        self.runs += 1
        odds = [BEFORE.get(each.split()[0].lower().strip(","), 0.05) for each in sentences[1:]]
        for start in range(0, len(sentences), 8):
            progress.check()
            yield [*odds, 1.0][start : start + 8]

    def sentence_ends(self, words, progress=UNWATCHED):
        self.heard += words
        return [0.7 if word == "over" else 0.3 if word == "under" else 0.01 for word in words]
