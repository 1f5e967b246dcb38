"""From a picture's bytes to upright pixels of a workable size."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from ..errors import ReadError
from ..limits import MAX_PIXELS

_WORKING_PIXELS = 3_000_000  # a phone's screen; a larger picture is scaled down to this


def load(data: bytes) -> Image.Image:
    """The picture in RGB, as a viewer shows it on white. Raises ReadError if it is damaged or too large."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of sizes and of metadata, which are judged here
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF"])
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            return _scaled_down(_on_white(ImageOps.exif_transpose(image)))
    except Image.DecompressionBombError:
        raise ReadError(f"the picture has more than the limit of {MAX_PIXELS:,} pixels; crop it") from None
    except (OSError, SyntaxError, ValueError, EOFError):  # all of which Pillow raises for damage
        raise ReadError("the picture is damaged, or breaks off") from None


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
        levels = np.asarray(image)
        is_clear = levels == image.info.get("transparency", -1)
        image = Image.fromarray(np.where(is_clear, 255, levels // 257).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    layer = image.convert("RGBA")
    page = Image.new("RGB", image.size, "white")
    page.paste(layer, mask=layer)
    return page


def _scaled_down(image: Image.Image) -> Image.Image:
    scale = (_WORKING_PIXELS / (image.width * image.height)) ** 0.5
    if scale >= 1:
        return image
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    return image.resize(size, Image.Resampling.HAMMING)
