"""The board: a grid with tokens, walls and fog. Places are in squares, from the top left."""
