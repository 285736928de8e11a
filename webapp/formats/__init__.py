"""Reading and writing text as people and their programs expect it. Knows no simulation."""
