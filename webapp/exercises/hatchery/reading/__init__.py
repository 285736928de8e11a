"""Read what a hatchery program decided and paid from its console, whatever its wording."""
