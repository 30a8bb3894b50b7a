"""The command-line tools. Rich is imported inside the commands, so `golf --help` stays quick."""
