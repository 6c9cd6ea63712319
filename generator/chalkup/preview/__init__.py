"""The live-reloading server behind `chalkup serve`."""
