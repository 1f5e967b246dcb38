"""Books as pages. `pages.py` lays them out as plain shapes, which `output.py` writes as SVG or PDF."""
