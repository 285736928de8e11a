"""The process that tries edits of a Python program. It runs in the sandbox, and uses only the standard library."""
