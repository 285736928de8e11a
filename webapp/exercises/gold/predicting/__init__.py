"""Questions about tomorrow in a run, whose wrong answers are what programs with common mistakes would do."""
