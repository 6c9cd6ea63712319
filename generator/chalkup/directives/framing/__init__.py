"""What all figures share: their frame, their look at some data, and their highlights."""
