"""Lists, dicts and objects: their memory, their reference counts, and their way to and from Python."""
