"""The work that the command line and the DAGs both call."""
