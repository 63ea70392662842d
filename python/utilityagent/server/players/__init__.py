"""What players meet of the agent: the line at dawn, the chronicle, petitions, and the outline of a waiting plan."""
