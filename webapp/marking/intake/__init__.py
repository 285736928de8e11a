"""Turn uploads and course systems' downloads into submissions, and know whose each one is."""
