"""Gold Fetchers as an exercise: how its outputs are read and audited, and the mistakes that students make in it."""
