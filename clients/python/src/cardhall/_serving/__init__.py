"""`Client.serve`: a bot that stays online, for the sync and asyncio forms alike."""
