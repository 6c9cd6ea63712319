"""The build: cache, worker processes and safe writing."""
