"""What `chalkup new` writes."""
