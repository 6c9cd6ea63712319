"""Bibliography files, and how their works are cited and listed."""
