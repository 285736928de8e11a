"""Check what someone's own program wrote, and name its mistake. The real engine knows nothing of this."""
