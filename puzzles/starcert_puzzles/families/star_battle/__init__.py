"""Star Battle, Queens and Multiverse Star Battle."""
