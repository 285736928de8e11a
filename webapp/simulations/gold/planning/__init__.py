"""What is best? Compare rules side by side, or find the fastest schedule that one set of rules allows."""
