"""A fish hatchery, which the player runs quarter by quarter and must keep from going bankrupt."""
