"""Step 1 of a check: read a program's report or transcript, and cut it into days."""
