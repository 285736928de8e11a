"""Step 2 of a check: compare the output with the right run, and find each rule that it breaks."""
