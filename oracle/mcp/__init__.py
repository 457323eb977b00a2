"""A chat assistant as the GM, through the Model Context Protocol."""
