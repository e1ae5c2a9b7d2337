"""Where the replay of a failure stops. A caption says only what the code was seen to do."""
