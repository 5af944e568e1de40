"""`looptree c++`"""

from looptree.cli.compilers import compiler_command

command = compiler_command("c++", "C++", "clang", "--driver-mode=g++")
