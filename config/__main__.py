"""`python -m config` is the first release's spelling of `python -m ops`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("ops", run_name="__main__")
