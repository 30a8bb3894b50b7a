"""`python -m ops.child PID COMMAND...` runs a `golf` command for as long as PID is its parent."""

import sys

from ops.cli import main
from ops.processes.lifeline import end_with

if __name__ == "__main__":
    end_with(int(sys.argv[1]))
    main(sys.argv[2:], prog_name="golf")
