"""What goes into the journal of how the village fares: the dawn's reading, and the samples in between."""
