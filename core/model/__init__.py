"""The one way to the model, and setting Ollama up."""
