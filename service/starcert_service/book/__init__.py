"""The publisher's gate over whole books."""
