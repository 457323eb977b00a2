"""The built-in model: a GGUF file, run by llama.cpp with no server to set up."""
