"""The story's part in a fight: it sets the scene, and keeps the prisoners."""
