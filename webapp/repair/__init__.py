"""Find the line at fault in a failing program, by trying small edits on a copy of it."""
