"""The `scorekeeper` command."""

import gc


def run() -> None:
    # Importing makes next to no garbage, and looking for it would be a good part of the time to start.
    gc.disable()
    from .cli import main

    gc.freeze()
    gc.enable()
    main(prog_name="scorekeeper")


if __name__ == "__main__":
    run()
