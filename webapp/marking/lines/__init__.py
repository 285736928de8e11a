"""Search a failing program for the line at fault, and decide what its author is told."""
