"""Gold Fetchers: teams of dwarves fetch coins from distant pots."""
