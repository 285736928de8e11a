"""Judge each line of a ledger that was read from a console, on the program's own figures before it."""
