"""Over/Under 7: bet play money on the sum of two dice."""
