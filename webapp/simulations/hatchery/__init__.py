"""A fish hatchery, run quarter by quarter without going bankrupt."""
