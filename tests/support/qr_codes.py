"""Reading a QR code, as a phone's camera would."""

import numpy as np
import zxingcpp


def scanned(rows):
    modules = np.array([[255 * (mark == "0") for mark in row] for row in rows], np.uint8)
    picture = np.pad(modules, 4, constant_values=255).repeat(3, 0).repeat(3, 1)
    (code,) = zxingcpp.read_barcodes(picture)
    return code.text
