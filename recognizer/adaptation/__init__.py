"""The second pass: Hypothesis Driven Lexical Adaptation over cached frames."""
