"""The bots that need no training: strategies, agendas and tree search."""
