"""The command line's commands: thin functions over the use cases."""
