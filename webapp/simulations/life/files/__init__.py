"""The file formats of worlds, rules and agents."""
