"""What a person can do, and the views that they get. It knows nothing of HTTP or terminals."""
