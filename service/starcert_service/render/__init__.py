"""Results as sentences, pictures and pages."""
