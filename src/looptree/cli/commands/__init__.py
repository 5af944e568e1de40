"""One module per subcommand, each with a click `command`. Only the one that is run gets imported."""
