"""The kit that an assignment gives to students: a handout, starters, examples and runners."""
