"""Reading what authors saved, and pointing back at it when something is wrong."""
