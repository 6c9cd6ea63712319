"""The keys that define data, and the tables that they make."""
