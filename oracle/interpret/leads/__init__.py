"""Reading a line against what an adventure's scene has to offer."""
