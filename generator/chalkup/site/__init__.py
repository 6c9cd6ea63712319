"""What only the whole site knows: settings, navigation, links, search and the theme."""
