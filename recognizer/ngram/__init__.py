"""Trigram language models: estimated from the news in NumPy, scored by KenLM."""
