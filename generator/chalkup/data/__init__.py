"""An immutable table, and the columns that classification adds to it."""
