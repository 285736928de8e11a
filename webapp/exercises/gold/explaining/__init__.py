"""Step 3 of a check: find the mistakes that give exactly this output, and put them into words."""
