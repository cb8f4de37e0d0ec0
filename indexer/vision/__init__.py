"""From pictures to instruments: the network, the runtimes that execute it, and reading its outputs."""
