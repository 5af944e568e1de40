"""`looptree fortran`"""

from looptree.cli.compilers import compiler_command

command = compiler_command("fortran", "Fortran", "flang")
