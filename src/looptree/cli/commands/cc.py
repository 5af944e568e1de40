"""`looptree cc`"""

from looptree.cli.compilers import compiler_command

command = compiler_command("cc", "C", "clang")
