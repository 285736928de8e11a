"""Find programs that are much alike, and show them side by side."""
