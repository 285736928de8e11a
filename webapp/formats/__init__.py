"""Reading and writing the files and values that people give us. Nothing here uses a simulation's rules."""
