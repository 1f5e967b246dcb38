"""Grade and hint: solving as a person would. No verdict ever rests on this."""
