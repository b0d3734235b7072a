"""Which language a contract is in, and the words of that language."""
