"""Sudoku, with boxes, jigsaw regions or diagonals."""
