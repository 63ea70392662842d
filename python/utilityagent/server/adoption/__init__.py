"""`/ua adopt`: villages that are taken in as players come upon them, and cared for only while somebody is near."""
