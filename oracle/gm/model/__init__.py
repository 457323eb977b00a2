"""A GM played by a language model, on any server that speaks OpenAI's chat API."""
