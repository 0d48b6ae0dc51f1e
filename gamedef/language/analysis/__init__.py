"""What can be worked out about a typed program without playing it."""
