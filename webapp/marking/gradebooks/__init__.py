"""Write marks into the files that course systems read."""
