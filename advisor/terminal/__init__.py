"""The face for a keyboard and a screen: the prompt of ``advisor play``, and the reports of the other commands."""
