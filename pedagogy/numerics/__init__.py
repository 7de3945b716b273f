"""What large or ill-conditioned input needs. It prepares for `maths`, or replaces one call."""
