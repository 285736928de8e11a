"""Compare a company under different rules, or find the fastest schedule that its own rules allow."""
