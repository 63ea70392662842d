"""Facts about Minecraft: its ids, and the kinds that blocks and creatures fall into."""
