"""What Quarto, MyST and Jekyll write: thin readers onto our nodes, and warnings for the rest."""
