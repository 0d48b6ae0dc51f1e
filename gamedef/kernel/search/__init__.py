"""The bots that need no training: strategies and tree search."""
