"""The `exercise` directive: its keys, its choices and its variants."""
