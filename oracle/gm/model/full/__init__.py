"""What a GM that runs the whole game is told, and how it answers. `play/led/` plays its replies."""
