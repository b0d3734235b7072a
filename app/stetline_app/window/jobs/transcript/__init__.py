"""The Transcript job: speech set in paragraphs, which the reader can lengthen, shorten and mend."""
