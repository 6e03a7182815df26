"""How the course lives in Jupyter: saving, re-running and launching its notebooks."""
