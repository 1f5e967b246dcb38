"""Draws the manual's screenshot again: python tests/draw_screenshot.py examples/screenshot.png"""

import sys

import painted_boards as paint

# From the project's own generator, with one cell moved so that it has two solutions.
BOARD = "ACFFFFACCCFFDDCFFFDDDFFFDEEFFFDEEBBB"
MARKS = "x....."

if __name__ == "__main__":
    paint.on_a_screen(paint.regions(BOARD, paint.STYLES["queens"], MARKS)).quantize(64).save(sys.argv[1], optimize=True)
