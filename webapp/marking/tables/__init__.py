"""Judge the outputs that a class hands in, and keep the table of their results."""
